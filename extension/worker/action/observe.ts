// Gathers what the watch saw into the record for the judge, and the details for the report.
import type {TabSummary} from '../../../shared/action/report';
import {clip, quote} from '../../../shared/text';
import {addressFor, canRead, recordRead} from '../consent/reading';
import type {Call} from '../request/call';
import {ignore} from '../request/deadline';
import {promptSince, unknownPrompt} from '../tab/prompts';
import {noHappenings} from '../tab/tab';
import {givenBudget, printChanges, withinBudget} from '../view/changes';
import type {Located} from '../view/locate';
import {reshow} from '../view/refs';
import type {Action} from './action';
import {fromHandler, type Gathered} from './gathered';
import {gatherArrival, gatherFrames, noteUnreadArrival} from './new-documents';
import type {Watch} from './watch';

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

async function gatherPages(call: Call, watch: Watch, gathered: Gathered) {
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
    record.messages.push(found.messages);
    record.invalidFields.push(...found.invalidFields);
    watch.hasWorkLeft ||= found.hasWorkLeft;
    gathered.hasReachedIntoFrame ||= found.hasReachedIntoFrame;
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

async function gatherAside(call: Call, watch: Watch, gathered: Gathered) {
  const {record, report} = gathered;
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
  gathered.leftOver = {
    numbers: watch.numbers,
    requests: watch.traffic.unfinished,
    downloads: downloads.filter(({summary}) => summary.state === 'in_progress'),
    hasWorkLeft: watch.hasWorkLeft,
  };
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
  const {call} = action;
  const {tab} = call;
  const gathered = fromHandler(action);
  const {record, report} = gathered;
  const {value} = call.args as {value?: string | string[]};
  record.ownWords = [value, element?.name, element?.value].flat().filter((words) => words !== undefined);
  const isReadable = () =>
    !tab.obstacle() && !watch.lost && !call.signal.aborted && !tab.frames.destinationOf(tab.main.id);

  try {
    if (isReadable() && !watch.isReplaced) await gatherPages(call, watch, gathered);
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
  record.requests = await watch.traffic.record(successor);
  record.blindSpots.push(...watch.blindSpots, ...watch.timerSpots);
  record.dialogOpen = !!tab.dialog;
  record.lost ??= tab.state === 'closed' ? 'tab_closed' : tab.state === 'open' ? watch.lost : 'read_failed';
  record.pending = tab.dialog ? [] : watch.pending;
  record.prompt = await promptSince(tab, watch.bornAt);
  // A prompt that opened while no agent held the tab shows only by swallowing input.
  const isLost = !record.delivered && !record.signs.length && !record.arrival && !record.lost && !record.tool;
  if (isLost) record.prompt ??= await unknownPrompt(tab, call.signal);
  await gatherOpener(call, gathered);
  report.changes = withinBudget(call, report.changes);
  return gathered;
}
