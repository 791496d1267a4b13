// Names what a block has stopped. The debugger sees only the tab's own requests, not a service worker's or a new window's.
import type {RecordedRequest} from '../../../shared/action/record';
import {isWrite} from '../../../shared/action/requests';
import {quote} from '../../../shared/text';
import type {Call} from '../request/call';
import {canRead, recordRead} from './reading';
import {ignore, sleep} from '../request/deadline';
import {summarise} from '../tab/requests';
import {consentChanges} from './changes';
import {blocks, type Block} from './write-block';

type Stopped = chrome.webRequest.OnErrorOccurredDetails;

const KEPT = 10;
/** A worker gets to its request a moment after the page has settled. */
const GRACE_MS = 100;
const untold = new WeakMap<Block, Stopped[]>();

function hear(request: Stopped) {
  const {error, type, tabId, initiator = ''} = request;
  if (!error.includes('BLOCKED_BY_CLIENT') || !(isWrite(request) || type === 'websocket')) return;
  const own = blocks.get(tabId);
  const host = URL.parse(initiator)?.hostname ?? '';
  const concerned = own
    ? [own, blocks.get(own.opener ?? 0)]
    : [...blocks.values()].filter(({hosts}) => hosts.includes(host));
  for (const block of concerned) if (block) untold.set(block, [...(untold.get(block) ?? []), request].slice(-KEPT));
}

/** Listens only while something is blocked, so that no other browsing passes through here. */
export function noticeBlockedWrites() {
  const {onErrorOccurred} = chrome.webRequest;
  consentChanges.addEventListener('change', () => {
    if (!blocks.size) onErrorOccurred.removeListener(hear);
    else if (!onErrorOccurred.hasListener(hear)) onErrorOccurred.addListener(hear, {urls: ['<all_urls>']});
  });
}

function recorded(call: Call, {requestId, method, url, type, initiator = ''}: Stopped): RecordedRequest {
  recordRead(call.agent, initiator);
  const visible = canRead(call.agent, initiator) ? url : new URL(url).origin;
  const shownUrl = summarise({method, url: visible}, call.originOf(call.tab.main)).url;
  const kind = type === 'ping' ? 'Ping' : 'Other';
  return {id: requestId, method, url, shownUrl, type: kind, pageUrl: initiator, error: 'blocked', done: true};
}

/** What the tab's block has stopped during the call and, in words, before it. Nothing if the tab has no block. */
export async function takeBlockedWrites(call: Call, onlyLooks: boolean) {
  const block = blocks.get(call.ownTab?.id ?? 0);
  if (!block) return undefined;
  if (!onlyLooks) await sleep(Math.min(GRACE_MS, call.deadline.spareMs), call.signal).catch(ignore);
  const stopped = untold.get(block) ?? [];
  untold.delete(block);

  const during = stopped.filter(({timeStamp}) => timeStamp >= call.startedAt).map((each) => recorded(call, each));
  const before = stopped.filter(({timeStamp}) => timeStamp < call.startedAt).map((each) => recorded(call, each));
  return {during, late: before.map(({method, shownUrl = ''}) => `${method} ${quote(shownUrl)} was blocked`)};
}
