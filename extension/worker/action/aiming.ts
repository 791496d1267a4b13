// Finds the point in the tab at which input reaches an element, through every frame above it.
import {Failure} from '../../../shared/request/failure';
import type {Box} from '../../../shared/commands/results';
import type {AimOptions, Obstacle, Point} from '../../page/act/aim';
import type {Call} from '../request/call';
import {sleep} from '../request/deadline';
import {inWords, type Located} from '../view/locate';
import type {Frame} from '../tab/frames';
import {visibleFrames} from '../view/visible-frames';

export interface Aimed {
  /** In the tab's viewport. */
  point: Point;
  /** In the element's own frame. */
  local: Point;
}

export type Blocked = Obstacle & {frame: Frame};

/** How long something that is sliding in or fading out is given to finish. */
const SETTLING_MS = 1200;

async function placeInParent(call: Call, frame: Frame) {
  const parent = call.tab.frames.parentOf(frame);
  if (parent && !parent.owners.has(frame.id)) await visibleFrames(call);
  const owner = parent?.owners.get(frame.id);
  if (!parent || !owner) throw new Failure('NOT_ACTIONABLE', 'its frame is hidden');
  const [box, inner] = await Promise.all([call.page(parent).contentBox(owner), call.page(frame).viewport()]);
  const outward = ({x, y}: Point) => ({
    x: box.x + (x * box.width) / inner.width,
    y: box.y + (y * box.height) / inner.height,
  });
  return {parent, owner, outward};
}

/** A box in a frame's viewport, as it lies in the tab's. */
export async function boxInTab(call: Call, frame: Frame, {x, y, width, height}: Box): Promise<Box> {
  if (!frame.parentId) return {x, y, width, height};
  const {parent, outward} = await placeInParent(call, frame);
  const [from, to] = [outward({x, y}), outward({x: x + width, y: y + height})];
  return boxInTab(call, parent, {...from, width: to.x - from.x, height: to.y - from.y});
}

async function throughFrames(
  call: Call,
  frame: Frame,
  point: Point,
  mayScroll: boolean,
): Promise<{point: Point; scrolled: boolean} | Blocked> {
  if (!frame.parentId) return {point, scrolled: false};
  const {parent, owner, outward} = await placeInParent(call, frame);
  const reached = await call.page(parent).reachFrame(owner, outward(point), mayScroll);
  if ('blocked' in reached) return {...reached, frame: parent};
  const outer = await throughFrames(call, parent, reached.point, mayScroll);
  return 'blocked' in outer ? outer : {point: outer.point, scrolled: outer.scrolled || reached.scrolled};
}

export async function aimAt(call: Call, element: Located, options: AimOptions = {}): Promise<Aimed | Blocked> {
  const {frame, handle} = element;
  const page = call.page(frame);
  const patientUntil = performance.now() + Math.min(SETTLING_MS, call.deadline.spareMs / 2);
  for (; ; await sleep(10, call.signal)) {
    const isPatient = performance.now() < patientUntil;
    const aim = element.point
      ? {point: element.point, scrolled: false}
      : await page.aim(handle, {...options, evenIfMoving: !isPatient});
    if ('unusable' in aim) throw new Failure('NOT_ACTIONABLE', `${inWords(element)} ${aim.unusable}`);
    if ('moving' in aim) continue;
    if ('blocked' in aim) {
      if (aim.passing && isPatient) continue;
      return {...aim, frame};
    }
    const outer = await throughFrames(call, frame, aim.point, options.mayScroll ?? true);
    if ('blocked' in outer) {
      if (outer.passing && isPatient) continue;
      return outer;
    }
    const scrolled = aim.scrolled || outer.scrolled;
    // Scroll handlers run with the next frame. They are not the action's doing, and may move the target.
    if (scrolled) await Promise.all([...new Set([frame, call.tab.main])].map((each) => call.page(each).nextFrames()));
    if (!scrolled || !isPatient || options.forKeys) return {point: outer.point, local: aim.point};
  }
}
