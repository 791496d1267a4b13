// What an action's record says of the documents that came with it: a new page, and frames that loaded.
import type {Arrival} from '../../../shared/action/record';
import {judge} from '../../../shared/action/verdict';
import {Failure} from '../../../shared/request/failure';
import {clip} from '../../../shared/text';
import {addressFor, canRead} from '../consent/reading';
import type {Call} from '../request/call';
import {ignore} from '../request/deadline';
import type {Frame} from '../tab/frames';
import type {Tab} from '../tab/tab';
import {viewAfterNavigation} from '../view/arrival';
import {printNewFrame} from '../view/changes';
import {signalFor, visibleFrames} from '../view/visible-frames';
import type {Gathered} from './gathered';
import type {Watch} from './watch';

/** The dialogs that a new page opened before it could be shown. */
export const arrivalDialogs = new WeakSet<object>();
/** The marked text on the tab's last page that was no refusal. A site may show one warning on every page. */
const standing = new WeakMap<Tab, Promise<string[]>>();

export function forgetStanding(tab: Tab, refusal: string[]) {
  const texts = standing.get(tab);
  if (texts)
    standing.set(
      tab,
      texts.then((all) => all.filter((text) => !refusal.includes(text))),
    );
}

async function gatherMessages(call: Call, frame: Frame, {record}: Gathered) {
  const [found, before = []] = await Promise.all([
    call.page(frame, signalFor(call, frame)).messages().catch(ignore),
    standing.get(call.tab),
  ]);
  if (!found) return [];
  const list = found.messages.list.map((message) => ({...message, isStanding: before.includes(message.text)}));
  record.messages.push({...found.messages, list});
  record.invalidFields.push(...found.invalidFields);
  return list.map(({text}) => text);
}

/** A frame's error page is the app's answer, since the page around it stays as it was. */
function noteErrorPage({tab}: Call, frame: Frame, {record}: Gathered, words?: string) {
  const {status = 0, error} = tab.requests.ofDocument(frame.loaderId) ?? {};
  if (error === 'blocked' || (!frame.failed && status < 400)) return;
  record.errorPages.push(
    `a frame went to an error page (${status || (error ?? 'no answer')})${words ? `: ${words}` : ''}`,
  );
}

function describeArrival({tab}: Call, watch: Watch, frame: Frame): Arrival {
  const {status, error} = tab.requests.ofDocument(frame.loaderId) ?? {};
  const steps = tab.requests.all.filter(({requestId}) => requestId === frame.loaderId);
  const [before, now] = [URL.parse(watch.startUrl), URL.parse(frame.url)];
  return {
    ...{status, error, failed: frame.failed, isMovingOn: watch.isMovingOn},
    isSamePath: before?.pathname === now?.pathname,
    wasRedirected: steps.length > 1,
    hasQuery: !!now?.search,
  };
}

export async function gatherArrival(call: Call, watch: Watch, frame: Frame, gathered: Gathered) {
  const {record, report} = gathered;
  const {agent, tab} = call;
  const arrival = (record.arrival = describeArrival(call, watch, frame));
  // A redirect may have led to a site that the agent has no access to.
  if (!frame.failed) {
    await call.document().catch((error: unknown) => {
      const {verdict, reason} = judge(record);
      throw Failure.from(error).withEvidence({verdict, reason, url: addressFor(agent, tab, frame)});
    });
  }
  Object.assign(report, {url: clip(addressFor(agent, tab, frame), 2000), status: arrival.status});
  if (frame.parentId) noteErrorPage(call, frame, gathered);
  if (frame.failed) return;

  const isWebPage = call.originOf(frame).startsWith('http');
  // This reads the page whole, so the view that follows has nothing to leave for later.
  const texts = isWebPage && !record.onlyLooks ? await gatherMessages(call, frame, gathered) : undefined;
  const loading = watch.pending.length ? [`what is still loading: ${watch.pending.join(', ')}`] : [];
  if (!('view' in call.args) || call.args.view !== false) {
    report.view = await viewAfterNavigation(call, loading).catch((failure: unknown) => {
      // The document has changed whether or not the new one can be read.
      if (watch.survives(failure) || !call.signal.aborted) watch.lost = undefined;
      arrival.isUnread = true;
      return undefined;
    });
  }
  if (arrival.isUnread || !isWebPage) return;

  const page = call.page(frame, AbortSignal.timeout(5000));
  void page.loaded().catch(ignore);
  // Nothing can refuse a plain visit, so its reply need not wait for the page's messages.
  if (!frame.parentId) standing.set(tab, texts ? Promise.resolve(texts) : page.messagesLater().catch(() => []));
}

export function noteUnreadArrival({agent, tab}: Call, {record, report}: Gathered) {
  record.arrival = {};
  report.url = clip(addressFor(agent, tab, tab.main), 2000);
  if (tab.dialog) arrivalDialogs.add(tab.dialog);
}

/** An advert that fails to load is not the action's failure. A frame that it sent somewhere, or the app's own, is. */
function isAppFrame(call: Call, watch: Watch, frame: Frame): boolean {
  const isOwnSite = call.originOf(frame) === call.originOf(call.tab.main);
  return frame.byGesture || isOwnSite || watch.frames.some(({id}) => id === frame.id);
}

/** A frame that came with the action, or went somewhere because of it, has lines that no diff has seen. */
export async function gatherFrames(call: Call, watch: Watch, gathered: Gathered) {
  const {record, report} = gathered;
  const hasNewFrameLine = report.changes.some((line) => /^\+ +(@e\d+ )?frame\b/.test(line));
  if (call.tab.frames.byId.size < 2 || (!watch.newFrames.length && !hasNewFrameLine)) return;
  const hasEffects = record.signs.length > 0 || !!gathered.hasReachedIntoFrame;
  const wasAsked = (frame: Frame) => hasEffects || frame.byGesture;

  const {scopes} = await visibleFrames(call);
  for (const scope of scopes.filter(({frame}) => !watch.frames.includes(frame))) {
    const {frame} = scope;
    const lines = await printNewFrame(call, scope);
    (wasAsked(frame) ? report.changes : report.unattributed).push(...lines);
    if (!wasAsked(frame)) {
      record.churn = true;
      continue;
    }
    record.signs.push('tree_delta');
    if (!isAppFrame(call, watch, frame) || !watch.newFrames.includes(frame)) continue;
    noteErrorPage(call, frame, gathered, /"(.{1,200})"/.exec(lines[0] ?? '')?.[1]);
    await gatherMessages(call, frame, gathered);
  }
  const failed = watch.newFrames.filter((frame) => frame.failed && canRead(call.agent, call.originOf(frame)));
  for (const frame of failed)
    if (wasAsked(frame) && isAppFrame(call, watch, frame)) noteErrorPage(call, frame, gathered);
}
