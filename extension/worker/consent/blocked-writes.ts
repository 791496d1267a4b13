// Tells an action's record what became of the writes that were blocked or held.
// The debugger sees none that the page held back, nor a service worker's or a new window's.
import type {RecordedRequest} from '../../../shared/action/record';
import {isWrite} from '../../../shared/action/requests';
import type {Write} from '../../../shared/consent/holding';
import {blocksWrites} from '../../../shared/consent/policy';
import {quote} from '../../../shared/text';
import type {Call} from '../request/call';
import {ignore, sleep} from '../request/deadline';
import {summarise} from '../tab/requests';
import {accessIn, blockedHosts, blockingSites, guards, isBlocked, type Guard} from './guards';
import type {LastAction} from './last-action';
import {canRead, recordRead} from './reading';
import type {PendingWrite} from './write-ruling';

const ENDINGS = {
  blocked: 'was blocked',
  dropped: 'was not sent',
  denied: 'was denied by the user, and not sent',
  withdrawn: 'was withdrawn before the user answered, and not sent',
  allowed: 'was allowed by the user, and sent',
};
export type Outcome = keyof typeof ENDINGS;

type Request = Pick<Write, 'method' | 'url' | 'contentType' | 'hasCredentials' | 'isPagesOwn'> & {type: string};

interface Untold {
  request: Request;
  pageUrl: string;
  outcome: Outcome;
  at: number;
}

/** A write that the user is being asked about. */
export interface OpenWrite {
  pending: PendingWrite;
  heldAt: number;
  cause?: LastAction;
  answered: Promise<unknown>;
}

const KEPT = 20;
/** A worker gets to its request a moment after the page has settled. */
const GRACE_MS = 100;
const untold = new WeakMap<Guard, Untold[]>();
export const openWrites = new Set<OpenWrite>();

const keep = (guard: Guard, entry: Untold) => untold.set(guard, [...(untold.get(guard) ?? []), entry].slice(-KEPT));

export function noteOutcome({guard, write, pageUrl, isUsers}: PendingWrite, outcome: Outcome, at: number) {
  const {body, fields, ...request} = write;
  if (!isUsers) keep(guard, {request, pageUrl, outcome, at});
}

/** Hears of each request that failed. Another extension may block requests too. */
export function hearFailure(failed: chrome.webRequest.OnErrorOccurredDetails) {
  const {error, type, tabId, method, url, initiator = '', timeStamp} = failed;
  if (!error.includes('BLOCKED_BY_CLIENT') || !(isWrite(failed) || type === 'websocket' || type === 'main_frame'))
    return;
  const isOurs = (guard: Guard) =>
    isBlocked(guard.tab) ||
    [url, initiator].some((each) => blocksWrites(accessIn(guard, URL.parse(each)?.origin ?? '')));
  const host = URL.parse(initiator)?.hostname ?? '';
  const own = guards.get(tabId);
  const concerned = own
    ? [own, guards.get(own.opener ?? 0) ?? []].flat()
    : [...guards.values()].filter((guard) => !!guard.expectsWindow || blockedHosts(guard).includes(host));
  const request = {method, url, type: type === 'ping' ? 'Ping' : 'Other'};
  for (const guard of concerned.filter(isOurs))
    keep(guard, {request, pageUrl: initiator, outcome: 'blocked', at: timeStamp});
}

function shownUrl(call: Call, {method, url}: Request, pageUrl: string): string {
  const sender = URL.parse(pageUrl)?.origin ?? '';
  recordRead(call.agent, sender);
  const visible = canRead(call.agent, sender) ? url : new URL(url).origin;
  return summarise({method, url: visible}, call.originOf(call.tab.main)).url;
}

export const inWords = (call: Call, request: Request, pageUrl: string) =>
  `${request.method} ${quote(shownUrl(call, request, pageUrl))}`;

function recorded(call: Call, {request, pageUrl, outcome}: Untold, index: number): RecordedRequest {
  const {isPagesOwn, ...sent} = request;
  const error = outcome === 'dropped' ? 'not sent' : 'blocked';
  return {...sent, id: `held ${index}`, shownUrl: shownUrl(call, request, pageUrl), pageUrl, error, done: true};
}

function lateLine(call: Call, {request, pageUrl, outcome}: Untold): string {
  const line = `${inWords(call, request, pageUrl)} ${ENDINGS[outcome]}`;
  if (outcome !== 'allowed') return line;
  const sent = call.tab.requests.all.findLast(({method, url}) => method === request.method && url === request.url);
  return sent?.done ? `${line}: ${sent.status ?? sent.error ?? 'no answer'}` : line;
}

/** A page may withdraw a write in order to send a newer one, which then speaks for both. */
function withoutSuperseded(entries: Untold[]): Untold[] {
  const pathOf = ({request}: Untold) => `${request.method} ${request.url.replace(/[?#].*/s, '')}`;
  const isSuperseded = (entry: Untold, index: number) =>
    entry.outcome === 'withdrawn' && entries.slice(index + 1).some((later) => pathOf(later) === pathOf(entry));
  return entries.filter((entry, index) => !isSuperseded(entry, index));
}

/** Under review a send is expected to be held in the page, so only a service worker is worth the wait. */
async function mayStillBeBlocked(call: Call, guard: Guard): Promise<boolean> {
  const sites = blockingSites(guard);
  if (!sites.length) return false;
  if (sites.some((site) => accessIn(guard, site) !== 'review')) return true;
  const {main, frames} = call.tab;
  if (main.stuck || frames.destinationOf(main.id) !== undefined) return true;
  return call
    .page(main)
    .hasServiceWorker()
    .catch(() => true);
}

/** What was blocked or held during the call and, in words, before it. Nothing if the tab has nothing of the kind. */
export async function takeBlockedWrites(call: Call, onlyLooks: boolean) {
  const guard = guards.get(call.ownTab?.id ?? 0);
  if (!guard) return undefined;
  if (!onlyLooks && (await mayStillBeBlocked(call, guard)))
    await sleep(Math.min(GRACE_MS, call.deadline.spareMs), call.signal).catch(ignore);
  const all = withoutSuperseded(untold.get(guard) ?? []);
  untold.delete(guard);
  const open = [...openWrites].filter(({pending}) => pending.guard === guard && !pending.write.isPagesOwn);
  if (!all.length && !open.length && !isBlocked(guard.tab)) return undefined;

  // An action is not judged by what the page tried to send by itself.
  const isOwn = ({at, request}: Untold) => at >= call.startedAt && !request.isPagesOwn;
  const own = all.filter(isOwn);
  const others = all.filter((each) => !isOwn(each) && each.outcome !== 'dropped');
  const held = open.map(({pending}) => inWords(call, pending.write, pending.pageUrl));
  return {
    during: own.filter(({outcome}) => outcome !== 'allowed').map((each, index) => recorded(call, each, index)),
    late: [...new Set(others.map((each) => lateLine(call, each)))],
    denied: own.some(({outcome}) => outcome === 'denied') || undefined,
    held: held.length ? held : undefined,
  };
}
