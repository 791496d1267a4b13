/** Something that an action started and that has not finished. */
export interface Work {
  /** A `chance` seldom bears on the outcome, so it counts only while there is nothing else to show. */
  kind: 'request' | 'task' | 'timer' | 'animation' | 'chance';
  label: string;
  /** A timer's whole delay, or an animation's whole length. */
  delayMs: number;
  dueInMs: number;
  /** An interval, or a timer or frame that keeps asking for another. */
  repeats: boolean;
}

export const task = (label: string): Work => ({kind: 'task', label, delayMs: 0, dueInMs: 0, repeats: false});

export interface Progress {
  /** Something has visibly changed. */
  changed: boolean;
  /** The watch is for a new document, whose clocks and tickers are not waited for. */
  loading?: boolean;
  /** The new document shows next to nothing yet. */
  isBare?: boolean;
  elapsedMs: number;
  remainingMs: number;
}

const LONG_MS = 1000;
/** Beyond this a timer is housekeeping, such as a session's expiry. */
const HOUSEKEEPING_MS = 30_000;

/** Whether the action's outcome may still depend on this work. */
export function isPending({kind, delayMs, repeats}: Work, {changed, loading, isBare = false}: Progress): boolean {
  if (kind === 'chance') return !changed || isBare;
  if (kind === 'request' || kind === 'task') return true;
  if (loading && (repeats || kind === 'animation')) return false;
  if (changed) return delayMs < LONG_MS && !repeats;
  return delayMs <= HOUSEKEEPING_MS;
}

/** Whether the watch should go on for this work. */
export function holdsWatch(work: Work, progress: Progress): boolean {
  if (work.dueInMs > progress.remainingMs) return false;
  // A scripted animation ends soon; a stopwatch never does, and only time tells them apart.
  const mayEndSoon = work.repeats && !progress.loading && progress.elapsedMs + work.dueInMs < LONG_MS;
  return mayEndSoon || isPending(work, progress);
}
