// Names what a block has stopped. The debugger sees only the tab's own requests, not a service worker's or a new window's.
import {COMMANDS} from '../../../shared/commands';
import type {Report, RequestSummary} from '../../../shared/action/report';
import {quote} from '../../../shared/text';
import {HINTS} from '../../../shared/action/verdict';
import type {Call} from '../request/call';
import {canRead, recordRead} from './reading';
import {ignore, sleep} from '../request/deadline';
import {isWrite, summarise} from '../tab/requests';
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

function summaryOf(call: Call, {method, url, initiator = ''}: Stopped): RequestSummary {
  recordRead(call.agent, initiator);
  const shown = canRead(call.agent, initiator) ? url : new URL(url).origin;
  return summarise({method, url: shown, error: 'blocked'}, call.originOf(call.tab.main));
}

/** The action's report, with every blocked write in it and no claim of success. `startedAt` is by the wall clock. */
export async function withBlockedWrites(call: Call, report: Report, startedAt: number): Promise<Report> {
  const block = blocks.get(call.ownTab?.id ?? 0);
  if (!block || call.command === 'close') return report;
  const isGoing = COMMANDS[call.command].group === 'Go' || call.facts.level === 'none';
  if (!isGoing) await sleep(Math.min(GRACE_MS, call.deadline.spareMs), call.signal).catch(ignore);
  const stopped = untold.get(block) ?? [];
  untold.delete(block);

  const during = stopped.filter(({timeStamp}) => timeStamp >= startedAt);
  const before = stopped.filter(({timeStamp}) => timeStamp < startedAt).map((each) => summaryOf(call, each));
  const late = [...(report.late ?? []), ...before.map(({method, url}) => `${method} ${quote(url)} was blocked`)];
  const requests = [...(report.requests ?? [])];
  for (const blocked of during.map((each) => summaryOf(call, each))) {
    if (
      !requests.some(({method, url, error}) => method === blocked.method && url === blocked.url && error === 'blocked')
    )
      requests.push(blocked);
  }
  const told = {
    ...report,
    late: late.length ? [...new Set(late)] : undefined,
    requests: requests.length ? requests : undefined,
  };
  if (!requests.some(({error}) => error === 'blocked') || report.dialog) return told;

  // A page that writes as it loads has still been opened.
  if (isGoing) return {...told, hint: report.hint ?? 'Chrome blocked writes, as it does under draft access.'};
  if (report.verdict !== 'navigated')
    return {...told, verdict: 'changed', reason: 'write_blocked', next: 'inspect', hint: HINTS.write_blocked};
  const wayBack = report.reason === 'navigation_failed' ? ' Use back to return to the form.' : '';
  return {...told, next: 'inspect', hint: `${HINTS.write_blocked}${wayBack}`};
}
