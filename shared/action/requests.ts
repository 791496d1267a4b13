// What an action's requests say of its outcome.
import {getDomain} from 'tldts';
import type {ActionRecord, RecordedRequest} from './record';

/** What the page may need before it can show the outcome. */
export const AWAITED = new Set(['Fetch', 'XHR', 'Script', 'Stylesheet', 'Document']);
export const SCRIPTED = new Set(['Fetch', 'XHR', 'Ping']);
const TELEMETRY =
  /analytics|telemetry|metrics|beacon|sentry|doubleclick|\/(collect|track|pixel|rum|envelope|logs?|events?)\b/i;
const MOST_LISTED = 10;

export const isWrite = ({method}: {method: string}) => !['GET', 'HEAD', 'OPTIONS'].includes(method);
export const hasFailed = ({status = 0, error}: {status?: number; error?: string}) => status >= 400 || !!error;

const domainOf = (url: string) => getDomain(url, {allowPrivateDomains: true}) ?? URL.parse(url)?.hostname;

/** Another site's API takes JSON, forms or credentials. Telemetry is sent so that nothing need be asked first. */
export function isTelemetry({url, pageUrl, type, method, contentType = '', hasCredentials}: RecordedRequest): boolean {
  if (type === 'Document' || !pageUrl.startsWith('http') || domainOf(url) === domainOf(pageUrl)) return false;
  const looksLikeApi = method !== 'POST' || hasCredentials || /json|form|xml|proto/.test(contentType);
  return type === 'Ping' || TELEMETRY.test(url) || !looksLikeApi;
}

const withoutTelemetry = ({requests = [], blocksWrites}: ActionRecord) =>
  requests.filter((request) =>
    request.error === 'blocked' ? blocksWrites || (isWrite(request) && !isTelemetry(request)) : !isTelemetry(request),
  );

export interface Write {
  request: RecordedRequest;
  /** The last step of its redirects. */
  answer: RecordedRequest;
}

/** The writes that have ended. One that was tried again, as after a refreshed token, counts once. */
export function finishedWrites(record: ActionRecord): Write[] {
  const requests = withoutTelemetry(record);
  const writes = requests.filter((request) => isWrite(request) && request.done);
  const wasRetried = (write: RecordedRequest, index: number) =>
    writes.slice(index + 1).some((later) => later.url === write.url && later.body === write.body);
  // A site may count every click, dead or not. It is still listed, and still forbids `no_effect`.
  const isCounter = ({type, url, error}: RecordedRequest) =>
    type === 'Ping' && error !== 'blocked' && TELEMETRY.test(url);
  return writes
    .filter((write, index) => !wasRetried(write, index) && !isCounter(write))
    .map((request) => ({request, answer: requests.findLast(({id}) => id === request.id) ?? request}));
}

/** A server may act on a request that only seems to read. */
export const mayHaveActedAtServer = (record: ActionRecord) =>
  withoutTelemetry(record).some(({type}) => SCRIPTED.has(type) || type === 'Document');

/** The writes and the failures. If there are too many, the failures are kept. */
export function notableRequests(record: ActionRecord): RecordedRequest[] {
  const isNotable = (request: RecordedRequest) =>
    request.done &&
    (isWrite(request) || request.error === 'blocked' || (hasFailed(request) && AWAITED.has(request.type)));
  const notable = withoutTelemetry(record).filter((request) => isNotable(request) && request.shownUrl !== undefined);
  const kept = new Set(notable.toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a))).slice(0, MOST_LISTED));
  return notable.filter((request) => kept.has(request));
}
