import {HOUSEKEEPING_MS, LONG_MS} from '../../../shared/action/work';
import {cancel, countTimer, enter, finish, isActing, isOwn, presentCause, start, type Cause, type Job} from './causes';
import {Map, Math, Number, performance, Reflect, sourceOf} from './natives';
import {wrapMethod, type Callable} from './wrap';

/** A chain of timers this long is a loop. A shorter one will do if its code is the same each time. */
const LOOP_HOPS = {any: 5, alike: 3};
const SAVES =
  /['"`](POST|PUT|PATCH|DELETE)['"`]|\.(submit|requestSubmit|post|put|patch)\(|\b(auto)?save\w*\(|Save\w*\(/;
const LEAVES = /location(\.href)?\s*=[^=]|location\.(assign|replace|reload)\(/;
// Timeouts and intervals share their ids, and either function clears both.
const timers = new Map<unknown, Job>();
/** Timers that were set before the hooks came cannot be listed. */
const missedTheStart = document.readyState !== 'loading';
let runningCallback: unknown;

function causeFor(callback: unknown, delayMs: number, isInterval: boolean, isTimer: boolean): Cause {
  const parent = presentCause();
  const hops = parent.hops + 1;
  const source = isTimer && isOwn(parent) && !parent.repeats ? sourceOf(callback) : undefined;
  const isLong = hops >= (source && source === parent.source ? LOOP_HOPS.alike : LOOP_HOPS.any);
  const isKeepAlive = !!parent.viaSocket && delayMs >= LONG_MS;
  const repeats = parent.repeats || isInterval || callback === runningCallback || isLong || isKeepAlive;
  return {...parent, hops, repeats, source};
}

/** Most long timers only take a toast away. One whose code saves or leaves the page is part of the outcome. */
function kindOf(cause: Cause, delayMs: number): Job['kind'] {
  const {source = '', repeats, hops} = cause;
  if (repeats || delayMs < LONG_MS || delayMs > HOUSEKEEPING_MS) return 'timer';
  if (LEAVES.test(source)) return 'navigation';
  return isActing(cause) && hops <= 2 && SAVES.test(source) ? 'task' : 'timer';
}

export function longestLoopMs(): number {
  if (missedTheStart) return LONG_MS;
  const periods = [...timers.values()].filter(({cause, delayMs}) => !isOwn(cause) && delayMs <= LONG_MS);
  return periods.reduce((longest, {delayMs}) => Math.max(longest, delayMs), 0);
}

function follow(set: string, clears: string[], jobs: Map<unknown, Job>) {
  const isInterval = set === 'setInterval';
  const isTimer = isInterval || set === 'setTimeout';

  wrapMethod(window, set, (proceed, args) => {
    const [callback, delay] = args;
    if (typeof callback !== 'function') return proceed();
    const delayMs = isTimer ? Math.max(0, Number(delay) || 0) : 0;
    const cause = causeFor(callback, delayMs, isInterval, isTimer);
    const label = isTimer ? `a ${Math.round(delayMs)} ms timer` : 'an animation frame';
    const job = start(kindOf(cause, delayMs), label, {cause, delayMs});
    // An interval's first turn is waited for like any timer.
    job.repeats = isInterval ? presentCause().repeats : cause.repeats;

    args[0] = function (this: unknown, ...given: unknown[]) {
      if (isInterval) {
        job.dueAt = performance.now() + delayMs;
        job.repeats = true;
        enter(job.cause);
      } else {
        jobs.delete(id);
        finish(job);
      }
      runningCallback = callback;
      try {
        return Reflect.apply(callback as Callable, this, given);
      } finally {
        runningCallback = undefined;
      }
    };
    const id = proceed();
    jobs.set(id, job);
    if (isTimer) countTimer();
    return id;
  });

  for (const clear of clears) {
    wrapMethod(window, clear, (proceed, [id]) => {
      cancel(jobs.get(id));
      jobs.delete(id);
      return proceed();
    });
  }
}

export function followTimers() {
  follow('setTimeout', ['clearTimeout'], timers);
  follow('setInterval', ['clearInterval'], timers);
  follow('requestAnimationFrame', ['cancelAnimationFrame'], new Map());
  follow('requestIdleCallback', ['cancelIdleCallback'], new Map());
}
