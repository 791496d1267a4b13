// Watches a tab for as long as an action's own work needs, and no longer.
import {Failure} from '../../../shared/request/failure';
import {WATCH_MS} from '../../../shared/limits';
import type {Loss} from '../../../shared/action/record';
import {isWrite} from '../../../shared/action/requests';
import {holdsWatch, isPending, task, type Progress, type Work} from '../../../shared/action/work';
import type {Arming} from '../../page/api-watching';
import {waitForHeldWrites} from '../consent/held-writes';
import type {Call} from '../request/call';
import {waitsForSignIn} from '../tab/prompts';
import {printChanges} from '../view/changes';
import type {Located} from '../view/locate';
import type {Frame} from '../tab/frames';
import {noteStuck} from '../tab/page';
import {signalFor, visibleFrames} from '../view/visible-frames';
import {workAside} from './aside';
import {PageLoad} from './page-load';
import {Traffic} from './traffic';

/** Observers, media queries and other frames answer a little later, and cannot be asked whether they will. */
const GRACE_MS = {unchanged: 50, frames: 20};
const LOOK_EVERY_MS = 250;
const LONGEST_PAUSE_MS = 60;

export class Watch {
  readonly document: Frame;
  readonly startUrl: string;
  readonly traffic: Traffic;
  /** The documents that have a baseline. */
  frames: Frame[] = [];
  /** The number that each document's hooks gave the action. */
  readonly numbers = new Map<Frame, number>();
  blindSpots: string[] = [];
  /** The action's timers that were still running at the last look, and are not waited for. */
  timerSpots: string[] = [];
  /** What changed just before the input, which may be the pointer's doing. */
  meanwhile: string[] = [];
  pending: string[] = [];
  /** The new page is about to go to another by itself. */
  isMovingOn = false;
  hasWorkLeft = false;
  /** The handler knows of an effect that the page does not show. */
  hasOwnEffect = false;
  lost?: Loss;
  /** The pages have handed in their findings, and so have stopped watching. */
  finished = false;
  startedAt = performance.now();
  /** It takes up a navigation that a dialog of the new page interrupted. */
  resumesArrival = false;
  readonly bornAt = performance.now();
  private readonly load: PageLoad;
  private lookedAt = 0;
  private mustLook = true;
  private changed = false;
  private hasWritten = false;
  private quietMs = 0;
  /** While there is no effect at all, one turn of each of the page's loops is outlasted. */
  private loopMs = 0;
  /** What holds the watch, since when, and how soon the first of it is due. */
  private held = {by: '', since: performance.now(), dueInMs: Infinity, isByRequests: false};

  /** `patient` is for a navigation, which may take all the time that the call has. */
  constructor(
    private readonly call: Call,
    private readonly patient: boolean,
  ) {
    this.document = call.tab.main;
    this.startUrl = this.document.url;
    this.traffic = new Traffic(call);
    this.load = new PageLoad(call, this.traffic);
  }

  get isReplaced() {
    return !this.document.alive || this.resumesArrival;
  }

  /** Frames that loaded during the watch. */
  get newFrames(): Frame[] {
    return [...this.call.tab.frames.byId.values()].filter(({parentId, bornAt}) => parentId && bornAt > this.bornAt);
  }

  /** With `armingFor`, the guards are readied in the same trip. Returns what is then in the way. */
  async takeBaseline(element: Located | undefined, usesKeys: boolean, armingFor?: (frame: Frame) => Arming) {
    const {call} = this;
    const {scopes, excluded} = await visibleFrames(call);
    this.blindSpots = excluded;
    this.frames = scopes.map(({frame}) => frame);
    if (element && !this.frames.includes(element.frame)) throw new Failure('NOT_ACTIONABLE', 'its frame is hidden');
    const obstacles = await this.inEachFrame(async (frame, page) => {
      const target = frame === element?.frame ? element.handle : undefined;
      const {meanwhile, number = 0, obstacle} = await page.begin({target, usesKeys, arming: armingFor?.(frame)});
      this.numbers.set(frame, number);
      this.traffic.open(frame);
      this.meanwhile.push(...printChanges(call, frame, meanwhile));
      return obstacle;
    });
    return obstacles.find(Boolean);
  }

  /** After a dialog: the pages could not be asked before it was answered. */
  async resume() {
    this.frames = (await visibleFrames(this.call)).scopes.map(({frame}) => frame);
    await this.inEachFrame(async (frame, page) => this.numbers.set(frame, (await page.resume()) ?? 0));
  }

  /** A frame that fails to answer becomes a blind spot. The page itself failing is an error. */
  async inEachFrame<Result>(ask: (frame: Frame, page: ReturnType<Call['page']>) => Promise<Result>): Promise<Result[]> {
    const {call} = this;
    const answers = this.frames
      .filter(({alive}) => alive)
      .map(async (frame) => {
        try {
          return [await ask(frame, call.page(frame, signalFor(call, frame)))];
        } catch (error) {
          if (!frame.parentId || call.tab.obstacle()) throw error;
          if (frame.alive) this.blindSpots.push(`a frame from ${call.originOf(frame)}, which stopped answering`);
          this.frames = this.frames.filter((each) => each !== frame);
          return [];
        }
      });
    return (await Promise.all(answers)).flat();
  }

  /** `isMet` is the action's `expect`, which holds the watch until it is true. */
  async settle(isMet?: () => Promise<boolean>) {
    const {tab, deadline} = this.call;
    this.startedAt = performance.now();
    for (let askedAt = 0; !tab.obstacle() && !waitsForSignIn(tab, this.bornAt);) {
      const stepStarted = performance.now();
      try {
        const isQuiet = (await this.step()) || this.remainingMs <= 0;
        const held = await waitForHeldWrites(this.call);
        if (held === 'unanswered') return;
        if (held === 'answered') {
          // The request has only now gone out, or failed.
          this.startedAt = performance.now();
          continue;
        }
        const isWriting = this.traffic.unfinished.some(isWrite);
        if (isMet && (isQuiet || (!isWriting && !this.isReplaced && performance.now() - askedAt > LOOK_EVERY_MS))) {
          askedAt = performance.now();
          if ((await isMet()) || deadline.spareMs <= 0) return;
        } else if (isQuiet) return;
        // A large page is given as long to itself as the last look took.
        await this.pause(Math.max(isQuiet ? 25 : 2, performance.now() - stepStarted));
      } catch (error) {
        if (!this.survives(error)) return;
      }
    }
  }

  /** Notes why the page could not be watched. Returns whether watching can go on. */
  survives(error: unknown): boolean {
    const {tab, signal} = this.call;
    const {code, evidence} = Failure.from(signal.aborted ? signal.reason : error);
    if (code === 'ABORTED' || code === 'PERM_DENIED' || evidence?.approval)
      throw Failure.from(signal.aborted ? signal.reason : error);
    if (tab.obstacle()) return false;
    if (code === 'STALE_REF' && this.isReplaced) return true;
    if (code === 'TIMEOUT' && tab.frames.destinationOf(tab.main.id)) this.pending = ['a new page'];
    else if (code === 'TIMEOUT') this.lost = 'page_unresponsive';
    else this.lost = tab.session.isAttached ? 'read_failed' : 'connection_lost';
    if (this.lost === 'page_unresponsive') noteStuck(tab, tab.main);
    return false;
  }

  /** The longer the same work has held the watch, the less often the page is asked. News cuts the pause short. */
  private async pause(leastMs: number) {
    const {tab, signal, deadline} = this.call;
    const state = () => [tab.main.loaderId, tab.main.parsed, this.traffic.unfinished.length].join();
    const before = state();
    const {since, dueInMs, isByRequests} = this.held;
    const heldMs = performance.now() - since;
    // The end of a request is news, so there is little need to ask.
    const backOffMs = isByRequests ? Math.min(LOOK_EVERY_MS, heldMs) : Math.min(LONGEST_PAUSE_MS, heldMs / 10, dueInMs);
    const ms = Math.min(Math.max(leastMs, backOffMs), deadline.spareMs);
    await tab.until(() => state() !== before || tab.obstacle(), ms, signal);
  }

  private get hasEffectAside(): boolean {
    const {happenings, main} = this.call.tab;
    const {tabs, downloads, fileChooser} = happenings;
    return tabs.length > 0 || downloads.length > 0 || !!fileChooser || main.url !== this.startUrl || this.hasOwnEffect;
  }

  private get elapsedMs() {
    return performance.now() - this.startedAt;
  }

  private get remainingMs(): number {
    const {spareMs} = this.call.deadline;
    const isGoing = !!this.call.tab.frames.destinationOf(this.call.tab.main.id);
    if (this.isReplaced && !isGoing) return Math.min(spareMs, this.load.remainingMs);
    return this.patient && isGoing ? spareMs : Math.min(spareMs, WATCH_MS - this.elapsedMs);
  }

  /** Returns whether nothing holds the watch. */
  private async step(): Promise<boolean> {
    const {tab, signal} = this.call;
    const going = () => {
      const destination = tab.frames.destinationOf(tab.main.id);
      return destination === undefined
        ? undefined
        : [task(`a new page from ${URL.parse(destination)?.origin ?? 'history'}`)];
    };
    // Chrome holds every call to a page that is being left.
    const work = going() ?? (await tab.race(this.isReplaced ? this.load.work() : this.pageWork(), signal, going));
    const progress: Progress = {
      changed: this.changed || this.isReplaced || this.hasWritten,
      loading: this.isReplaced,
      isBare: this.isReplaced && !this.load.hasContent,
      showsNothing: this.isReplaced ? this.load.isBlank : !this.changed,
      quietMs: this.quietMs,
      elapsedMs: this.elapsedMs,
      remainingMs: this.remainingMs,
    };
    this.pending = [...new Set(work.filter((each) => isPending(each, progress)).map(({label}) => label))].slice(0, 5);
    this.isMovingOn = work.some(({kind}) => kind === 'navigation');
    const ignored = this.changed ? [] : work.filter((each) => each.kind === 'timer' && !isPending(each, progress));
    this.timerSpots = ignored.map(({repeats}) =>
      repeats ? 'a timer that keeps running' : 'a timer that runs much later',
    );

    const holding = work.filter((each) => holdsWatch(each, progress));
    const isHeld = holding.length > 0;
    const by = holding.map(({label}) => label).join();
    const dueInMs = holding.reduce((soonest, each) => Math.min(soonest, each.dueInMs || Infinity), Infinity);
    const isByRequests =
      isHeld && holding.length === this.traffic.unfinished.length && holding.every(({kind}) => kind === 'request');
    this.held = {by, dueInMs, isByRequests, since: by === this.held.by ? this.held.since : performance.now()};
    const hasLooked = this.mustLook;
    const graceMs = !this.changed ? GRACE_MS.unchanged + this.loopMs : this.frames.length > 1 ? GRACE_MS.frames : 0;
    const mayEnd = !isHeld && this.elapsedMs >= graceMs - GRACE_MS.unchanged;
    this.mustLook = mayEnd || performance.now() - this.lookedAt > LOOK_EVERY_MS;
    return !isHeld && (this.isReplaced || (hasLooked && this.elapsedMs >= graceMs));
  }

  private async pageWork(): Promise<Work[]> {
    const look = this.mustLook;
    const pulses = await this.inEachFrame(async (frame, page) => {
      const pulse = await page.pulse(look);
      this.traffic.attribute(frame, pulse.attribution);
      return pulse;
    });
    if (look) this.lookedAt = performance.now();
    this.changed = pulses.some(({changed}) => changed);
    this.quietMs = Math.min(...pulses.map(({quietMs}) => quietMs));
    this.hasWritten = this.traffic.hasWritten || pulses.some(({hasWritten}) => hasWritten);
    const hasEffectElsewhere = this.hasWritten || this.hasEffectAside || pulses.some(({hasEffect}) => hasEffect);
    this.loopMs = hasEffectElsewhere ? 0 : Math.max(this.loopMs, ...pulses.map(({loopMs}) => loopMs));
    const work = [
      ...this.traffic.work(pulses.flatMap((pulse) => pulse.work)),
      ...(await workAside(this.call, this.newFrames, this.elapsedMs)),
    ];
    const downloadsAsked = pulses.reduce((sum, {downloads}) => sum + downloads, 0);
    if (downloadsAsked > this.call.tab.happenings.downloads.length) work.push(task('a download'));
    if (!this.changed && pulses.some(({hasDrawn}) => !hasDrawn)) work.push(task('the next frame'));
    if (!this.changed && pulses.some(({strayTimers}) => strayTimers)) {
      // Its delay is unknown, so it may be about to show the outcome, or never.
      this.blindSpots.push('a timer whose delay could not be learnt');
      if (this.remainingMs > 30) work.push(task('a timer'));
    }
    return work;
  }
}
