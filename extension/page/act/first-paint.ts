import {nextFrame, nextTask} from '../dom';

/** Chrome stops waiting for a first paint with the first frame after 500 ms. */
const HELD_MS = 550;
/** A window that is minimised may never draw one. */
const PATIENCE_MS = 3000;

let waited: Promise<unknown> | undefined;

async function firstPaint() {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const heldUntil = HELD_MS + Math.max(navigation?.responseStart ?? 0, navigation?.domInteractive ?? 0);
  for (let isLast = false; !isLast && !performance.getEntriesByType('paint').length;) {
    isLast = performance.now() > heldUntil;
    await nextFrame().then(nextTask);
  }
}

/** Until a new page has painted, Chrome drops presses and keys, and still reports them as sent. */
export async function untilTakingInput() {
  if (window !== top) return;
  await (waited ??= Promise.race([firstPaint(), scheduler.postTask(() => undefined, {delay: PATIENCE_MS})]));
}
