// Which requests and errors during a watch are the action's.
import type {RecordedRequest} from '../../../shared/action/record';
import {AWAITED, isTelemetry, isWrite, SCRIPTED} from '../../../shared/action/requests';
import {task, type Work} from '../../../shared/action/work';
import {clip} from '../../../shared/text';
import type {Attribution} from '../../page/hooks/channel';
import {canRead, recordRead} from '../consent/reading';
import type {Call} from '../request/call';
import type {Frame} from '../tab/frames';
import {summarise, type LoggedRequest} from '../tab/requests';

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
      return !foreignIds.has(requestId);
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
      (request) =>
        !request.done &&
        (AWAITED.has(request.type) || isWrite(request)) &&
        !isOrphan(request) &&
        !isTelemetry(this.recorded(request)),
    );
  }

  /** The hooks also follow fetch and XHR, but only those that the debugger does not take for telemetry are awaited. */
  work(fromHooks: Work[]): Work[] {
    const isKnown = ({kind, label}: Work) =>
      kind === 'request' &&
      this.started.some(
        (request) => request.url === label.split('#')[0] && (!request.done || isTelemetry(this.recorded(request))),
      );
    const requests = this.unfinished.map((request): Work => {
      const {method, url, shownUrl} = this.recorded(request);
      return {...task(`${method} ${shownUrl ?? new URL(url).origin}`), kind: 'request'};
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

  recorded(request: LoggedRequest): RecordedRequest {
    const {agent, tab, originOf} = this.call;
    const {requestId: id, method, url, type, documentUrl: pageUrl, status, error, done, body, headers} = request;
    const header = (name: string) => Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
    const origin = tab.originOfRequest(request);
    recordRead(agent, origin);
    return {
      ...{id, method, url, type, pageUrl, status, error, done, body},
      shownUrl: canRead(agent, origin) ? summarise(request, originOf(tab.main)).url : undefined,
      contentType: header('content-type'),
      hasCredentials: !!header('authorization'),
    };
  }
}
