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

class Observer {
  readonly document = document;
  readonly mirror = new Mirror((records) => this.hear(records));
  late = new Diff<Element>();
  listener?: Listener;
  /** Changes that nobody waits for are read only when the mirror is next needed. */
  private readonly unread = new DirtyNodes();
  /** The mirror was read in this very task, so there is nothing for a sweep to find. */
  private isFresh = true;

  constructor() {
    queueMicrotask(() => (this.isFresh = false));
  }

  /** Makes the mirror current. Without `sweep`, changes that made no mutation are left for later. */
  sync({sweep = !this.isFresh, idle}: {sweep?: boolean | 'near'; idle?: Diff<Element>} = {}) {
    this.mirror.drain();
    this.mirror.apply(this.unread, idle);
    const diffFor = (drift: Drift, isLate: boolean) =>
      this.listener ? this.diffFor(this.listener.creditSilent(drift)) : isLate ? this.late : idle;
    if (sweep) this.mirror.sweep(diffFor, sweep === 'near');
    learnSecrets(this.mirror.tree);
    return this.mirror.tree;
  }

  /** Makes the mirror fit to be shown. */
  syncLayout() {
    this.sync();
    if (!this.listener) this.mirror.reflow();
    return this.mirror.tree;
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

export const runningObserver = () => running;

export function stopObserving() {
  running?.mirror.stop();
  running = undefined;
}
