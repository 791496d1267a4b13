import type {Point} from '../../page/act/aim';
import type {Action} from '../action/action';
import {boxInTab} from '../action/aiming';
import {defineAction} from '../action/pipeline';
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
  for (let step = 0; step <= STEPS; step++) yield along(first + ((1 - first) * step) / STEPS);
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

export const drag = defineAction<'drag'>({
  subject: (call) => locate(call, call.args, 'pointer'),
  async level(element, call) {
    const destination = await locate(call, {target: call.args.to}, 'any');
    destinations.set(call, destination);
    const origin = call.originOf(destination.frame);
    if (origin !== call.originOf(element.frame))
      await call.authorize({level: 'external', origin, element, destination});
    return {level: 'external', destination};
  },

  async perform({action, element, args, call}) {
    const {tab, signal} = call;
    const destination = destinations.get(call) as Located;
    const dropOptions = {offset: args.to_offset, anywhere: true};
    // A destination that cannot be reached is found out before anything is picked up.
    await action.aim(destination, dropOptions);
    const {point: from} = await action.pointAt(element, {offset: args.offset});
    let to = await action.aim(destination, {...dropOptions, mayScroll: false}).then(
      ({point}) => point,
      () => undefined,
    );

    await tab.session.send('Input.setInterceptDrags', {enabled: true}, {signal});
    action.cleanUps.push(() => tab.session.send('Input.setInterceptDrags', {enabled: false}));
    const {move, release} = dragger(action);
    await action.input.button(from, true);
    let at = from;
    if (!to) {
      // Both ends do not fit on screen, so the page is scrolled with the button held.
      for (const step of [1, 2]) await move((at = {x: from.x, y: from.y + step * FIRST_STEP}));
      await call.page(destination.frame).bringIntoView(destination.handle);
      const {box} = await call.page(destination.frame).details(destination.handle);
      const {x, y, width, height} = await boxInTab(call, destination.frame, box);
      to = {x: x + (args.to_offset?.x ?? width / 2), y: y + (args.to_offset?.y ?? height / 2)};
    }
    for (const point of path(at, to)) await move(point);
    await sleep(DWELL_MS, signal);
    await move(to);
    await release(to);
    tab.pointer = undefined;
  },
});
