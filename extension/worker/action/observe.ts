// Gathers what the watch saw into the record for the judge, and the details for the report.
import {Failure} from '../../../shared/request/failure';
import type {Condition} from '../../../shared/commands/condition';
import type {Report, TabSummary} from '../../../shared/action/report';
import {judge} from '../../../shared/action/verdict';
import {clip, quote} from '../../../shared/text';
import type {ActionRecord, Arrival} from '../../../shared/action/record';
import type {Call} from '../request/call';
import {addressFor, canRead, recordRead} from '../consent/reading';
import {ignore} from '../request/deadline';
import {promptSince} from '../tab/prompts';
import {viewAfterNavigation} from '../view/arrival';
import {givenBudget, printChanges, printNewFrame, withinBudget} from '../view/changes';
import type {Located} from '../view/locate';
import {reshow} from '../view/refs';
import type {Frame} from '../tab/frames';
import {noHappenings} from '../tab/tab';
import {visibleFrames} from '../view/visible-frames';
import type {Action} from './action';
import type {Blocked} from './aiming';
import {leaveUnfinished} from './late';
import type {Watch} from './watch';

export interface Gathered {
  record: ActionRecord & {blindSpots: string[]};
  report: Partial<Report> & {changes: string[]; unattributed: string[]; late: string[]};
  /** What a field was given, and what it holds. */
  values?: {expected: string; actual: string};
  /** What `expect` asked for, and what was there. */
  condition?: {expected: Condition; actual: string};
  /** What changed as the pointer arrived, before the input. */
  meanwhile?: string[];
  blocked?: Blocked;
  isAddressRestless?: boolean;
}

export async function summariseTab({agent}: Call, id: number): Promise<TabSummary | undefined> {
  const tab = await chrome.tabs.get(id).catch(ignore);
  if (!tab) return undefined;
  const url = tab.url || (tab.pendingUrl ?? 'about:blank');
  const origin = URL.parse(url)?.origin ?? '';
  if (url !== 'about:blank' && !canRead(agent, origin)) return {id, url: origin};
  recordRead(agent, origin);
  const mask = agent.tabs.get(id)?.mask ?? String;
  return {id, url: clip(mask(url), 500), title: tab.title ? clip(mask(tab.title), 100) : undefined};
}

async function gatherArrival(call: Call, watch: Watch, frame: Frame, {record, report}: Gathered) {
  const {status, error} = call.tab.requests.ofDocument(frame.loaderId) ?? {};
  const arrival: Arrival = {status, error, failed: frame.failed};
  record.arrival = arrival;
  // A redirect may have led to a site that the agent has no access to.
  if (!frame.failed) {
    await call.document().catch((error: unknown) => {
      const {verdict, reason} = judge(record);
      throw Failure.from(error).withEvidence({verdict, reason, url: addressFor(call.agent, call.tab, frame)});
    });
  }
  Object.assign(report, {url: clip(addressFor(call.agent, call.tab, frame), 2000), status});
  if (frame.failed) return;

  const loading = watch.pending.length ? [`what is still loading: ${watch.pending.join(', ')}`] : [];
  const wantsView = !('view' in call.args) || call.args.view !== false;
  if (wantsView)
    report.view = await viewAfterNavigation(call, loading).catch((failure: unknown) => {
      // The document has changed whether or not the new one can be read.
      if (watch.survives(failure) || !call.signal.aborted) watch.lost = undefined;
      arrival.isUnread = true;
      return undefined;
    });
  if (!arrival.isUnread && call.originOf(frame).startsWith('http'))
    void call.page(frame, AbortSignal.timeout(5000)).loaded().catch(ignore);
}

/** The dialogs that a new page opened before it could be shown. */
export const arrivalDialogs = new WeakSet<object>();

function noteUnreadArrival({agent, tab}: Call, {record, report}: Gathered) {
  record.arrival = {};
  report.url = clip(addressFor(agent, tab, tab.main), 2000);
  if (tab.dialog) arrivalDialogs.add(tab.dialog);
}

async function gatherPages(action: Action, watch: Watch, gathered: Gathered) {
  const {call} = action;
  const {record, report} = gathered;
  const findings = await watch.inEachFrame(async (frame, page) => {
    const found = await page.finish(givenBudget(call));
    watch.traffic.close(frame, found.attribution);
    return {frame, ...found};
  });
  watch.finished = true;
  for (const {frame, ...found} of findings) {
    for (const shown of found.reshown) reshow(frame, shown);
    report.changes.push(...found.notes, ...printChanges(call, frame, found.changes));
    report.unattributed.push(...printChanges(call, frame, found.unattributed));
    report.late.push(...printChanges(call, frame, found.late));
    record.signs.push(...found.signs);
    record.churn ||= found.churn;
    record.delivered ||= found.delivered;
    if (!frame.parentId) gathered.isAddressRestless = found.isAddressRestless;
    record.blindSpots.push(...found.blindSpots);
    if (found.blocker) gathered.blocked = {blocked: 'covered', blocker: found.blocker, passing: false, frame};
  }
  // Once some of the text is in, what became of the rest is for the read-back to say.
  if (record.delivered) gathered.blocked = undefined;
  const rewritten = findings.find((each) => each.rewritten)?.rewritten;
  if (rewritten) {
    const {expected, actual, ...facts} = rewritten;
    record.rewritten = facts;
    gathered.values = {expected, actual};
  }
  const readback = findings.find((each) => each.readback)?.readback;
  if (!readback) return;
  const {expected, actual, ...facts} = readback;
  record.readback = facts;
  gathered.values ??= {expected, actual};
}

/** A frame that came with the action, or went somewhere because of it, has lines that no diff has seen. */
async function gatherFrames(call: Call, watch: Watch, {record, report}: Gathered) {
  const hasFrames = call.tab.frames.byId.size > 1;
  if (!hasFrames || (!watch.newFrames.length && !report.changes.some((line) => /^\+ (@e\d+ )?frame\b/.test(line))))
    return;
  const {scopes} = await visibleFrames(call);
  for (const scope of scopes.filter(({frame}) => !watch.frames.includes(frame))) {
    const isAsked = record.signs.length > 0 || scope.frame.byGesture;
    const lines = isAsked ? report.changes : report.unattributed;
    lines.push(...(await printNewFrame(call, scope)));
    if (isAsked) record.signs.push('tree_delta');
    else record.churn = true;
  }
}

async function gatherAside(call: Call, watch: Watch, {record, report}: Gathered) {
  const {tab} = call;
  const {tabs, downloads, fileChooser} = tab.happenings;
  tab.happenings = noHappenings();
  const opened = (await Promise.all(tabs.map((id) => summariseTab(call, id)))).filter((each) => !!each);
  const [download] = downloads;
  // A tab that was opened only for a download closes again by itself.
  const newTab = opened.find(({url}) => url !== download?.summary.url);
  report.tab ??= newTab;
  report.download = download?.summary;
  for (const {id, url} of opened.slice(1)) report.changes.push(`tab ${id} opened: ${quote(url)}`);
  for (const {summary, name} of downloads.slice(1))
    report.changes.push(`download ${summary.state}: ${quote(summary.path ?? name)}`);
  if (newTab) record.signs.push('tab_opened');
  record.downloads = downloads.map(({summary}) => summary.state);
  if (fileChooser && call.command !== 'upload') {
    record.signs.push('tree_delta');
    report.changes.push('+ a file chooser, which was closed again: use upload');
  }
  leaveUnfinished(
    tab,
    watch.traffic.unfinished,
    downloads.filter(({summary}) => summary.state === 'in_progress'),
  );
}

/** When a popup closes itself, the tab that opened it becomes the current one. */
async function gatherOpener(call: Call, {record, report}: Gathered) {
  const {current = 0, tabs} = call.agent;
  const opener =
    call.tab.state === 'closed' && tabs.get(current)?.state === 'open' && (await summariseTab(call, current));
  if (!opener) return;
  record.isBackAtOpener = true;
  report.tab = {...opener, current: true};
}

export async function gather(action: Action, watch: Watch, element?: Located): Promise<Gathered> {
  const {call, contribution} = action;
  const {tab} = call;
  const gathered: Gathered = {
    record: {
      sent: call.sent,
      ...contribution.seen,
      signs: [...(contribution.seen?.signs ?? [])],
      blindSpots: watch.blindSpots,
      keysCutShort: action.input.wasCutShort,
    },
    report: {...contribution.report, changes: [...(contribution.report?.changes ?? [])], unattributed: [], late: []},
  };
  const {record, report} = gathered;
  const isReadable = () =>
    !tab.obstacle() && !watch.lost && !call.signal.aborted && !tab.frames.destinationOf(tab.main.id);

  try {
    if (isReadable() && !watch.isReplaced) await gatherPages(action, watch, gathered);
  } catch (error) {
    if (watch.survives(error)) await watch.settle();
  }
  const successor = watch.isReplaced
    ? tab.main
    : element && !element.frame.alive
      ? tab.frames.byId.get(element.frame.id)
      : undefined;
  if (successor && isReadable() && (!successor.parentId || canRead(call.agent, call.originOf(successor))))
    await gatherArrival(call, watch, successor, gathered);
  else if (successor && !successor.parentId && !isReadable()) noteUnreadArrival(call, gathered);
  else if (isReadable()) await gatherFrames(call, watch, gathered).catch(ignore);
  await gatherAside(call, watch, gathered);

  record.errors = watch.isReplaced ? [] : watch.traffic.errors();
  if (!watch.isReplaced && tab.main.url !== watch.startUrl) {
    if (gathered.isAddressRestless) record.churn = true;
    else record.signs.push('url_changed');
    report.url = clip(addressFor(call.agent, tab, tab.main), 2000);
  }
  if (tab.dialog) {
    const {origin, ...dialog} = tab.dialog;
    report.dialog = canRead(call.agent, origin) ? dialog : {type: dialog.type, message: ''};
  }
  record.requests = watch.traffic.requests.map((request) => ({
    ...watch.traffic.recorded(request),
    beforeArrival: successor && request.startedAt < successor.bornAt,
  }));
  record.dialogOpen = !!tab.dialog;
  record.lost ??= tab.state === 'closed' ? 'tab_closed' : tab.state === 'open' ? watch.lost : 'read_failed';
  record.pending = tab.dialog ? [] : watch.pending;
  record.prompt = await promptSince(tab, watch.bornAt);
  await gatherOpener(call, gathered);
  report.changes = withinBudget(call, report.changes);
  return gathered;
}
