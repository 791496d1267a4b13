// A calendar or a list of suggestions stays open after its field is filled, and may lie over the next target.
import {namedKey} from '../../../shared/action/keys';
import {closest, elementAt, encloses, focusedElement, lineage, matches, nextFrame} from '../dom';
import {announceButton, BUBBLING} from './entry';

const OPENERS = 'input, textarea, [role=combobox], [aria-haspopup][aria-expanded=true]';
const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';
/** How far from its field a popup is drawn. */
const GAP = 40;

/** A picker may take the focus from its field. What opens after a click or Enter is that action's answer, not a picker. */
let lastFilled: Element | undefined;
let listening: AbortController | undefined;

export function noteFocused(field: Element) {
  lastFilled = field;
  listening?.abort();
  listening = new AbortController();
  const forget = (event: Event) => {
    if (event.isTrusted && (!(event instanceof KeyboardEvent) || event.key === 'Enter')) lastFilled = undefined;
  };
  for (const type of ['click', 'keydown']) addEventListener(type, forget, {capture: true, signal: listening.signal});
}

export function hangsFrom(field: Element, popup: Element): boolean {
  const [anchor, box] = [field.getBoundingClientRect(), popup.getBoundingClientRect()];
  const touches = Math.abs(box.top - anchor.bottom) < GAP || Math.abs(box.bottom - anchor.top) < GAP;
  const isAsWideAsThePage = box.width > 0.9 * innerWidth && box.width > anchor.width + GAP;
  return touches && box.left < anchor.right && box.right > anchor.left && !isAsWideAsThePage;
}

/** The field that the floating layer hangs from, if it is the one that was used last. */
export function openerOf(layer: Element): Element | undefined {
  const fields = matches(layer, DIALOGS) ? [lastFilled] : [lastFilled, focusedElement()];
  // A library may draw its popup inside a holder that has no size.
  const popups = [layer, ...layer.querySelectorAll(':scope > *, :scope > * > *')].slice(0, 10);
  return fields.find(
    (field) =>
      field && matches(field, OPENERS) && !encloses(layer, field) && popups.some((popup) => hangsFrom(field, popup)),
  );
}

/** Tells the page what a person's click beside the popup would, without clicking any control. */
export async function closePopup(layer: Element, target: Element) {
  const field = openerOf(layer);
  if (!field) return;
  const {x, y, width, height} = layer.getBoundingClientRect();
  const beside = lineage(field).find((each) => encloses(each, target)) ?? document.body;
  announceButton(beside, 'down');
  (focusedElement() as HTMLElement | undefined)?.blur();
  announceButton(beside, 'up');

  // A click outside a dialog, or Escape, might close the dialog too.
  if (closest(field, DIALOGS)) return;
  const stays = async () => {
    await nextFrame();
    return encloses(layer, elementAt(x + width / 2, y + height / 2)) && !layer.getAnimations({subtree: true}).length;
  };
  if (await stays()) document.body.dispatchEvent(new MouseEvent('click', BUBBLING));
  if (await stays()) field.dispatchEvent(new KeyboardEvent('keydown', {...BUBBLING, ...namedKey('Escape')}));
}
