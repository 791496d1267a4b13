// What an action's requests say of its outcome.
import {getDomain} from 'tldts';
import type {ActionRecord, RecordedRequest} from './record';
import type {RequestSummary} from './report';

/** What the page may need before it can show the outcome. */
export const AWAITED = new Set(['Fetch', 'XHR', 'Script', 'Stylesheet', 'Document']);
export const SCRIPTED = new Set(['Fetch', 'XHR', 'Ping']);
const TRACKING_WORDS =
  /analytics|telemetry|metrics|beacon|sentry|doubleclick|\/(collect|track|pixel|rum|envelope|logs?|events?)\b/i;
const MOST_LISTED = 10;

export const isWrite = ({method}: {method: string}) => !['GET', 'HEAD', 'OPTIONS'].includes(method);
export const hasFailed = ({status = 0, error}: {status?: number; error?: string}) => status >= 400 || !!error;

const domainOf = (url: string) => getDomain(url, {allowPrivateDomains: true}) ?? URL.parse(url)?.hostname;

type Sending = Pick<RecordedRequest, 'method' | 'url' | 'pageUrl' | 'type'> & Partial<Omit<RecordedRequest, 'id'>>;

const isCrossSite = ({url, pageUrl}: Sending) => pageUrl.startsWith('http') && domainOf(url) !== domainOf(pageUrl);

/** A guess, from how a request is sent. A word in its address only ever backs that up. */
export function isTelemetry(request: Sending): boolean {
  const {method, url, type, contentType = '', hasCredentials, ignoresAnswer, hasBody} = request;
  if (type === 'Document' || hasCredentials || (isWrite(request) && method !== 'POST')) return false;
  const isPlain = !/json|form|xml|proto/.test(contentType);
  const isFireAndForget = type === 'Ping' || (!!ignoresAnswer && isPlain);
  if (!isCrossSite(request)) return isFireAndForget && TRACKING_WORDS.test(url);
  return isFireAndForget || (isPlain && (!!hasBody || !isWrite(request)) && TRACKING_WORDS.test(url));
}

function isSetAside(request: RecordedRequest, {blocksWrites}: ActionRecord): boolean {
  // Under review access, telemetry is dropped unasked.
  if (request.isUnattributed || request.error === 'not sent') return true;
  if (request.error !== 'blocked') return isTelemetry(request);
  if (blocksWrites) return isCrossSite(request) && isTelemetry(request);
  // Another extension blocked it, and ad blockers go by lists of trackers.
  const mayBeTracker = request.type === 'Ping' || isCrossSite(request);
  return isTelemetry(request) || (mayBeTracker && !request.hasCredentials && /^(GET|POST)$/.test(request.method));
}

/** The requests that bear on the outcome. */
export const ownRequests = (record: ActionRecord) =>
  (record.requests ?? []).filter((request) => !isSetAside(request, record));

/** What a new page asks for as it loads is that page's own business. */
export const isFromNewPage = ({arrival}: ActionRecord, {beforeArrival}: RecordedRequest) => !!arrival && !beforeArrival;

/** Whether it sent anything that an app could refuse. */
export const hasWritten = (record: ActionRecord) =>
  record.signs.includes('request_sent') ||
  ownRequests(record).some((request) => isWrite(request) && !isFromNewPage(record, request));

export interface Write {
  request: RecordedRequest;
  /** The last step of its redirects. */
  answer: RecordedRequest;
}

function repeats(later: RecordedRequest, first: RecordedRequest): boolean {
  if (later.method !== first.method || later.url !== first.url) return false;
  const isBodyKnown = first.body !== undefined || !first.hasBody;
  // Two uploads cannot be compared. Only one that was asked for a fresh token is sure to be sent again.
  return (isBodyKnown && later.body === first.body) || first.status === 401;
}

/** The writes that have ended. One that was tried again counts once. */
export function finishedWrites(record: ActionRecord): Write[] {
  const requests = ownRequests(record);
  const writes = requests.filter((request) => isWrite(request) && request.done);
  return writes
    .filter((write, index) => !writes.slice(index + 1).some((later) => repeats(later, write)))
    .map((request) => ({request, answer: requests.findLast(({id}) => id === request.id) ?? request}));
}

/** A server may act on a request that only seems to read, or on one that was taken for telemetry. */
export const mayHaveActedAtServer = ({requests = []}: ActionRecord) =>
  requests.some(({type}) => SCRIPTED.has(type) || type === 'Document');

/**
 * The writes and the failures. If there are too many, the failures are kept. A write that was set aside is listed if
 * its server refused it, or with `everyWrite`.
 */
export function notableRequests(record: ActionRecord, everyWrite: boolean): RequestSummary[] {
  const own = new Set(ownRequests(record));
  const isNotable = (request: RecordedRequest) => {
    if (!own.has(request)) return isWrite(request) && (everyWrite || (request.status ?? 0) >= 400);
    const wasBlocked = request.error === 'blocked' && !!record.blocksWrites;
    return request.done && (isWrite(request) || wasBlocked || (hasFailed(request) && AWAITED.has(request.type)));
  };
  const notable = (record.requests ?? []).filter((request) => isNotable(request) && request.shownUrl !== undefined);
  const kept = new Set(notable.toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a))).slice(0, MOST_LISTED));
  return notable
    .filter((request) => kept.has(request))
    .map(({method, shownUrl = '', status, error}) => ({method, url: shownUrl, status, error}));
}
