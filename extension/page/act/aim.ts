// Finds a point at which input will reach an element, or what is in the way.
import type {Box} from '../../../shared/commands/results';
import {Describer, type ElementSummary} from '../describe';
import {childElements, closest, elementAt, encloses, lineage, matches} from '../dom';
import {codeEditorAround} from '../view/editors';

export interface Point {
  x: number;
  y: number;
}

export interface Obstacle {
  blocked: 'covered' | 'modal_dialog';
  blocker: ElementSummary;
  /** It is on its way in or out, so trying again shortly may do. */
  passing: boolean;
}

export type Aim = {point: Point; scrolled: boolean} | Obstacle | {unusable: string} | {moving: true};

export interface AimOptions {
  offset?: Point;
  /** Keys need no hit, so only a real cover counts, not a placeholder laid over the field. */
  forKeys?: boolean;
  /** Any point over the element will do, whatever lies on top: the end of a drag. */
  anywhere?: boolean;
  mayScroll?: boolean;
  evenIfMoving?: boolean;
}

const INTERACTIVE = 'a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox]';
const MODAL = ':modal, [aria-modal=true]';
const FRACTIONS = [0.5, 0.25, 0.75, 0.08, 0.92];
const MOVES = /transform|translate|scale|left|top|right|bottom|margin|height|width/i;

const labelsOf = (element: Element): Element[] => [...((element as HTMLInputElement).labels ?? [])];

/** Whether an event on `hit` operates `target`. */
export function landsOn(target: Element, hit?: Element): boolean {
  if (encloses(target, hit)) return true;
  // A link inside a label is the link's click, not the checkbox's.
  const label = closest(hit, `label, ${INTERACTIVE}`);
  return label instanceof HTMLLabelElement && label.control === target;
}

function pointsIn({left, top, right, bottom}: DOMRect): Point[] {
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const [width, height] = [Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y];
  if (width < 1 || height < 1) return [];
  return FRACTIONS.flatMap((down) => FRACTIONS.map((across) => ({x: x + width * across, y: y + height * down})));
}

function* candidates(element: Element, offset?: Point): Generator<Point> {
  if (offset) {
    const {left, top} = element.getBoundingClientRect();
    const point = {x: left + offset.x, y: top + offset.y};
    if (point.x >= 0 && point.y >= 0 && point.x < innerWidth && point.y < innerHeight) yield point;
    return;
  }
  for (const box of [...element.getClientRects()].slice(0, 4)) yield* pointsIn(box);
  if (element instanceof SVGGeometryElement) {
    // A line or a curve has little of its box.
    for (const part of FRACTIONS) {
      const {x, y} = element.getPointAtLength(element.getTotalLength() * part);
      yield new DOMPoint(x, y).matrixTransform(element.getScreenCTM() ?? undefined);
    }
  }
  // What has no box of its own is operated through its label or its content.
  const others = element instanceof HTMLInputElement ? labelsOf(element) : childElements(element).slice(0, 4);
  for (const other of others) yield* pointsIn(other.getBoundingClientRect());
}

function search(element: Element, {offset, anywhere}: AimOptions): {point?: Point; hit?: Element} {
  let fallback: {point?: Point; hit?: Element} = {};
  for (const {x, y} of candidates(element, offset)) {
    const hit = elementAt(x, y);
    // Input to a frame inside the target goes to another document, which may be another site's.
    if (landsOn(element, hit) && (hit === element || !matches(hit, 'iframe, frame, object, embed'))) {
      // The middle of a card may be its Delete button.
      const control = closest(hit, INTERACTIVE);
      if (offset || anywhere || !control || encloses(control, element)) return {point: {x, y}};
      if (!fallback.point) fallback = {point: {x, y}};
    } else if (!fallback.point) fallback.hit ??= hit;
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

export function obstacle(element: Element, hit: Element): Obstacle {
  const modal = [...document.querySelectorAll(MODAL)].findLast(
    (each) => each.checkVisibility() && !encloses(each, element),
  );
  // The banner says more than the piece of it that happens to lie over the target.
  const layer = [...lineage(hit)].findLast(
    (each) => !encloses(each, element) && /fixed|absolute|sticky/.test(getComputedStyle(each).position),
  );
  const blocker = new Describer().summarise(modal ?? layer ?? hit);
  // The page takes no input while a view transition shows pictures of it.
  const passing = isAnimating(hit, /./) || matches(document.documentElement, ':active-view-transition');
  return {blocked: modal ? 'modal_dialog' : 'covered', blocker, passing};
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

export function aim(target: Element, options: AimOptions): Aim {
  const element = codeEditorAround(target) ?? target;
  const isDrawn = (each: Element) =>
    each.checkVisibility({visibilityProperty: true}) || getComputedStyle(each).display === 'contents';
  const drawn = [element, ...(element instanceof HTMLInputElement ? labelsOf(element) : [])].find(isDrawn);
  if (!drawn) return {unusable: 'is hidden'};
  if (!options.evenIfMoving && isAnimating(element, MOVES)) return {moving: true};

  let found = search(element, options);
  let scrolled = false;
  // The middle first; the edges get out from under sticky bars.
  for (const block of options.mayScroll === false ? [] : (['center', 'end', 'start'] as const)) {
    if (found.point || (found.hit && options.forKeys && isPartOfField(element, found.hit))) break;
    drawn.scrollIntoView({block, inline: 'center', behavior: 'instant'});
    scrolled = true;
    found = search(element, options);
  }
  if (found.point) return {point: {x: found.point.x, y: found.point.y}, scrolled};

  const {x, y, width, height} = drawn.getBoundingClientRect();
  const middle = {point: {x: x + width / 2, y: y + height / 2}, scrolled};
  if (!found.hit) return options.forKeys ? middle : {unusable: 'has no point that can be brought on screen'};
  if (options.forKeys && isPartOfField(element, found.hit)) return middle;
  const inTheWay = obstacle(element, found.hit);
  if (inTheWay.blocked !== 'covered' || inTheWay.passing || !encloses(found.hit, element)) return inTheWay;
  // The point went through to what lies behind, unless that draws a cover with ::before or ::after.
  if (closest(element, '[inert]')) return {unusable: 'is inert: the page has switched that part off'};
  if (getComputedStyle(element).pointerEvents === 'none') return {unusable: 'does not take pointer input'};
  return width <= 1 || height <= 1
    ? {unusable: 'is there only for the keyboard: use press with it as the target'}
    : inTheWay;
}

/** Where a frame's content is drawn, in this document's viewport. */
export function contentBox(frame: Element): Box {
  const outer = frame.getBoundingClientRect();
  const {offsetWidth, offsetHeight, clientLeft, clientTop, clientWidth, clientHeight} = frame as HTMLElement;
  const [across, down] = [outer.width / offsetWidth, outer.height / offsetHeight];
  const style = getComputedStyle(frame);
  const [left = 0, top = 0, right = 0, bottom = 0] = [
    style.paddingLeft,
    style.paddingTop,
    style.paddingRight,
    style.paddingBottom,
  ].map(parseFloat);
  return {
    x: outer.left + (clientLeft + left) * across,
    y: outer.top + (clientTop + top) * down,
    width: (clientWidth - left - right) * across,
    height: (clientHeight - top - bottom) * down,
  };
}

/** Whether a point over a frame reaches it, scrolling this document until it does. */
export function reachFrame(
  frame: Element,
  point: Point,
  mayScroll: boolean,
): {point: Point; scrolled: boolean} | Obstacle {
  if (elementAt(point.x, point.y) === frame) return {point, scrolled: false};
  const before = frame.getBoundingClientRect();
  const follow = () => {
    const {left, top} = frame.getBoundingClientRect();
    return {x: point.x + left - before.left, y: point.y + top - before.top};
  };
  if (mayScroll) {
    frame.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
    scrollBy({left: follow().x - innerWidth / 2, top: follow().y - innerHeight / 2, behavior: 'instant'});
  }
  const moved = follow();
  const hit = elementAt(moved.x, moved.y);
  return hit === frame ? {point: moved, scrolled: true} : obstacle(frame, hit ?? document.documentElement);
}
