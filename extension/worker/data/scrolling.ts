// Collects a list that loads, or draws, its rows as it is scrolled.
import {textOfRow, type Drawn} from '../../../shared/data/rows';
import {WATCH_MS} from '../../../shared/limits';
import {Failure} from '../../../shared/request/failure';
import type {Shape} from '../../page/data/collections';
import type {Screen} from '../../page/data/scroller';
import {Watch} from '../action/watch';
import type {Call} from '../request/call';
import {ignore} from '../request/deadline';
import type {Frame} from '../tab/frames';
import {JoinedScreens} from './screens';
import {isOutOfTime, TIME_RAN_OUT} from './time';

export interface Collection {
  frame: Frame;
  handle: number;
  shape: Shape;
}

/** A grid that has drawn this many screens at once, with nothing to wait for, is scrolled without a watch. */
const TRIAL_SCREENS = 2;
const WHEEL_PIXELS = 100;

/** Does the work, and waits for whatever that makes the page load. Returns what is still pending. */
async function watched(call: Call, work: () => Promise<unknown>): Promise<string[]> {
  const watch = new Watch(call, false);
  try {
    await watch.takeBaseline(undefined, false);
    await work();
    await watch.settle();
    return watch.pending;
  } finally {
    call.tab.onRequest = undefined;
    await watch.inEachFrame((_, page) => page.stopWatching()).catch(ignore);
  }
}

const textOfScreen = ({rows}: Screen) => rows.map(textOfRow).join();

class ScreenReader {
  /** What the last watched step left pending. */
  pending: string[] = [];
  private promptScreens = 0;

  constructor(
    private readonly call: Call,
    private readonly page: ReturnType<Call['page']>,
  ) {}

  async first({handle, shape}: Collection): Promise<Screen> {
    await watched(this.call, async () => {
      await this.page.startScrolling(handle, shape);
      await this.page.surveyColumns();
    });
    return this.page.readScreen(true);
  }

  after(last: Screen): Promise<Screen> {
    const isNumbered = last.rows[0]?.index !== undefined;
    const needsWatch = !isNumbered || last.isNearEnd || this.promptScreens < TRIAL_SCREENS;
    return needsWatch ? this.watchedStep(isNumbered) : this.quickStep();
  }

  /** The last try at the end of a list, for a feed that tells a script's wheel event from a person's. */
  async afterRealWheel({parentId}: Frame, last: Screen): Promise<Screen> {
    const {tab, signal} = this.call;
    const point = parentId || last.rows[0]?.index ? undefined : await this.page.pointForWheel();
    if (!point) return last;
    this.pending = await watched(this.call, async () => {
      const wheel = {type: 'mouseWheel', ...point, deltaX: 0, deltaY: WHEEL_PIXELS} as const;
      await tab.session.send('Input.dispatchMouseEvent', wheel, {signal});
      await this.page.nextFrames();
    });
    return this.page.readScreen(true);
  }

  private async watchedStep(isOnTrial: boolean): Promise<Screen> {
    let early: Screen | undefined;
    this.pending = await watched(this.call, async () => {
      await this.page.scrollDown(true);
      if (isOnTrial) early = await this.page.readScreen(false);
    });
    const screen = await this.page.readScreen(true);
    const wasPrompt = !!early && textOfScreen(early) === textOfScreen(screen);
    this.promptScreens = wasPrompt ? this.promptScreens + 1 : -Infinity;
    return screen;
  }

  private async quickStep(): Promise<Screen> {
    const {tab, signal} = this.call;
    const started = performance.now();
    await this.page.scrollDown(false);
    const screen = await this.page.readScreen(false);
    const loads = tab.requests.all.filter(({startedAt, type}) => startedAt >= started && /^(XHR|Fetch)$/i.test(type));
    if (!loads.length) return screen;
    this.promptScreens = -Infinity;
    await tab.until(() => loads.every(({done}) => done), Math.min(WATCH_MS, this.call.deadline.spareMs), signal);
    await this.page.nextFrames();
    return this.page.readScreen(true);
  }
}

/** Adds to `excluded` if it stops short of the end, other than at `limit`. */
export async function collectByScrolling(
  call: Call,
  collection: Collection,
  limit: number,
  excluded: string[],
): Promise<Drawn> {
  const page = call.page(collection.frame);
  const reader = new ScreenReader(call, page);
  const joined = new JoinedScreens();
  try {
    let screen = await reader.first(collection);
    joined.add(screen);
    while (joined.count <= limit) {
      if (isOutOfTime(call)) {
        excluded.push(`the rest of the list: ${TIME_RAN_OUT}`);
        break;
      }
      const {scrollTop} = screen;
      screen = await reader.after(screen);
      const fresh = joined.add(screen);
      if (fresh || screen.scrollTop !== scrollTop) continue;
      const {pending} = reader;
      screen = await reader.afterRealWheel(collection.frame, screen);
      if (joined.add(screen)) continue;
      if (pending.length) excluded.push(`what was still loading at the end: ${pending.join(', ')}`);
      break;
    }
  } catch (error) {
    if (!joined.count || call.signal.aborted) throw error;
    excluded.push(`the rest of the list: ${Failure.from(error).message}`);
  }
  await page.stopScrolling().catch(ignore);
  return joined.drawn;
}
