// Owns the mirror, and decides whose doing each change is.
import {Diff} from '../../shared/view/diff';
import {askHooks, type Origin} from './hooks/channel';
import {learnSecrets} from './secrets/learn';
import {DirtyNodes, Mirror} from './view/mirror';
import type {Drift} from './view/sweep';
import {isRestless, learn} from './watch/churn';

/** Whose doing: the action's, an earlier action's, nobody knows, or the page's own. */
export type Credit = 'effect' | 'late' | 'unattributed' | 'churn';

/** What a running watch adds to the observer. */
export interface Listener {
  diffs: {effect: Diff<Element>; unattributed: Diff<Element>};
  hear: (record: MutationRecord, credit: Credit, isDrawn: boolean) => void;
  creditSilent: (drift: Drift) => Credit;
}

/** Up to here, a look at every element takes about a millisecond. */
const LONG_PAGE_NODES = 1200;
const CATCH_UP_MS = 100;

class Observer {
  readonly document = document;
  readonly mirror: Mirror;
  late = new Diff<Element>();
  listener?: Listener;
  /** Changes that nobody waits for are read only when the mirror is next needed. */
  private readonly unread = new DirtyNodes();
  /** The mirror was read in this very task, so there is nothing for a sweep to find. */
  private isFresh = true;
  /** The first watch since the last full sweep that looked only at the screen. */
  private unsweptBy?: Listener;
  private catchingUp?: ReturnType<typeof setTimeout>;

  private readonly whole = Promise.withResolvers<undefined>();

  constructor(isLazy = false) {
    this.mirror = new Mirror((records) => this.hear(records), isLazy);
    if (!isLazy) this.whole.resolve(undefined);
    queueMicrotask(() => (this.isFresh = false));
  }

  /**
   * Makes the mirror current. Without `sweep`, changes that made no mutation are left for later. With `near`, a page
   * that has lain still is looked at only on screen, where the pointer and the focus may have changed it.
   */
  sync({sweep = !this.isFresh, idle}: {sweep?: boolean | 'near'; idle?: Diff<Element>} = {}) {
    this.applyMutations(idle);
    if (sweep === 'near' && this.mirror.hasLainStill()) this.sweep(true, idle);
    else if (sweep) this.sweepAll(idle);
    learnSecrets(this.mirror.tree);
    return this.mirror.tree;
  }

  /** For a watch. Once an action has changed a long page, its reply need not wait for a look at every element. */
  look(listener: Listener) {
    this.applyMutations();
    if (this.mirror.tree.size > LONG_PAGE_NODES && listener.diffs.effect.changes().length) {
      this.sweep(true);
      this.unsweptBy ??= listener;
      clearTimeout(this.catchingUp);
    } else this.sweepAll();
    learnSecrets(this.mirror.tree);
  }

  /** Resolves when a call has had the whole page read, or the agent has left time for that. */
  untilWholeIsDue() {
    return Promise.race([this.whole.promise, scheduler.postTask(() => undefined, {delay: CATCH_UP_MS})]);
  }

  /** The rest of the page is looked at as soon as the agent leaves time for it. */
  endWatch() {
    this.listener = undefined;
    if (!this.unsweptBy) return;
    this.catchingUp = setTimeout(
      () => running === this && !this.listener && this.unsweptBy && this.sync(),
      CATCH_UP_MS,
    );
  }

  /** Makes the mirror fit to be shown. */
  syncLayout() {
    this.sync();
    if (!this.listener) this.mirror.reflow();
    return this.mirror.tree;
  }

  private applyMutations(idle?: Diff<Element>) {
    this.mirror.drain();
    this.mirror.apply(this.unread, idle);
    this.mirror.tree.finish();
    this.whole.resolve(undefined);
  }

  private sweep(onScreenOnly: boolean, idle?: Diff<Element>) {
    const diffFor = (drift: Drift, isLate: boolean) =>
      this.listener ? this.diffFor(this.listener.creditSilent(drift)) : isLate ? this.late : idle;
    this.mirror.sweep(diffFor, onScreenOnly);
  }

  private sweepAll(idle?: Diff<Element>) {
    const isEarlierWork = !!this.unsweptBy && this.unsweptBy !== this.listener;
    this.unsweptBy = undefined;
    this.sweep(isEarlierWork, idle);
    // What is left lies off screen, where an earlier action may have changed it.
    if (isEarlierWork) this.mirror.sweep(() => this.listener?.diffs.unattributed ?? this.late, false);
  }

  private diffFor(credit: Credit) {
    return credit === 'late' ? this.late : credit === 'churn' ? undefined : this.listener?.diffs[credit];
  }

  private credit(record: MutationRecord, origin: Origin): Credit {
    if (this.listener && (origin === 'own' || (origin === 'unknown' && !isRestless(record)))) return 'effect';
    if (learn(record, origin, !!this.listener)) return 'churn';
    if (origin === 'earlier') return 'late';
    return this.listener ? 'unattributed' : 'churn';
  }

  private hear(records: MutationRecord[]) {
    const origin = askHooks('origin') ?? 'unknown';
    const dirtyNodes = new Map<Credit, DirtyNodes>(this.listener ? [] : [['churn', this.unread]]);
    for (const record of records) {
      const credit = this.credit(record, origin);
      const each = dirtyNodes.get(credit) ?? new DirtyNodes();
      dirtyNodes.set(credit, each);
      const isDrawn = this.mirror.note(record, each);
      this.listener?.hear(record, credit, isDrawn);
    }
    // Reading at once catches a message that is gone a moment later.
    for (const [credit, each] of dirtyNodes) if (each !== this.unread) this.mirror.apply(each, this.diffFor(credit));
  }
}

let running: Observer | undefined;

/** Starts on first use: a document that nobody reads is not observed. */
export function observer(): Observer {
  // A frame's first real document takes over the window of the blank one before it.
  if (running && running.document !== document) stopObserving();
  return (running ??= new Observer());
}

/** The tree for a view. A long page's first view reads only as much as it shows, and the next call reads the rest. */
export function treeToShow() {
  const isLong = !!document.getElementsByTagName('*')[LONG_PAGE_NODES];
  if (running || !isLong) return observer().syncLayout();
  running = new Observer(true);
  learnSecrets(running.mirror.tree);
  return running.mirror.tree;
}

export const runningObserver = () => running;

export function stopObserving() {
  running?.mirror.stop();
  running = undefined;
}
