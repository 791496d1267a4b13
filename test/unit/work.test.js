import {holdsWatch, isPending} from '../../shared/action/work';

describe('what holds the watch', () => {
  const timer = (delayMs, more) => ({kind: 'timer', delayMs, dueInMs: delayMs, repeats: false, ...more});
  const progress = (changed, elapsedMs = 0) => ({changed, elapsedMs, remainingMs: 5000 - elapsedMs});

  test.each([
    ['a request', {kind: 'request', delayMs: 0, dueInMs: 0}, progress(true), true, true],
    ['a short timer, after a change', timer(300), progress(true), true, true],
    ["a toast's removal", timer(3000), progress(true), false, false],
    ['a long timer, before any change', timer(3000), progress(false), true, true],
    ['a timer past the end of the watch', timer(8000), progress(false), false, true],
    ["a session's expiry", timer(900_000), progress(false), false, false],
    ['a scripted animation', timer(16, {repeats: true}), progress(true, 200), true, false],
    ['a stopwatch', timer(16, {repeats: true}), progress(true, 1200), false, false],
  ])('%s', (_, work, now, holds, pending) => {
    expect([holdsWatch(work, now), isPending(work, now)]).toEqual([holds, pending]);
  });
});
