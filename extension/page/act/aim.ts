// Finds a point at which input will reach an element, or what is in the way.
import {Describer, type ElementSummary} from '../describe';
import {closest, elementAt, encloses, lineage, matches} from '../dom';
import {handleOf} from '../handles';
import {codeEditorAround} from '../view/editors';
import {imageOf, isInCanvas} from '../view/embedded';
import {terminalAround} from './fields';
import {pointOutOfFrame} from './frame-box';
import {boxOf, candidatePoints, hasNoBox, isInViewport, labelsOf, type Point, type Where} from './points';
import {openerOf} from './popups';

export type {Point};

export interface Obstacle {
  blocked: 'covered' | 'modal_dialog';
  blocker: ElementSummary;
  /** It is on its way in or out, so trying again shortly may do. */
  passing: boolean;
  /** It is the popup of the field that was used last. */
  isLeftOpen?: boolean;
}

/** Nothing is in the way, and still the element cannot be reached. */
export interface Unreachable {
  why: string;
  hint?: string;
  /** The row or card around it, which may show it when the pointer comes. */
  container?: number;
  /** How far it lies below the screen, or above, in a page that scripts cannot scroll. */
  pixelsDown?: number;
}

export type Aim = {point: Point; scrolled: boolean} | Obstacle | Unreachable | {moving: true};

export interface AimOptions extends Where {
  /** Keys need no hit, so only a real cover counts, not a placeholder laid over the field. */
  forKeys?: boolean;
  /** Any point over the element will do, even on a control in it. With `offset`, so will a point beside it. */
  anywhere?: boolean;
  mayScroll?: boolean;
  evenIfMoving?: boolean;
}

const INTERACTIVE = 'a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox]';
const MODAL = ':modal, [aria-modal=true]';
const MOVES = /transform|translate|scale|left|top|right|bottom|margin|height|width/i;
const SMALLEST_CONTAINER = 8;
const USE_KEYS = 'Use press with it as the target, and Enter or Space as the key.';

/** Input to one of these goes to another document, which may be another site's. */
export const isFrame = (element?: Element) => matches(element, 'iframe, frame, object, embed');

/** Whether an event on `hit` operates `target`. */
export function landsOn(target: Element, hit?: Element): boolean {
  if (encloses(target, hit)) return true;
  // A link inside a label is the link's click, not the checkbox's.
  const label = closest(hit, `label, ${INTERACTIVE}`);
  return label instanceof HTMLLabelElement && label.control === target;
}

/** A point that reaches the element, or else the first point that was tried and what it hit. */
function search(element: Element, options: AimOptions): {point?: Point; hit?: Element; at?: Point} {
  const {offset, anywhere} = options;
  let fallback: ReturnType<typeof search> = {};
  for (const {x, y} of candidatePoints(element, options)) {
    const hit = elementAt(x, y);
    const isReached = (!!offset && !!anywhere) || landsOn(element, hit);
    if (isReached && (hit === element || !isFrame(hit))) {
      // The middle of a card may be its Delete button.
      const control = closest(hit, INTERACTIVE);
      if (offset || anywhere || !control || encloses(control, element)) return {point: {x, y}};
      if (!fallback.point) fallback = {point: {x, y}};
    } else if (!fallback.point && !fallback.hit) fallback = {hit, at: {x, y}};
  }
  return fallback;
}

function isAnimating(element: Element, property: RegExp): boolean {
  return document.getAnimations().some(({effect, playState}) => {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect) || !effect.target) return false;
    if (effect.getComputedTiming().endTime === Infinity || !encloses(effect.target, element)) return false;
    return effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => property.test(name)));
  });
}

/** The banner says more than the piece of it that happens to lie over the target. */
const layerOver = (element: Element, hit: Element) =>
  [...lineage(hit)].findLast(
    (each) => !encloses(each, element) && /fixed|absolute|sticky/.test(getComputedStyle(each).position),
  );

export function obstacle(element: Element, hit: Element): Obstacle {
  const modal = [...document.querySelectorAll(MODAL)].findLast(
    (each) => each.checkVisibility() && !encloses(each, element),
  );
  const layer = layerOver(element, hit);
  const blocker = new Describer().summarise(modal ?? layer ?? hit);
  // The page takes no input while a view transition shows pictures of it.
  const passing = isAnimating(hit, /./) || matches(document.documentElement, ':active-view-transition');
  const isLeftOpen = !matches(modal, ':modal') && !!layer && !!openerOf(modal ?? layer);
  return {blocked: modal ? 'modal_dialog' : 'covered', blocker, passing, isLeftOpen};
}

function isPartOfField(element: Element, hit: Element): boolean {
  const frame = lineage(element)
    .take(4)
    .find((each) => encloses(each, hit));
  const {height} = hit.getBoundingClientRect();
  const isFieldSized = height <= 1.5 * Math.max(element.getBoundingClientRect().height, 40);
  // A widget may stand in for a list that it has shrunk to a point.
  const isStandIn = element.clientWidth <= 1 && !!element.nextElementSibling?.contains(hit);
  return (isStandIn || (!!frame && frame !== document.body)) && isFieldSized && !closest(element, '[inert]');
}

function unreachable(element: Element, why: string): Unreachable {
  const isHoverable = (each: Element) => {
    const {width, height, right} = each.getBoundingClientRect();
    const isSeen = each.checkVisibility({visibilityProperty: true, opacityProperty: true});
    return isSeen && Math.min(width, height) >= SMALLEST_CONTAINER && right + scrollX > 0;
  };
  const container = lineage(element).drop(1).find(isHoverable);
  const isRowOrCard = container && container !== document.body && container.clientHeight < innerHeight;
  // A menu often opens from the button just before it, which lies in the same container.
  const opener = lineage(element).find((each) => each.parentElement === container)?.previousElementSibling;
  const toHover = opener && isHoverable(opener) && !isFrame(opener) ? opener : isRowOrCard && container;
  return {why, container: toHover ? handleOf(toHover) : undefined};
}

/** Whether the element would be hit at the point if nothing lay over it. */
function liesAt(element: Element, {x, y}: Point): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  return root.elementsFromPoint(x, y).some((each) => landsOn(element, each));
}

function explainMiss(element: Element, hit: Element, at: Point): Obstacle | Unreachable {
  const inTheWay = obstacle(element, hit);
  if (inTheWay.blocked !== 'covered' || inTheWay.passing) return inTheWay;
  if (layerOver(element, hit) || (liesAt(element, at) && element.clientWidth !== 1)) return inTheWay;
  if (closest(element, '[inert]')) return {why: 'is inert: the page has switched that part off'};
  if (getComputedStyle(element).pointerEvents === 'none') return unreachable(element, 'does not take pointer input');
  const {width, height} = boxOf(element);
  if (width > 1 && height > 1) return unreachable(element, 'is cut off by the box around it');
  return {...unreachable(element, 'is there only for the keyboard'), hint: USE_KEYS};
}

/** The element whose box is scrolled to: itself, its label, its picture or, if it has no box, its parent. */
function drawnPartOf(element: Element): Element | undefined {
  const standIns = element instanceof HTMLInputElement ? labelsOf(element) : [imageOf(element) ?? element];
  const boxed = hasNoBox(element) ? lineage(element).find((each) => !hasNoBox(each)) : element;
  return [boxed, ...standIns].find((each) => each?.checkVisibility({visibilityProperty: true}));
}

function scrollToward(element: Element, drawn: Element, block: ScrollLogicalPosition) {
  drawn.scrollIntoView({block, inline: 'center', behavior: 'instant'});
  const {top, bottom} = boxOf(element);
  if (drawn !== element && (bottom < 0 || top > innerHeight))
    scrollBy({top: top - innerHeight / 2, behavior: 'instant'});
}

export function aim(target: Element, options: AimOptions): Aim {
  if (isInCanvas(target) && !options.forKeys) return {why: 'is drawn in a canvas', hint: USE_KEYS};
  const element = codeEditorAround(target) ?? terminalAround(target) ?? target.closest('canvas') ?? target;
  const drawn = drawnPartOf(element);
  if (!drawn) return unreachable(element, 'is hidden');
  if (!options.evenIfMoving && isAnimating(element, MOVES)) return {moving: true};

  let found = search(element, options);
  // A field's popup follows the field, so scrolling does not get out from under it.
  const covering = found.hit && layerOver(element, found.hit) && obstacle(element, found.hit);
  if (covering?.isLeftOpen) return covering;
  let scrolled = false;
  // The middle first; the edges get out from under sticky bars.
  for (const block of options.mayScroll === false ? [] : (['center', 'end', 'start'] as const)) {
    if (found.point || (found.hit && options.forKeys && isPartOfField(element, found.hit))) break;
    scrollToward(element, drawn, block);
    scrolled = true;
    found = search(element, options);
  }
  if (found.point) return {point: found.point, scrolled};

  const {x, y, width, height} = drawn.getBoundingClientRect();
  const middle = {x: x + width / 2, y: y + height / 2};
  if (options.forKeys && (!found.hit || isPartOfField(element, found.hit))) return {point: middle, scrolled};
  if (found.hit && found.at) return explainMiss(element, found.hit, found.at);
  const isAboveOrBelow = scrolled && !isInViewport(middle) && isInViewport({x: middle.x, y: 0});
  return {
    ...unreachable(element, 'has no point that can be brought on screen'),
    pixelsDown: isAboveOrBelow ? middle.y - innerHeight / 2 : undefined,
  };
}

/** Whether a point in a frame can be reached from this document, which is scrolled until it can. */
export function reachFrame(
  frame: Element,
  inner: Point,
  mayScroll: boolean,
): {point: Point; scrolled: boolean} | Obstacle {
  const locate = () => pointOutOfFrame(frame, inner);
  const point = locate();
  if (elementAt(point.x, point.y) === frame) return {point, scrolled: false};
  if (mayScroll) {
    frame.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
    const {x, y} = locate();
    scrollBy({left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant'});
  }
  const moved = locate();
  const hit = elementAt(moved.x, moved.y);
  return hit === frame ? {point: moved, scrolled: true} : obstacle(frame, hit ?? document.documentElement);
}
