/** Something that an action started and that has not finished. */
export interface Work {
  /**
   * A `chance` seldom bears on the outcome, so it counts only while there is nothing else to tell. A `result` is what
   * may still come over a socket, and counts until the page shows something.
   */
  kind: 'request' | 'task' | 'timer' | 'animation' | 'chance' | 'result' | 'navigation';
  label: string;
  /** A timer's whole delay, or an animation's whole length. */
  delayMs: number;
  dueInMs: number;
  /** An interval, or a timer or frame that keeps asking for another. */
  repeats: boolean;
  /** It may never end, and has been waited for long enough. */
  isOverdue?: boolean;
}

export const task = (label: string): Work => ({kind: 'task', label, delayMs: 0, dueInMs: 0, repeats: false});

export interface Progress {
  /** Something has visibly changed, or a write has gone out. */
  changed: boolean;
  /** The watch is for a new document, whose clocks and tickers are not waited for. */
  loading?: boolean;
  /** The new document shows next to nothing yet. */
  isBare?: boolean;
  /** The action has changed no line, or the new document is blank. */
  showsNothing?: boolean;
  /** How long it is since the action last changed the page. */
  quietMs?: number;
  elapsedMs: number;
  remainingMs: number;
}

export const LONG_MS = 1000;
const TWO_FRAMES_MS = 35;
/** Beyond this a timer is housekeeping, such as a session's expiry. */
export const HOUSEKEEPING_MS = 30_000;

/** Whether the action's outcome may still depend on this work. */
export function isPending({kind, delayMs, repeats}: Work, progress: Progress): boolean {
  const {changed, loading, isBare = false, showsNothing = false} = progress;
  if (kind === 'result') return showsNothing;
  if (kind === 'chance') return !changed || isBare;
  if (kind === 'request' || kind === 'task' || kind === 'navigation') return true;
  if (repeats || (loading && kind === 'animation')) return false;
  return changed ? delayMs < LONG_MS : delayMs <= HOUSEKEEPING_MS;
}

/** A scripted animation ends soon. A stopwatch or a poll never does, and only time tells them apart. */
function mayEndSoon({delayMs, dueInMs}: Work, {changed, loading, elapsedMs, quietMs = 0}: Progress): boolean {
  const onlyPolls = changed && quietMs > delayMs + TWO_FRAMES_MS;
  return !loading && !onlyPolls && elapsedMs + dueInMs < LONG_MS;
}

/** Whether the watch should go on for this work. */
export function holdsWatch(work: Work, progress: Progress): boolean {
  if (work.isOverdue || work.dueInMs > progress.remainingMs) return false;
  return work.repeats ? mayEndSoon(work, progress) : isPending(work, progress);
}
