// Frames, tabs and downloads that are on their way, which no page's own watch sees.
import {task, type Work} from '../../../shared/action/work';
import type {Call} from '../request/call';
import {canRead} from '../consent/reading';
import {ignore} from '../request/deadline';
import type {Frame} from '../tab/frames';
import {signalFor} from '../view/visible-frames';

/** Once a new document shows something, it gets this long to finish drawing. */
export const DRAWING_MS = 1500;

async function isLoading(call: Call, frame: Frame): Promise<boolean> {
  const isRecent = performance.now() - frame.bornAt <= DRAWING_MS;
  if (frame.failed || !isRecent || !canRead(call.agent, call.originOf(frame))) return false;
  const state = await call.page(frame, signalFor(call, frame)).loading().catch(ignore);
  return !!state && (state.readyState !== 'complete' || state.work.some(({kind}) => kind === 'request'));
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
