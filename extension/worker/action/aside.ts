// Frames, tabs and downloads that are on their way, which no page's own watch sees.
import {HOUSEKEEPING_MS, task, type Work} from '../../../shared/action/work';
import type {Call} from '../request/call';
import {canRead} from '../consent/reading';
import {ignore} from '../request/deadline';
import {documentRequest} from '../tab/document-requests';
import type {Frame} from '../tab/frames';
import type {Tab} from '../tab/tab';
import {signalFor} from '../view/visible-frames';

/** Once a new document shows something, it gets this long to finish drawing. */
export const DRAWING_MS = 1500;
/** A page that reloads itself more slowly than this is a dashboard, not a wait. */
const SELF_REFRESH_MS = 5000;

async function isLoading(call: Call, frame: Frame): Promise<boolean> {
  const isRecent = performance.now() - frame.bornAt <= DRAWING_MS;
  if (frame.failed || !isRecent || !canRead(call.agent, call.originOf(frame))) return false;
  const state = await call.page(frame, signalFor(call, frame)).loading().catch(ignore);
  return !!state && (state.readyState !== 'complete' || state.work.some(({kind}) => kind === 'request'));
}

/** A page's `<meta http-equiv=refresh>` or its `Refresh` header, such as `2; url=/done`. */
export function refreshOf(tab: Tab, meta: string | undefined, sinceParsedMs: number): Work[] {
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

export async function workAside(call: Call, newFrames: Frame[], elapsedMs: number): Promise<Work[]> {
  const {frames, happenings} = call.tab;
  const work: Work[] = [];
  if (performance.now() < happenings.awaitedUntil) work.push(task('a new tab or a download'));
  for (const download of happenings.downloads) {
    if ((await download.refresh()).state === 'in_progress') work.push(task(`the download of ${download.name}`));
  }
  for (const id of happenings.tabs) {
    const opened = await chrome.tabs.get(id).catch(ignore);
    if (opened?.status === 'loading' && !opened.url && elapsedMs < DRAWING_MS) work.push(task('a new tab'));
  }
  if ([...frames.byId.keys()].some((id) => frames.destinationOf(id))) work.push(task('a frame'));
  for (const frame of newFrames) if (await isLoading(call, frame)) work.push(task('a frame'));
  return work;
}
