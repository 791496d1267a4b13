import {Failure} from '../../../shared/request/failure';

/** One clock and one signal for the whole of a call. */
export class Deadline {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private endsAt = Infinity;
  private timer?: ReturnType<typeof setTimeout>;

  /** The clock starts with `start`, so that time spent in a queue is not counted. */
  constructor(
    readonly totalMs: number,
    cancelled: AbortSignal,
  ) {
    if (cancelled.aborted) this.controller.abort(cancelled.reason);
    cancelled.addEventListener('abort', () => this.controller.abort(cancelled.reason), {signal: this.signal});
  }

  get remainingMs() {
    return Math.max(0, this.endsAt - performance.now());
  }

  /** What is left for waiting, with a little kept back to read the page and answer. */
  get spareMs() {
    return Math.max(0, this.remainingMs - Math.min(250, this.totalMs / 10));
  }

  start(ms = this.totalMs) {
    clearTimeout(this.timer);
    this.endsAt = performance.now() + ms;
    const timedOut = () => new Failure('TIMEOUT', `the page did not answer within ${this.totalMs} ms`);
    this.timer = setTimeout(() => this.controller.abort(timedOut()), ms);
  }

  /** Stops the clock while the user is being asked. */
  async pausedFor<Result>(work: Promise<Result>): Promise<Result> {
    const left = this.remainingMs;
    clearTimeout(this.timer);
    try {
      return await work;
    } finally {
      this.start(left);
    }
  }

  abort(reason: Failure) {
    clearTimeout(this.timer);
    this.controller.abort(reason);
  }

  end() {
    this.abort(new Failure('ABORTED', 'the call is over'));
  }
}

/** Gives up on a promise, which itself goes on, when the signal aborts. */
export function abortable<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export const sleep = (ms: number, signal: AbortSignal) =>
  abortable(new Promise((done) => setTimeout(done, ms)), signal);

export const ignore = () => undefined;
