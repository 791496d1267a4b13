// What a handler is given to act with. It sees to the baseline, the aim and the guard, so a handler need not.
import {Failure} from '../../../shared/request/failure';
import type {Report} from '../../../shared/action/report';
import type {ActionRecord} from '../../../shared/action/record';
import type {AimOptions} from '../../page/act/aim';
import type {Caret} from '../../page/act/entry';
import type {Arming} from '../../page/api-watching';
import type {Device} from '../../page/watch/guard';
import type {Call} from '../request/call';
import {abortable, sleep} from '../request/deadline';
import type {Frame} from '../tab/frames';
import {inspect, inWords, type Located} from '../view/locate';
import type {Aimed, Blocked} from './aiming';
import {Input} from './input';
import {reach} from './reveal';
import {Watch} from './watch';

/** What a handler knows of the outcome, beyond what the watch sees. */
export interface Contribution {
  seen?: Partial<ActionRecord>;
  report?: Partial<Report>;
}

/** Ends a handler early. It is an outcome, not an error: the report says what was in the way. */
export class Intercepted extends Error {
  constructor(readonly by: Blocked) {
    super('intercepted');
  }
}

export class Action {
  readonly input: Input;
  watch?: Watch;
  /** The pointer was moved to aim, so the page may have reacted before the baseline. */
  hovered = false;
  readonly contribution: Contribution = {};
  /** Runs once the page has settled, for a handler that reads back what it wrote. */
  afterSettling?: () => Promise<void>;
  /** Runs last, however the action ends. */
  readonly cleanUps: (() => Promise<unknown>)[] = [];

  constructor(
    readonly call: Call,
    readonly isWatched: boolean,
  ) {
    this.input = new Input(call);
  }

  contribute({seen, report}: Contribution) {
    const {contribution} = this;
    contribution.seen = {
      ...contribution.seen,
      ...seen,
      signs: [...(contribution.seen?.signs ?? []), ...(seen?.signs ?? [])],
    };
    contribution.report = {...contribution.report, ...report};
  }

  /** Takes the baseline, once, and waits until the intent is on record. `page: false` is for leaving the page. */
  async begin(element?: Located, {usesKeys = false, page = true, patient = false} = {}) {
    if (this.watch) return this.watch;
    const watch = (this.watch = new Watch(this.call, patient));
    if (page) await watch.takeBaseline(element, usesKeys);
    await this.untilRecorded();
    return watch;
  }

  async aim(element: Located, options?: AimOptions): Promise<Aimed> {
    const aimed = await reach(this, element, options);
    if ('blocked' in aimed) throw new Intercepted(aimed);
    return aimed;
  }

  /** Puts the pointer on the element and readies the guard. The press is the caller's. */
  async pointAt(element: Located, options?: AimOptions): Promise<Aimed> {
    const {call} = this;
    for (let tries = 1; ; tries++) {
      const aimed = await this.aim(element, options);
      const {x, y} = call.tab.pointer ?? {};
      if (x !== aimed.point.x || y !== aimed.point.y || tries > 1) await this.hover(element, aimed);
      const obstacle = await this.arm('pointer', element, aimed);
      if (!obstacle) return aimed;
      // Hovering may only have shifted the layout. If something covers the target, the next aim says so.
      if (tries > 2) throw new Intercepted({...obstacle, frame: element.frame});
    }
  }

  /** Keeps the input from anything but the element, in every frame. It begins too, if that is still to do. */
  async arm(device: Device, element: Located, aimed?: Aimed) {
    const {frame: aimedAt, handle: target, bySelector: mayBeRebuilt} = element;
    this.input.typesIn = aimedAt;
    const armingFor = (frame: Frame): Arming =>
      frame === aimedAt ? {device, aim: {target, point: aimed?.local, mayBeRebuilt}} : {device};
    if (this.watch) return (await this.watch.inEachFrame((frame, page) => page.arm(armingFor(frame)))).find(Boolean);

    this.watch = new Watch(this.call, false);
    const obstacle = await this.watch.takeBaseline(element, device === 'keys', armingFor);
    await this.untilRecorded();
    return obstacle;
  }

  /** Offers the element the focus, unless something covers it. Returns what took it: itself, or a field that it stands for. */
  async offerFocus(element: Located, caret?: Caret): Promise<Located | undefined> {
    const {frame, handle} = element;
    await this.aim(element, {forKeys: true});
    await this.begin(element, {usesKeys: true});
    const taken = await this.call.page(frame).focus(handle, caret);
    if (!taken) return undefined;
    return taken.handedTo ? inspect(this.call, {frame, summary: taken.handedTo}, 'text') : element;
  }

  /** Gives the element the keyboard and readies the guard. Returns what has the keyboard. */
  async focus(element: Located, device: Device, caret?: Caret): Promise<Located> {
    const focused = await this.offerFocus(element, caret);
    if (!focused)
      throw new Failure('NOT_ACTIONABLE', `${inWords(element)} does not take the focus`, {hint: 'Click it first.'});
    await this.arm(device, focused);
    return focused;
  }

  /** For a write that goes through the page's script, not through input. */
  writeIn(element: Located) {
    this.call.signal.throwIfAborted();
    this.call.markSent();
    return this.call.page(element.frame);
  }

  async hover(element: Located, {point}: Aimed) {
    this.hovered = true;
    await this.input.move(point);
    // The browser routes input to a frame by where it was last drawn, so the move must be seen to arrive.
    for (let tries = 0; element.frame.parentId && tries < 15; tries++) {
      if (await this.call.page(element.frame).hasPointer(element.handle)) return;
      await sleep(16, this.call.signal);
      await this.input.move(point);
    }
  }

  private untilRecorded() {
    return abortable(this.call.recorded, this.call.signal);
  }
}
