// Follows actions past their replies. One that then fails is amended in the ledger, and the agent's next reply says so.
import type {ActionRecord, Messages} from '../../../shared/action/record';
import {finishedWrites, hasFailed, isWrite, notableRequests} from '../../../shared/action/requests';
import {judge} from '../../../shared/action/verdict';
import {HOUSEKEEPING_MS} from '../../../shared/action/work';
import {maskDeep} from '../../../shared/secrets';
import {clip, quote} from '../../../shared/text';
import {canRead} from '../consent/reading';
import {amendAction} from '../record/timeline';
import type {Agent} from '../request/agents';
import {ignore} from '../request/deadline';
import type {Download} from '../tab/downloads';
import type {Frame} from '../tab/frames';
import {pageOf} from '../tab/page';
import type {LoggedRequest} from '../tab/requests';
import type {Tab} from '../tab/tab';
import type {Viewer} from '../view/changes';
import {recordRequest} from './recorded-request';

export interface PastAction {
  /** Its id in the ledger. */
  id: string;
  /** Such as `click button "Save"`. */
  words: string;
  /** The number that each document's hooks gave it. */
  numbers: Map<Frame, number>;
  /** Those that had not ended at its reply, and those that it has made since. */
  requests: LoggedRequest[];
  downloads: Download[];
  hasWritten: boolean;
  /** It left timers or other work behind, which may yet show a message. */
  hasWorkLeft: boolean;
}

interface Followed extends PastAction {
  endedAt: number;
  errors: string[];
}

interface TabState {
  /** Oldest first. */
  actions: Followed[];
  /** Something has gone wrong since the last look. */
  isDue: boolean;
  timer?: ReturnType<typeof setTimeout>;
  /** The messages and the addresses that the agent has been warned of. */
  told: Set<string>;
}

const FOLLOWED_ACTIONS = 20;
/** Time for the page to try a failed write again, and to show its message. */
const RETRY_MS = 250;
const ASKING_MS = 500;
const states = new WeakMap<Tab, TabState>();
const untold = new WeakMap<Agent, string[]>();
/** What a late failure has told, so that it is not told again. */
export const alreadyTold = new WeakSet<LoggedRequest | Download>();

export const hasLateFailures = (agent: Agent) => !!untold.get(agent)?.length;

export function takeLateFailures(agent: Agent): string[] {
  return untold.get(agent)?.splice(0) ?? [];
}

function warn({agent, tab}: Viewer, line: string) {
  untold.set(agent, [...(untold.get(agent) ?? []), tab.mask(line)].slice(-FOLLOWED_ACTIONS));
}

export function followPastReply({agent, tab}: Viewer, action: PastAction, refusal: string[] = []) {
  const state = states.get(tab) ?? {actions: [], isDue: false, told: new Set()};
  states.set(tab, state);
  state.actions = [...state.actions, {...action, endedAt: performance.now(), errors: []}].slice(-FOLLOWED_ACTIONS);
  for (const text of refusal) state.told.add(text);
  tab.onTrouble = () => {
    state.isDue = true;
    const look = () => {
      state.timer = undefined;
      if (agent.tabs.get(tab.id) === tab) tab.enqueue(() => findLateFailures({agent, tab})).catch(ignore);
    };
    state.timer ??= setTimeout(look, RETRY_MS);
  };
}

/** Learns from a document whose doing its latest requests and exceptions were. Returns what it has shown since. */
async function askDocument({tab}: Viewer, frame: Frame, {actions}: TabState): Promise<Messages[]> {
  const {requests = [], errors = [], messages} = await pageOf(tab, frame, AbortSignal.timeout(ASKING_MS)).afterwards();
  const unknown = tab.requests.all.filter(({frameId, note}) => frameId === frame.id && !note);
  for (const note of requests.reverse()) {
    const request = unknown.findLast((each) => each.url === note.url && !each.note);
    if (request) request.note = note;
  }
  for (const {message, action} of errors)
    actions.find(({numbers}) => numbers.get(frame) === action)?.errors.push(clip(message, 300));
  return messages ? [messages] : [];
}

function describeFailure(record: ActionRecord, refusal: string[] = []): string {
  const writes = finishedWrites(record).filter(({answer}) => hasFailed(answer));
  return [
    ...writes.map(
      ({request, answer}) =>
        `${request.method} ${quote(request.shownUrl ?? '')} ${answer.status ?? answer.error ?? ''}`,
    ),
    ...refusal.map(quote),
    ...(record.errors ?? []).map(quote),
    ...(record.downloads?.includes('interrupted') ? ['its download broke off'] : []),
  ].join(', ');
}

async function judgeAgain(viewer: Viewer, action: Followed, messages: Messages[], state: TabState) {
  const {agent, tab} = viewer;
  const isIts = ({note, frameId = ''}: LoggedRequest) =>
    !!note && !note.isOwn && note.action === action.numbers.get(tab.frames.byId.get(frameId) as Frame);
  const all = new Set([...action.requests, ...tab.requests.all.filter(isIts)]);
  const requests = [...all].filter((request) => request.done && !alreadyTold.has(request));
  const downloads = action.downloads.filter((download) => !alreadyTold.has(download));
  const summaries = await Promise.all(downloads.map((download) => download.refresh()));
  const record: ActionRecord = {
    sent: true,
    signs: action.hasWritten ? ['request_sent'] : ['tree_delta'],
    requests: requests.map((request) => recordRequest(viewer, request)),
    errors: action.errors.splice(0),
    downloads: summaries.map(({state: each}) => each),
    messages: messages.map((shown) => ({...shown, list: shown.list.filter(({text}) => !state.told.has(text))})),
  };
  const {verdict, reason, next, hint, refusal} = judge(record);
  if (next === 'proceed') return;

  for (const request of requests) alreadyTold.add(request);
  for (const download of downloads) if (download.summary.state === 'interrupted') alreadyTold.add(download);
  for (const text of refusal ?? []) state.told.add(text);
  const facts = {
    requests: notableRequests(record, false),
    errors: record.errors,
    download: summaries.find((each) => each.state === 'interrupted'),
  };
  amendAction(agent, action.id, maskDeep({verdict, reason, next, hint, refusal, ...facts}, tab.mask));
  warn(viewer, `${action.words} FAILED after its reply (${reason}): ${describeFailure(record, refusal)}`);
}

/** A loop that sends what actions have queued cannot be traced to one of them, but its failure is still news. */
function warnOfPageWrites(viewer: Viewer, since: number, state: TabState) {
  const isPageWrite = (request: LoggedRequest) =>
    request.note?.action === 0 && request.note.isNew && request.startedAt > since && isWrite(request) && request.done;
  for (const request of viewer.tab.requests.all.filter(isPageWrite)) {
    const [address = ''] = request.url.split('?');
    const record: ActionRecord = {sent: true, signs: ['tree_delta'], requests: [recordRequest(viewer, request)]};
    const {next, refusal} = judge(record);
    if (next === 'proceed' || request.error === 'blocked' || state.told.has(address)) continue;
    state.told.add(address);
    warn(viewer, `a write that the page made by itself FAILED: ${describeFailure(record, refusal)}`);
  }
}

/** It asks nothing of the page unless something has gone wrong, or an action has left work behind. */
export async function findLateFailures(viewer: Viewer, {onlyIfDue = false} = {}) {
  const {agent, tab} = viewer;
  const state = states.get(tab);
  const latest = state?.actions.at(-1);
  if (!state || !latest) return;
  const mayGoOn = latest.hasWorkLeft && performance.now() - latest.endedAt < HOUSEKEEPING_MS;
  const isDownloading = state.actions.some(({downloads}) =>
    downloads.some(({summary}) => summary.state === 'in_progress'),
  );
  if (!state.isDue && (onlyIfDue || (!mayGoOn && !isDownloading))) return;
  state.isDue = false;

  const canAsk = tab.session.isAttached && !tab.obstacle() && !tab.frames.destinationOf(tab.main.id);
  const frames = [...latest.numbers.keys()].filter(
    (frame) => canAsk && frame.alive && !frame.stuck && canRead(agent, tab.frames.originOf(frame)),
  );
  const shown = await Promise.all(frames.map((frame) => askDocument(viewer, frame, state).catch(() => [])));
  for (const action of state.actions) await judgeAgain(viewer, action, action === latest ? shown.flat() : [], state);
  warnOfPageWrites(viewer, latest.endedAt, state);
}
