// Follows a new document until it has drawn what it is going to show.
import {HOUSEKEEPING_MS, task, type Work} from '../../../shared/action/work';
import {WATCH_MS} from '../../../shared/limits';
import {canRead} from '../consent/reading';
import type {Call} from '../request/call';
import {documentRequest} from '../tab/document-requests';
import type {Tab} from '../tab/tab';
import {injectAhead} from '../tab/world';
import {DRAWING_MS} from './aside';
import type {Traffic} from './traffic';

/** A page that reloads itself more slowly than this is a dashboard, not a wait. */
const SELF_REFRESH_MS = 5000;
const REST = task('the rest of the page');

/** A page's `<meta http-equiv=refresh>` or its `Refresh` header, such as `2; url=/done`. */
function refreshOf(tab: Tab, meta: string | undefined, sinceParsedMs: number): Work[] {
  const headers = Object.entries(documentRequest(tab)?.responseHeaders ?? {});
  const refresh = meta ?? headers.find(([name]) => name.toLowerCase() === 'refresh')?.[1];
  const [, seconds, address] = /^\s*(\d+)[\d.]*\s*(?:[;,]?\s*(?:url\s*=\s*)?(\S+))?/i.exec(refresh ?? '') ?? [];
  const delayMs = Number(seconds) * 1000;
  if (!seconds || delayMs > (address ? HOUSEKEEPING_MS : SELF_REFRESH_MS)) return [];
  // One that leads to a download leaves the page in place, and one with no address may go on for ever.
  if (sinceParsedMs > delayMs + DRAWING_MS) return [];
  const timing = {delayMs, dueInMs: Math.max(0, delayMs - sinceParsedMs), isOverdue: !address};
  return [{...task(`the page refreshes in ${seconds} s`), kind: 'navigation', ...timing}];
}

export class PageLoad {
  hasContent = false;
  isBlank = false;
  private parsedAt?: number;

  constructor(
    private readonly call: Call,
    private readonly traffic: Traffic,
  ) {}

  get remainingMs(): number {
    if (this.parsedAt === undefined) return this.call.tab.main.bornAt + 2 * WATCH_MS - performance.now();
    return this.parsedAt + (this.hasContent ? DRAWING_MS : WATCH_MS) - performance.now();
  }

  async work(): Promise<Work[]> {
    const {agent, tab, originOf, page} = this.call;
    const frame = tab.main;
    // The first new document may have made way for another.
    if (!frame.parsed || (this.parsedAt ?? 0) < frame.bornAt) this.parsedAt = undefined;
    if (frame.failed || !originOf(frame).startsWith('http') || !canRead(agent, originOf(frame))) return [];
    if (!frame.parsed) {
      injectAhead(tab, frame);
      return [REST];
    }
    const parsedAt = (this.parsedAt ??= performance.now());
    const {readyState, hasContent, isBlank, refresh, work} = await page(frame).loading();
    this.hasContent = hasContent;
    this.isBlank = isBlank;
    const refreshing = refreshOf(tab, refresh, performance.now() - parsedAt);
    return [...this.traffic.work(work), ...refreshing, ...(readyState === 'complete' ? [] : [REST])];
  }
}
