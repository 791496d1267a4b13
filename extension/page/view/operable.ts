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
