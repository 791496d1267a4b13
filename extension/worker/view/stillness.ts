// Whether a page has settled: nothing loads, nothing says that it is busy, and its content has stopped changing.
import {Failure} from '../../../shared/request/failure';
import type {Call} from '../request/call';
import {visibleFrames} from './visible-frames';

const QUIET_MS = 500;
/** A request that has been open for longer is taken for a long poll or a stream. */
const LONG_POLL_MS = 10_000;

export class Stillness {
  private content = '';
  private quietSince = performance.now();

  constructor(private readonly call: Call) {}

  /** What keeps the page from having settled, in words. Nothing, once it has. */
  async unrest(): Promise<string | undefined> {
    const sign = await this.signOfWork().catch((error: unknown) => {
      if (error instanceof Failure && error.code === 'STALE_REF') return 'a page is loading';
      throw error;
    });
    if (sign) this.quietSince = performance.now();
    return sign ?? (performance.now() - this.quietSince < QUIET_MS ? 'the page keeps changing or loading' : undefined);
  }

  private async signOfWork(): Promise<string | undefined> {
    const {call} = this;
    const {tab} = call;
    if (tab.frames.destinationOf(tab.main.id) || !(await call.document()).parsed) return 'a page is loading';
    const {scopes} = await visibleFrames(call);
    const pages = scopes.map(({frame}) => call.page(frame));
    const content = (await Promise.all(pages.map((page) => page.revision()))).join();
    const hasChanged = content !== this.content;
    this.content = content;
    if (hasChanged) return 'the page keeps changing';
    if ((await Promise.all(pages.map((page) => page.showsBusy()))).includes(true))
      return 'the page shows that it is busy';

    const now = performance.now();
    const isRunning = tab.requests.all.some(
      ({done, startedAt, type}) => !done && type !== 'Media' && now - startedAt < LONG_POLL_MS,
    );
    return isRunning ? 'a request has not been answered' : undefined;
  }
}
