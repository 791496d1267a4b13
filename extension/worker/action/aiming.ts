// Finds the point in the tab at which input reaches an element, through every frame above it.
import {Failure} from '../../../shared/request/failure';
import type {Box} from '../../../shared/commands/results';
import type {AimOptions, Obstacle, Point, Unreachable} from '../../page/act/aim';
import type {Call} from '../request/call';
import {sleep} from '../request/deadline';
import type {Located} from '../view/locate';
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
  return {page: call.page(parent), parent, owner};
}

/** A box in a frame's viewport, as it lies in the tab's. */
export async function boxInTab(call: Call, frame: Frame, box: Box): Promise<Box> {
  if (!frame.parentId) return box;
  const {page, parent, owner} = await placeInParent(call, frame);
  return boxInTab(call, parent, await page.boxOutOfFrame(owner, box));
}

async function throughFrames(
  call: Call,
  frame: Frame,
  point: Point,
  mayScroll: boolean,
): Promise<{point: Point; scrolled: boolean} | Blocked> {
  if (!frame.parentId) return {point, scrolled: false};
  const {page, parent, owner} = await placeInParent(call, frame);
  const reached = await page.reachFrame(owner, point, mayScroll);
  if ('blocked' in reached) return {...reached, frame: parent};
  const outer = await throughFrames(call, parent, reached.point, mayScroll);
  return 'blocked' in outer ? outer : {point: outer.point, scrolled: outer.scrolled || reached.scrolled};
}

export async function aimAt(
  call: Call,
  element: Located,
  options: AimOptions = {},
): Promise<Aimed | Blocked | Unreachable> {
  const {frame, handle} = element;
  const page = call.page(frame);
  const patientUntil = performance.now() + Math.min(SETTLING_MS, call.deadline.spareMs / 2);
  for (; ; await sleep(10, call.signal)) {
    const isPatient = performance.now() < patientUntil;
    const aim = element.point
      ? {point: element.point, scrolled: false}
      : await page.aim(handle, {...options, evenIfMoving: !isPatient});
    if ('why' in aim) return aim;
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
