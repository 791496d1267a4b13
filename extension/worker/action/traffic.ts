// Which requests and errors during a watch are the action's.
import type {RecordedRequest} from '../../../shared/action/record';
import {AWAITED, isTelemetry, isWrite, SCRIPTED} from '../../../shared/action/requests';
import {LONG_MS, task, type Work} from '../../../shared/action/work';
import {clip} from '../../../shared/text';
import {withoutDigits} from '../../../shared/view/diff';
import type {Attribution, RequestNote} from '../../page/hooks/channel';
import {canRead, recordRead} from '../consent/reading';
import type {Call} from '../request/call';
import type {Frame} from '../tab/frames';
import type {LoggedRequest} from '../tab/requests';
import {recordRequest} from './recorded-request';

/**
 * Whether a request follows on from a long poll. A framework may send the next turn from the action's own work, and the
 * server answers it only when there is news.
 */
function isNextTurn(request: LoggedRequest, {method, url, status, startedAt, ms = 0}: LoggedRequest): boolean {
  const followsLongWait = !!status && ms > LONG_MS && startedAt + ms <= request.startedAt + 1;
  return followsLongWait && request.method === method && withoutDigits(request.url) === withoutDigits(url);
}

export class Traffic {
  private started: LoggedRequest[] = [];
  private since = performance.now();
  private until = Infinity;
  /** By frame id. */
  private readonly attributions = new Map<string, Attribution>();
  private readonly closed = new Set<string | undefined>();
  /** The readings that the page was waiting for when the action began. */
  private readonly openBefore: LoggedRequest[];

  constructor(private readonly call: Call) {
    this.openBefore = call.tab.requests.all.filter((each) => !each.done && SCRIPTED.has(each.type) && !isWrite(each));
    call.tab.onRequest = (request) => this.closed.has(request.frameId) || this.started.push(request);
  }

  // A frame's hooks vouch only for the time from its baseline to its findings, so nothing outside that is counted.
  open(frame: Frame) {
    this.started = this.started.filter(({frameId}) => frameId !== frame.id);
    if (!frame.parentId) this.since = performance.now();
  }

  attribute(frame: Frame, attribution?: Attribution) {
    if (!attribution) return;
    this.attributions.set(frame.id, attribution);
    this.addNotes(frame, attribution);
  }

  close(frame: Frame, attribution?: Attribution) {
    this.attribute(frame, attribution);
    this.closed.add(frame.id);
    if (!frame.parentId) this.until = performance.now();
  }

  /** Pairs each request with what its frame's hooks said of it. Both lists are in the order of sending. */
  private addNotes({id}: Frame, {requests: notes}: Attribution) {
    const byUrl = Map.groupBy(notes, ({url}) => url);
    const byRequestId = new Map<string, RequestNote | undefined>();
    for (const request of this.started.filter(({frameId, type}) => frameId === id && SCRIPTED.has(type))) {
      // A redirect keeps its request's id.
      if (!byRequestId.has(request.requestId)) byRequestId.set(request.requestId, byUrl.get(request.url)?.shift());
      request.note = byRequestId.get(request.requestId);
    }
  }

  /** The action's own requests. One that no hook has seen counts as its own. */
  private get requests(): LoggedRequest[] {
    return this.started.filter(({note}) => note?.isOwn !== false);
  }

  get hasWritten(): boolean {
    return this.requests.some((request) => isWrite(request) && !isTelemetry(recordRequest(this.call, request)));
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
        !this.openBefore.some((earlier) => isNextTurn(request, earlier)) &&
        !isTelemetry(recordRequest(this.call, request)),
    );
  }

  /** The hooks also follow fetch and XHR, but only those that the debugger does not take for telemetry are awaited. */
  work(fromHooks: Work[]): Work[] {
    const isKnown = ({kind, label}: Work) =>
      kind === 'request' &&
      this.started.some(
        (request) =>
          request.url === label.split('#')[0] && (!request.done || isTelemetry(recordRequest(this.call, request))),
      );
    const requests = this.unfinished.map((request): Work => {
      const {method, url, shownUrl} = recordRequest(this.call, request);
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

  /** `successor` is the document that the action led to, if there is one. */
  async record(successor?: Frame): Promise<RecordedRequest[]> {
    const requests = this.started.filter(({note}) => !note || note.isOwn || note.isNew);
    await Promise.all(requests.flatMap(({reading}) => reading ?? []));
    return requests.map((request) => ({
      ...recordRequest(this.call, request),
      isUnattributed: request.note?.isNew,
      beforeArrival: successor && request.startedAt < successor.bornAt,
    }));
  }
}
