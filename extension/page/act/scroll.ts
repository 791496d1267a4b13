import {elementAt, lineage, nextFrame} from '../dom';
import {observer} from '../observer';
import {collect} from '../view/tree';
import {BUBBLING} from './entry';

export type Direction = 'down' | 'up' | 'left' | 'right' | 'top' | 'bottom';

const page = () => document.scrollingElement ?? document.documentElement;
const isSideways = (direction: Direction) => direction === 'left' || direction === 'right';

export function canScroll(element: Element, direction: Direction = 'down'): boolean {
  const sideways = isSideways(direction);
  const room = sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (room < 2) return false;
  const overflowOf = (each: Element) => getComputedStyle(each)[sideways ? 'overflowX' : 'overflowY'];
  if (element === page())
    return [document.documentElement, document.body].every((each) => overflowOf(each) !== 'hidden');
  return element !== document.documentElement && /auto|scroll/.test(overflowOf(element));
}

function largestPaneIn(element: Element, direction: Direction): Element | undefined {
  const node = observer().mirror.tree.nodes.get(element);
  const panes = node ? collect(node, (each) => each.facts.boxed && canScroll(each.element, direction)) : [];
  const area = (each: Element) => each.clientWidth * each.clientHeight;
  return panes.map((pane) => pane.element).sort((a, b) => area(b) - area(a))[0];
}

/** What scrolls when a person turns the wheel over the element or, with none, over the page. */
export function paneFor(element: Element | undefined, direction: Direction): Element | undefined {
  if (!element) {
    const modal = [...document.querySelectorAll(':modal, [aria-modal=true]')].findLast((each) =>
      each.checkVisibility(),
    );
    if (modal) return paneFor(modal, direction);
    return canScroll(page(), direction) ? page() : largestPaneIn(document.documentElement, direction);
  }
  if (canScroll(element, direction)) return element;
  return largestPaneIn(element, direction) ?? lineage(element).find((each) => canScroll(each, direction));
}

export function isAtEnd(pane: Element, direction: Direction): boolean {
  const sideways = isSideways(direction);
  const room = sideways ? pane.scrollWidth - pane.clientWidth : pane.scrollHeight - pane.clientHeight;
  const style = getComputedStyle(pane);
  // Right-to-left and bottom-up panes count down from zero.
  const countsDown = sideways
    ? style.direction === 'rtl'
    : style.display.includes('flex') && style.flexDirection === 'column-reverse';
  const position = (sideways ? pane.scrollLeft : pane.scrollTop) + (countsDown ? room : 0);
  return direction === 'up' || direction === 'top' || direction === 'left' ? position < 1 : position > room - 1.5;
}

/** Returns whether it moved. */
export function scrollPane(pane: Element, direction: Direction, pixels?: number): boolean {
  const sideways = isSideways(direction);
  const screen = 0.85 * (sideways ? pane.clientWidth : Math.min(pane.clientHeight, innerHeight));
  const distance = direction === 'top' || direction === 'bottom' ? pane.scrollHeight : (pixels ?? screen);
  const signed = direction === 'up' || direction === 'top' || direction === 'left' ? -distance : distance;
  const before = pane.scrollLeft + pane.scrollTop;
  pane.scrollBy({[sideways ? 'left' : 'top']: signed, behavior: 'instant'});
  return pane.scrollLeft + pane.scrollTop !== before;
}

/** How many frames a page gets to answer the wheel, and how many if it has said that it takes it. */
const WHEEL_FRAMES = {usual: 3, taken: 20};

/** For a page that nothing can scroll but its own handler of the wheel. Returns whether anything moved. */
export async function turnWheel(element: Element | undefined, deltaX: number, deltaY: number): Promise<boolean> {
  const {x, y, width, height} = element?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  const [clientX, clientY] = [x + width / 2, y + height / 2];
  const under = elementAt(clientX, clientY) ?? element ?? document.documentElement;
  const place = () => JSON.stringify(under.getBoundingClientRect());
  const before = place();
  const seen = {change: false};
  const changes = new MutationObserver((records) => {
    // At its end, a page may write the same position again.
    seen.change ||= records.some(
      ({target, attributeName, oldValue}) =>
        !attributeName || (target as Element).getAttribute(attributeName) !== oldValue,
    );
  });
  changes.observe(document, {subtree: true, childList: true, attributeOldValue: true, characterData: true});
  const isTaken = !under.dispatchEvent(
    new WheelEvent('wheel', {...BUBBLING, view: window, clientX, clientY, deltaX, deltaY}),
  );
  const hasMoved = () => (seen.change && (isTaken || !element)) || place() !== before;
  for (let left = isTaken ? WHEEL_FRAMES.taken : WHEEL_FRAMES.usual; left > 0 && !hasMoved(); left--) await nextFrame();
  changes.disconnect();
  return hasMoved();
}
