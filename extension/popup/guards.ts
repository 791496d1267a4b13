// A press often removes its button, and another slides into its place. These guards cover every button in the popup.

/** The usual limit of a double click on Windows, macOS and Linux. */
const DOUBLE_CLICK_MS = 500;

/** Tabs and toggles only change what is shown, so they may be pressed as fast as the user likes. */
const buttonOf = ({target}: Event) =>
  (target as Element).closest('button:not([role=tab], [aria-expanded], [aria-pressed])');

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Covers the spot for a moment, so that a second click reaches nothing, whatever lies there by then. */
function coverSpot({clientX, clientY}: MouseEvent) {
  const cover = document.createElement('div');
  cover.className = 'click-cover';
  Object.assign(cover.style, {left: `${clientX}px`, top: `${clientY}px`});
  cover.addEventListener('mousedown', swallow);
  document.documentElement.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_CLICK_MS);
}

export function ignoreRepeatedPresses() {
  const onClick = (event: MouseEvent) => {
    if (!buttonOf(event)) return;
    // `detail` counts clicks by the user's own double-click setting, which may be slower. It is 0 for a key.
    if (event.detail > 1) swallow(event);
    if (event.detail === 1) coverSpot(event);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.repeat && event.key === 'Enter') swallow(event);
  };
  addEventListener('click', onClick, {capture: true});
  addEventListener('keydown', onKey, {capture: true});
}

/** When the focused control goes, the focus moves to what held it, and never to another button. */
export function keepFocus() {
  let path: HTMLElement[] = [];
  addEventListener('focusin', (event) => {
    path = event.composedPath().filter((each) => each instanceof HTMLElement);
  });
  const restore = () => {
    const [focused, ...holders] = path;
    const isLost = focused?.isConnected ? focused.matches(':disabled:focus') : document.activeElement === document.body;
    const holder = isLost ? holders.find(({isConnected}) => isConnected) : undefined;
    if (!holder) return;
    if (!holder.hasAttribute('tabindex')) holder.tabIndex = -1;
    holder.focus({preventScroll: true});
  };
  new MutationObserver(restore).observe(document.body, {subtree: true, childList: true, attributeFilter: ['disabled']});
}
