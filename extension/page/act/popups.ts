// A calendar or a list of suggestions stays open after its field is filled, and may lie over the next target.
import {closest, encloses, focusedElement, lineage, matches, nextFrame} from '../dom';
import {announceButton, BUBBLING} from './entry';
import {hasHandler} from '../view/operable';

const OPENERS = 'input, textarea, [role=combobox], [aria-haspopup][aria-expanded=true]';
/** How far from its field a popup is drawn. */
const GAP = 40;

let lastFocused: WeakRef<Element> | undefined;

/** A picker may take the focus from its field, so the field is remembered. */
export function noteFocused(element: Element) {
  lastFocused = new WeakRef(element);
}

/** The field that the floating layer hangs from, if it is the one that was used last. */
export function openerOf(layer: Element): Element | undefined {
  const hangsFrom = (field: Element, popup: Element) => {
    const [anchor, box] = [field.getBoundingClientRect(), popup.getBoundingClientRect()];
    const touches = Math.abs(box.top - anchor.bottom) < GAP || Math.abs(box.bottom - anchor.top) < GAP;
    return touches && box.left < anchor.right && box.right > anchor.left && box.width < 0.9 * innerWidth + anchor.width;
  };
  const fields = [focusedElement(), lastFocused?.deref()].filter((each) => !!each);
  // A library may draw its popup inside a holder that has no size.
  const popups = [layer, ...layer.querySelectorAll(':scope > *, :scope > * > *')].slice(0, 10);
  return fields.find(
    (field) => matches(field, OPENERS) && !encloses(layer, field) && popups.some((popup) => hangsFrom(field, popup)),
  );
}

/** Does what a person's click beside the popup would do, on a part of the page that is no control. */
export async function closePopup(layer: Element, target: Element) {
  const field = openerOf(layer);
  if (!field) return;
  const around = lineage(field).find((each) => encloses(each, target)) ?? document.body;
  const beside =
    lineage(around).find((each) => !hasHandler(each) && !closest(each, 'a, button, label')) ?? document.body;
  const {x, y, width, height} = layer.getBoundingClientRect();
  announceButton(beside, 'down');
  (focusedElement() as HTMLElement | undefined)?.blur();
  announceButton(beside, 'up');
  if (!closest(field, 'dialog, [role=dialog]')) beside.dispatchEvent(new MouseEvent('click', BUBBLING));
  await nextFrame();
  // In a dialog, Escape might close the dialog too.
  const isStillThere =
    layer.checkVisibility() && encloses(layer, document.elementFromPoint(x + width / 2, y + height / 2) ?? undefined);
  if (isStillThere && !layer.getAnimations({subtree: true}).length && !closest(field, 'dialog, [role=dialog]'))
    field.dispatchEvent(new KeyboardEvent('keydown', {...BUBBLING, key: 'Escape', code: 'Escape', keyCode: 27}));
}
