import {cancel, countTimer, enter, finish, presentCause, start, type Job} from './causes';
import {Map, Math, Number, performance, Reflect} from './natives';
import {wrapMethod, type Callable} from './wrap';

/** A chain of timers this long is a loop. */
const LOOP_HOPS = 5;
let runningCallback: unknown;

function follow(set: string, clears: string[], jobs: Map<unknown, Job>) {
  const isInterval = set === 'setInterval';
  const isTimer = isInterval || set === 'setTimeout';

  wrapMethod(window, set, (proceed, args) => {
    const [callback, delay] = args;
    if (typeof callback !== 'function') return proceed();
    const parent = presentCause();
    const hops = parent.hops + 1;
    const repeats = parent.repeats || isInterval || callback === runningCallback || hops >= LOOP_HOPS;
    const delayMs = isTimer ? Math.max(0, Number(delay) || 0) : 0;
    const label = isTimer ? `a ${Math.round(delayMs)} ms timer` : 'an animation frame';
    const job = start('timer', label, {cause: {action: parent.action, hops, repeats}, delayMs});

    args[0] = function (this: unknown, ...given: unknown[]) {
      if (isInterval) {
        job.dueAt = performance.now() + delayMs;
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
  // Timeouts and intervals share their ids, and either function clears both.
  const timers = new Map<unknown, Job>();
  follow('setTimeout', ['clearTimeout'], timers);
  follow('setInterval', ['clearInterval'], timers);
  follow('requestAnimationFrame', ['cancelAnimationFrame'], new Map());
  follow('requestIdleCallback', ['cancelIdleCallback'], new Map());
}
