// Whether a person could see an element, or scroll to it.
import {childElements, elementAt, encloses, lineage, matches, parentOf} from '../dom';
import {imageOf, isInCanvas} from './embedded';
import type {Facts} from './facts';
import {CONTROLS} from './roles';

/** `unseen` is visibility: hidden, under which a child may still be shown. */
export type Presence = 'shown' | 'unseen' | 'gone';

const SEEN = {visibilityProperty: true, opacityProperty: true};

export const isSeen = (element: Element) => element.checkVisibility(SEEN);

export function presenceOf(element: Element, facts: Facts, seen = isSeen(element)): Presence {
  const {role, boxed, withdrawn, isUnspoken, live} = facts;
  if (withdrawn) return 'gone';
  if (seen) return (boxed && isFoldedAway(element)) || (isUnspoken && hasSlidOut(element)) ? 'gone' : 'shown';

  if (element.localName === 'area') return imageOf(element) ? 'shown' : 'gone';
  const style = getComputedStyle(element);
  if (style.display !== 'contents' && !element.checkVisibility()) {
    const standsForDrawing =
      style.display !== 'none' && isInCanvas(element) && !!element.closest('canvas')?.checkVisibility();
    if (!standsForDrawing) return 'gone';
  }
  // A see-through control is usually the real one, laid over a drawing of it.
  const takesInput = (CONTROLS.has(role) || element instanceof SVGGeometryElement) && style.pointerEvents !== 'none';
  if (style.opacity === '0' && !takesInput && !live) return 'gone';
  return style.visibility === 'visible' ? 'shown' : 'unseen';
}

/** A closed accordion or drawer: clipped to nothing, or parked where no scrolling reaches. */
function isFoldedAway(element: Element): boolean {
  const {width, height, top, left, right, bottom} = element.getBoundingClientRect();
  if (width && height && right > 0 && bottom > 0 && left < innerWidth && top < innerHeight) return false;
  const {overflowX, overflowY, position, contentVisibility} = getComputedStyle(element);
  if (contentVisibility === 'hidden') return true;
  if ((!width && overflowX !== 'visible') || (!height && overflowY !== 'visible')) {
    // Fixed and absolute content escapes a box that is not its containing block.
    const escapes = (child: Element) => /fixed|absolute/.test(getComputedStyle(child).position);
    return position !== 'static' || !childElements(element).some(escapes);
  }
  // It takes up room, but is drawn at a scale of nothing.
  if (!width || !height) return element instanceof HTMLElement && element.offsetWidth * element.offsetHeight > 0;
  if (position === 'fixed') return true;
  return position === 'absolute' && Math.min(right + scrollX, bottom + scrollY) <= 0 && !isInScrolledPane(element);
}

/** It lies wholly outside a pane that has no scroll bars, as a carousel's other slides do. */
function hasSlidOut(element: Element): boolean {
  const box = element.getBoundingClientRect();
  if (!box.width || !box.height || getComputedStyle(element).position === 'fixed') return false;
  const pane = lineage(parentOf(element)).find((each) => getComputedStyle(each).overflow !== 'visible');
  if (!pane || matches(pane, 'html, body') || /auto|scroll/.test(getComputedStyle(pane).overflow)) return false;
  const {top, left, right, bottom} = pane.getBoundingClientRect();
  const isOutside = box.bottom <= top || box.top >= bottom || box.right <= left || box.left >= right;
  // What is positioned can escape the pane.
  return isOutside && !encloses(element, elementAt(box.x + box.width / 2, box.y + box.height / 2));
}

export function isInScrolledPane(element: Element): boolean {
  for (let each = element.parentElement; each && each !== document.scrollingElement; each = each.parentElement) {
    if (each.scrollTop || each.scrollLeft) return true;
  }
  return document.dir === 'rtl';
}
