// What people can operate though it has no role that says so.
import {matches, parentOf} from '../dom';
import {isAffirmed, PROBE} from '../hooks/channel';

const HANDLERS = '[onclick], [ondblclick], [onmousedown], [onmouseup], [onpointerdown], [oncontextmenu], [ondrop]';
const TEXT_INPUTS = 'textarea, input:not([type=checkbox], [type=radio], [type=file], [type=hidden], [hidden])';
const INVITING = /^(pointer|move|grab|grabbing|crosshair|all-scroll|[a-z]+-resize)$/;
/** A handler on more than this is listening on behalf of what is inside. */
const MOST_ELEMENTS = 40;

/** Handlers that were added before the hooks, as the debugger lists them. */
export const knownHandlers = new WeakSet<Element>();

export function hasHandler(element: Element): boolean {
  if (matches(element, HANDLERS) || knownHandlers.has(element)) return true;
  return isAffirmed(PROBE, element);
}

export function looksOperable(element: Element): boolean {
  if (!invitesInput(element)) return false;
  const {width, height} = element.getBoundingClientRect();
  return element instanceof SVGGeometryElement ? width + height > 0 : width * height > 0;
}

function invitesInput(element: Element): boolean {
  if (element === document.body || element === document.documentElement) return false;
  if (element instanceof HTMLLabelElement && element.control?.checkVisibility()) return false;
  if (element.getAttribute('draggable') === 'true') return true;

  const {cursor, pointerEvents} = getComputedStyle(element);
  if (pointerEvents === 'none') return false;
  const parent = parentOf(element);
  if (INVITING.test(cursor) && (!parent || getComputedStyle(parent).cursor !== cursor)) return true;
  if (element instanceof HTMLLabelElement && element.control) return true;
  // A list that listens for its items, as a sortable one does, makes each of them operable.
  if (matches(element, 'li') && parent && hasHandler(parent)) return !element.querySelector('a[href], button');
  if (!hasHandler(element) && element.getAttribute('tabindex') !== '0') return false;
  if (element instanceof SVGSVGElement) return true;
  // The frame around a field only passes the focus on to it.
  return (
    !element.getElementsByTagName('*')[MOST_ELEMENTS] &&
    !matches(element, 'ul, ol') &&
    !element.querySelector(TEXT_INPUTS)
  );
}

const NOISE = /^(fa[srlb]?|fa-(fw|lg|solid|regular)|bi|btn|button|icon|material-icons|svg|ui-.*)$|\d{3}|^(css|sc|jss)-/;
const ICON = /^(?:fa|bi|mdi|icon|glyphicon|lucide|codicon|ti|ri|octicon)-(.+)$|^(.+)-icon$/;

/** A guess at the purpose of an element that has no name, from its markup. */
export function hintFor(element: Element, fromInside = true): string {
  const family = [element, ...(fromInside ? element.querySelectorAll('*').values().take(8) : [])];
  const first = (pick: (each: Element) => string | null | undefined) => family.map(pick).find(Boolean);
  const fileName = (address?: string | null) =>
    address && !/^(data|blob|javascript):/.test(address) ? /([\w.-]+)\/?(?:\?.*)?$/.exec(address)?.[1] : undefined;
  const classes = (each: Element) => [...each.classList].filter((name) => !NOISE.test(name));
  const iconClass = (each: Element) =>
    classes(each)
      .flatMap((name) => ICON.exec(name)?.slice(1) ?? [])
      .find(Boolean);

  // A wrapper often tells parts of one class apart: `port` in `port-input` and in `port-output`.
  const [own, parent] = [classes(element), element.parentElement];
  const finer = parent && classes(parent).find((name) => own.some((each) => name.startsWith(`${each}-`)));
  const byClass =
    finer ??
    (own.slice(0, 2).join(' ') || parent?.getAttribute('id') || (parent && classes(parent)[0]) || element.localName);

  return (
    first(
      (each) => each.getAttribute('title') ?? each.getAttribute('aria-label') ?? each.getAttribute('data-tooltip'),
    ) ??
    first((each) => each.getAttribute('data-icon') ?? iconClass(each)) ??
    first((each) =>
      matches(each, 'use, img') ? fileName(each.getAttribute('href') ?? each.getAttribute('src')) : '',
    ) ??
    (matches(element, 'button, a, [role=button]') ? element.textContent.trim() || undefined : undefined) ??
    [element.getAttribute('data-testid'), element.getAttribute('name'), element.getAttribute('id')].find(
      (name) => name && !NOISE.test(name),
    ) ??
    fileName(element.getAttribute('href')) ??
    byClass
  );
}
