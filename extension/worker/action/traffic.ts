// Which requests and errors during a watch are the action's, and what they show.
import {getDomain} from 'tldts';
import {clip} from '../../../shared/text';
import type {Sign} from '../../../shared/action/verdict';
import {task, type Work} from '../../../shared/action/work';
import type {Attribution} from '../../page/hooks/channel';
import type {Call} from '../request/call';
import {canRead, recordRead} from '../consent/reading';
import type {Frame} from '../tab/frames';
import {hasFailed, isWrite, summarise, type LoggedRequest} from '../tab/requests';

/** What the page may need before it can show the outcome. */
const AWAITED = new Set(['Fetch', 'XHR', 'Script', 'Stylesheet', 'Document']);
const SCRIPTED = new Set(['Fetch', 'XHR', 'Ping']);
const TELEMETRY =
  /analytics|telemetry|metrics|beacon|sentry|doubleclick|\/(collect|track|pixel|rum|envelope|logs?|events?)\b/i;
const MOST_LISTED = 10;

const domainOf = (url: string) => getDomain(url, {allowPrivateDomains: true}) ?? URL.parse(url)?.hostname;

/** Another site's API takes JSON, forms or credentials. Telemetry is sent so that nothing need be asked first. */
function isTelemetry({url, documentUrl, type, method, headers}: LoggedRequest): boolean {
  if (type === 'Document' || !documentUrl.startsWith('http') || domainOf(url) === domainOf(documentUrl)) return false;
  const header = (name: string) => Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
  const looksLikeApi =
    method !== 'POST' || !!header('authorization') || /json|form|xml|proto/.test(header('content-type') ?? '');
  return type === 'Ping' || TELEMETRY.test(url) || !looksLikeApi;
}

export class Traffic {
  private started: LoggedRequest[] = [];
  private since = performance.now();
  private until = Infinity;
  /** By frame id. */
  private readonly attributions = new Map<string, Attribution>();
  private readonly closed = new Set<string | undefined>();

  constructor(private readonly call: Call) {
    call.tab.onRequest = (request) => this.closed.has(request.frameId) || this.started.push(request);
  }

  // A frame's hooks vouch only for the time from its baseline to its findings, so nothing outside that is counted.
  open(frame: Frame) {
    this.started = this.started.filter(({frameId}) => frameId !== frame.id);
    if (!frame.parentId) this.since = performance.now();
  }

  attribute(frame: Frame, attribution?: Attribution) {
    if (attribution) this.attributions.set(frame.id, attribution);
  }

  close(frame: Frame, attribution?: Attribution) {
    this.attribute(frame, attribution);
    this.closed.add(frame.id);
    if (!frame.parentId) this.until = performance.now();
  }

  /** The action's own requests. */
  get requests(): LoggedRequest[] {
    const noted = [...this.attributions].flatMap(([id, {requests}]) => requests.map((each) => ({id, ...each})));
    const inOrder = Map.groupBy(noted, ({id, url}) => `${id} ${url}`);
    const foreignIds = new Set<string>();
    return this.started.filter((request) => {
      const {requestId, frameId = '', url, type} = request;
      if (SCRIPTED.has(type) && inOrder.get(`${frameId} ${url}`)?.shift()?.isOwn === false) foreignIds.add(requestId);
      // A redirect keeps its request's id.
      if (foreignIds.has(requestId)) return false;
      // Under draft access a blocked write is named, whoever it was for.
      return request.error === 'blocked' ? isWrite(request) && !isTelemetry(request) : !isTelemetry(request);
    });
  }

  get unfinished(): LoggedRequest[] {
    const {frames} = this.call.tab;
    const isOrphan = ({frameId, type, startedAt}: LoggedRequest) => {
      const frame = frames.byId.get(frameId ?? '');
      return type === 'Document'
        ? !frames.destinationOf(frameId ?? '')
        : !!frameId && (!frame || frame.bornAt > startedAt);
    };
    return this.requests.filter(
      (request) => !request.done && (AWAITED.has(request.type) || isWrite(request)) && !isOrphan(request),
    );
  }

  /** The hooks also follow fetch and XHR, but only those that the debugger does not take for telemetry are awaited. */
  work(fromHooks: Work[]): Work[] {
    const isKnown = ({kind, label}: Work) =>
      kind === 'request' &&
      this.started.some((request) => request.url === label.split('#')[0] && (!request.done || isTelemetry(request)));
    const requests = this.unfinished.map((request): Work => {
      const {method, url} = this.summarise(request);
      return {...task(`${method} ${url}`), kind: 'request'};
    });
    return [...requests, ...fromHooks.filter((work) => !isKnown(work))];
  }

  errors(): string[] {
    const {tab, agent} = this.call;
    const foreignErrors = [...this.attributions.values()].flatMap((each) => each.foreignErrors);
    // A script from another origin shows the page no more of its error than this.
    const isForeign = ({text, source = '', origin}: (typeof tab.console.all)[number]) =>
      foreignErrors.some((each) =>
        each === 'Script error.' ? !source.startsWith(origin) : text.includes(each.replace(/^Uncaught /, '')),
      );
    const thrown = tab.console.all.filter(
      (message) =>
        message.uncaught &&
        message.at >= this.since &&
        message.at <= this.until &&
        canRead(agent, message.origin) &&
        !isForeign(message),
    );
    for (const {origin} of thrown) recordRead(agent, origin);
    return [...new Set(thrown.map(({text}) => clip(text, 300)))].slice(0, 5);
  }

  private get lastingWrites(): LoggedRequest[] {
    const writes = this.requests.filter((request) => isWrite(request) && request.done);
    // A write that was tried again and went through, as after a refreshed token, has not failed.
    return writes.filter(
      (write, index) => !writes.slice(index + 1).some((later) => later.url === write.url && later.body === write.body),
    );
  }

  private lastHopOf = (write: LoggedRequest) =>
    this.started.findLast(({requestId}) => requestId === write.requestId) ?? write;

  signs(): Sign[] {
    return this.lastingWrites.flatMap((write) => {
      if (write.error === 'blocked') return 'write_blocked';
      // A site may count every click, dead or not. It is still listed, and still forbids `no_effect`.
      if (write.type === 'Ping' && TELEMETRY.test(write.url)) return [];
      return hasFailed(this.lastHopOf(write)) ? 'write_failed' : 'request_sent';
    });
  }

  /** Only a status counts, because leaving a page cuts its open requests short. */
  wasRefusedBefore({bornAt}: Frame): boolean {
    return this.lastingWrites.some((write) => write.startedAt < bornAt && (this.lastHopOf(write).status ?? 0) >= 400);
  }

  /** A server may act on a request that only seems to read. */
  get hasRead(): boolean {
    return this.requests.some(({type}) => SCRIPTED.has(type) || type === 'Document');
  }

  /** The writes and the failures, failures first. */
  listed() {
    const isNotable = (request: LoggedRequest) =>
      request.done && (isWrite(request) || (hasFailed(request) && AWAITED.has(request.type)));
    const notable = this.requests.filter((request) => isNotable(request) && this.mayShow(request));
    const kept = new Set(notable.toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a))).slice(0, MOST_LISTED));
    return notable.filter((request) => kept.has(request)).map((request) => this.summarise(request));
  }

  private mayShow = (request: LoggedRequest) => canRead(this.call.agent, this.call.tab.originOfRequest(request));

  private summarise(request: LoggedRequest) {
    const summary = summarise(request, this.call.originOf(this.call.tab.main));
    recordRead(this.call.agent, this.call.tab.originOfRequest(request));
    return this.mayShow(request) ? summary : {...summary, url: URL.parse(request.url)?.origin ?? ''};
  }
}
