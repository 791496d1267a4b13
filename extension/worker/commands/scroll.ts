import type {Direction} from '../../page/act/scroll';
import {defineAction} from '../action/pipeline';
import type {Call} from '../request/call';
import {locate, type Located} from '../view/locate';

const WHEEL_PIXELS = 400;
/** Far enough to reach either end of a page that only the wheel moves. */
const TO_THE_END = 1_000_000;

function wheelDeltas(direction: Direction, pixels = WHEEL_PIXELS): [number, number] {
  const distance = (/top|bottom/.test(direction) ? TO_THE_END : pixels) * (/up|top|left/.test(direction) ? -1 : 1);
  return /left|right/.test(direction) ? [distance, 0] : [0, distance];
}

/** A frame scrolls by its own document. */
const innerFrame = (call: Call, element?: Located) => call.tab.frames.byId.get(element?.holds ?? '');

export const scroll = defineAction<'scroll', Located | undefined>({
  async subject(call) {
    const {target, within} = call.args;
    await call.document();
    return target ? locate(call, {target, within}, 'any') : undefined;
  },
  // Scripts scroll a pane with no input. A map or an editor draws its own scrolling, and needs the wheel.
  level(element, call) {
    const inner = innerFrame(call, element);
    const needsWheel = call.args.direction && (element?.role === 'canvas' || element?.field === 'code');
    return inner ? {level: 'none', origin: call.originOf(inner)} : needsWheel ? 'external' : 'none';
  },
  evenIfDisabled: true,

  async perform({action, element, args, call}) {
    const direction = args.direction ?? 'down';
    if (element && call.facts.level === 'external') {
      const aimed = await action.aim(element);
      await action.hover(element, aimed);
      await action.arm('hover', element, aimed);
      const [deltaX, deltaY] = wheelDeltas(direction, args.pixels);
      await action.input.send('Input.dispatchMouseEvent', {type: 'mouseWheel', ...aimed.point, deltaX, deltaY});
      await call.page(element.frame).nextFrames();
      return;
    }

    const inner = innerFrame(call, element);
    const page = call.page(inner ?? element?.frame ?? call.tab.main);
    const pane = await page.pane(inner ? undefined : element?.handle, direction);
    const wantsIntoView = element && !args.direction && !pane?.isOwn;
    // What has no pane of its own may scroll itself when the wheel turns.
    if (!wantsIntoView && !pane?.isOwn) {
      await action.begin();
      if (await page.turnWheel(inner ? undefined : element?.handle, ...wheelDeltas(direction, args.pixels))) {
        call.markSent();
        action.contribute({seen: {signs: ['scrolled']}});
        return;
      }
    }
    if (!wantsIntoView && (!pane || pane.atEnd)) {
      action.contribute({seen: {alreadySatisfied: true}, report: {at_end: true}});
      return;
    }

    await action.begin();
    const moved = wantsIntoView
      ? (await call.page(element.frame).bringIntoView(element.handle)).moved
      : pane && (await page.scroll(pane.handle, direction, args.pixels));
    if (moved) call.markSent();
    action.contribute({seen: moved ? {signs: ['scrolled']} : {alreadySatisfied: true}});
    await page.nextFrames();
    // More may load as the end comes near, so it is judged once the page has settled.
    if (pane && !wantsIntoView)
      action.afterSettling = async () =>
        action.contribute({report: {at_end: await page.isAtEnd(pane.handle, direction)}});
  },
});
