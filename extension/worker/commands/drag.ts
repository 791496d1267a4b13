import type {Args} from '../../../shared/commands';
import {Failure} from '../../../shared/request/failure';
import type {Point} from '../../page/act/aim';
import type {Action} from '../action/action';
import {boxInTab} from '../action/aiming';
import {defineAction} from '../action/pipeline';
import {locateByHovering} from '../action/reveal';
import type {Call} from '../request/call';
import {sleep} from '../request/deadline';
import {locate, type Located} from '../view/locate';

const STEPS = 8;
/** Past the distance at which libraries and the browser take a press for a drag. */
const FIRST_STEP = 12;
/** Sortable lists and drop zones look at the pointer on a timer. */
const DWELL_MS = 60;

const destinations = new WeakMap<Call, Located>();

function* path(from: Point, to: Point): Generator<Point> {
  const distance = Math.hypot(to.x - from.x, to.y - from.y);
  const along = (part: number) => ({x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part});
  const first = Math.min(1, FIRST_STEP / distance);
  if (first === 1) yield to;
  else for (let step = 0; step <= STEPS; step++) yield along(first + ((1 - first) * step) / STEPS);
}

/** Moves with the button held, as pointer events until the page starts a native drag, and as drag events after. */
function dragger({call: {tab}, input}: Action) {
  let hasEntered = false;
  const native = async (type: 'dragOver' | 'drop', point: Point) => {
    const data = tab.happenings.drag;
    if (!data) return false;
    if (!hasEntered) await input.send('Input.dispatchDragEvent', {type: 'dragEnter', ...point, data});
    hasEntered = true;
    await input.send('Input.dispatchDragEvent', {type, ...point, data});
    return true;
  };
  return {
    move: async (point: Point) => (await native('dragOver', point)) || input.move(point, 'left'),
    release: async (point: Point) => (await native('drop', point)) || input.button(point, false),
  };
}

type Dragger = ReturnType<typeof dragger>;

async function pickUp(action: Action, from: Point): Promise<Dragger> {
  const {tab, signal} = action.call;
  await tab.session.send('Input.setInterceptDrags', {enabled: true}, {signal});
  action.cleanUps.push(() => tab.session.send('Input.setInterceptDrags', {enabled: false}));
  await action.input.button(from, true);
  tab.pointer = undefined;
  return dragger(action);
}

async function putDown({call}: Action, {move, release}: Dragger, at: Point) {
  await sleep(DWELL_MS, call.signal);
  await move(at);
  await release(at);
  call.tab.pointer = undefined;
}

async function dragOnto(action: Action, element: Located, destination: Located, {offset, to_offset}: Args<'drag'>) {
  const {call} = action;
  const dropOptions = {offset: to_offset, anywhere: true};
  // A destination that cannot be reached is found out before anything is picked up.
  await action.aim(destination, dropOptions);
  const {point: from} = await action.pointAt(element, {offset});
  let to = await action.aim(destination, {...dropOptions, mayScroll: false}).then(
    ({point}) => point,
    () => undefined,
  );

  const hand = await pickUp(action, from);
  let at = from;
  if (!to) {
    // Both ends do not fit on screen, so the page is scrolled with the button held.
    for (const step of [1, 2]) await hand.move((at = {x: from.x, y: from.y + step * FIRST_STEP}));
    await call.page(destination.frame).bringIntoView(destination.handle);
    const {box} = await call.page(destination.frame).details(destination.handle);
    const {x, y, width, height} = await boxInTab(call, destination.frame, box);
    to = {x: x + (to_offset?.x ?? width / 2), y: y + (to_offset?.y ?? height / 2)};
  }
  for (const point of path(at, to)) await hand.move(point);
  await putDown(action, hand, to);
}

/** Each of the `turns` is counted from where the drag starts. */
async function dragAlong(action: Action, element: Located, turns: Point[], offset?: Point) {
  const {call} = action;
  const {point: from, local} = await action.pointAt(element, {offset});
  const shifted = (start: Point, {x, y}: Point) => ({x: start.x + x, y: start.y + y});
  const end = turns.at(-1) ?? {x: 0, y: 0};
  // A drop in another frame would need that frame's consent.
  if (!(await call.page(element.frame).isOwnPoint(shifted(local, end)))) {
    throw new Failure('NOT_ACTIONABLE', 'the drag would end off screen or in another frame', {
      hint: 'Drag a shorter way, or name the destination with to.',
    });
  }

  const hand = await pickUp(action, from);
  let at = from;
  for (const turn of turns) {
    const next = shifted(from, turn);
    for (const point of path(at, next)) await hand.move(point);
    at = next;
  }
  await putDown(action, hand, at);
}

export const drag = defineAction<'drag'>({
  subject: (call) => locateByHovering(call, call.args, 'pointer'),
  async level(element, call) {
    if (!call.args.to) return {level: 'external'};
    const destination = await locate(call, {target: call.args.to}, 'any');
    destinations.set(call, destination);
    const origin = call.originOf(destination.frame);
    if (origin !== call.originOf(element.frame))
      await call.authorize({level: 'external', origin, element, destination});
    return {level: 'external', destination};
  },

  perform({action, element, args, call}) {
    const destination = destinations.get(call);
    if (destination) return dragOnto(action, element, destination, args);
    return dragAlong(action, element, args.by ? [args.by] : (args.path ?? []), args.offset);
  },
});
