import type {Json} from '../../../shared/action/answers';
import type {RequestSummary} from '../../../shared/action/report';
import {isWrite} from '../../../shared/action/requests';
import {clip} from '../../../shared/text';
import type {RequestNote} from '../../page/hooks/channel';
import type {DebuggerEvent} from './protocol';

export interface LoggedRequest {
  /** Counts up through the tab's life. */
  id: number;
  requestId: string;
  sessionId?: string;
  frameId?: string;
  /** The document that made it. */
  documentUrl: string;
  method: string;
  url: string;
  type: string;
  headers: Record<string, string>;
  body?: string;
  hasBody?: boolean;
  /** What the page's hooks say of it, once they have been asked. */
  note?: RequestNote;
  startedAt: number;
  ms?: number;
  status?: number;
  responseHeaders?: Record<string, string>;
  mimeType?: string;
  bytes?: number;
  answer?: Json;
  /** Settles once `answer` is there, if it is going to be. */
  reading?: Promise<unknown>;
  error?: string;
  done: boolean;
}

const KEPT = 500;
/** The page hooks follow the bodies of these, and Chrome may never report the end of one that is left unread. */
const DONE_AT_HEADERS = new Set(['Fetch', 'Ping', 'Document', 'EventSource']);

/** An address on the page's own origin is given as a path. */
export function summarise({method, url, status, error}: RequestSummary, origin?: string): RequestSummary {
  return {
    method,
    url: clip(origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url, 300),
    status,
    error,
  };
}

/** The tab's latest requests. */
export class RequestLog {
  readonly all: LoggedRequest[] = [];
  private readonly open = new Map<string, LoggedRequest>();
  private last = 0;

  /** `onWritten` hears of a write twice if its answer's body ends after its headers. */
  constructor(
    private readonly onStart: (request: LoggedRequest) => void,
    private readonly onWritten: (request: LoggedRequest) => void,
  ) {}

  /** The request that brought a document, after any redirects. */
  ofDocument = (loaderId: string) => this.all.findLast(({requestId}) => requestId === loaderId);

  hear({method, params, sessionId}: DebuggerEvent) {
    switch (method) {
      case 'Network.requestWillBeSent': {
        const {requestId, request, redirectResponse, type = 'Other', frameId, documentURL} = params;
        if (redirectResponse)
          this.close(requestId, {status: redirectResponse.status, responseHeaders: redirectResponse.headers});
        if (!request.url.startsWith('http') || type === 'Preflight') return;
        // eslint-disable-next-line @typescript-eslint/no-deprecated -- its successor is base64 of the same text
        const {method: verb, url, headers, postData: body, hasPostData: hasBody} = request;
        const logged = {
          id: ++this.last,
          requestId,
          sessionId,
          frameId,
          documentUrl: documentURL,
          method: verb,
          url,
          type,
          headers,
          body,
          hasBody,
        };
        this.add({...logged, startedAt: performance.now(), done: false});
        break;
      }
      case 'Network.responseReceived': {
        const {status, headers: responseHeaders, mimeType} = params.response;
        Object.assign(this.open.get(params.requestId) ?? {}, {status, responseHeaders, mimeType});
        if (DONE_AT_HEADERS.has(params.type)) this.finish(params.requestId, {});
        break;
      }
      case 'Network.loadingFinished':
        this.close(params.requestId, {bytes: params.encodedDataLength});
        break;
      case 'Network.loadingFailed': {
        const {requestId, errorText, canceled, corsErrorStatus} = params;
        const {done, status, method: verb = 'GET'} = this.open.get(requestId) ?? {};
        const isDropped = done || (canceled && (!!status || !isWrite({method: verb})));
        const cause = corsErrorStatus
          ? 'refused by CORS'
          : errorText.includes('BLOCKED_BY_CLIENT')
            ? 'blocked'
            : errorText;
        this.close(requestId, {error: isDropped ? undefined : cause});
        break;
      }
      default:
    }
  }

  private add(request: LoggedRequest) {
    this.open.set(request.requestId, request);
    if (this.all.push(request) > KEPT) this.all.shift();
    if (this.open.size > KEPT) this.open.delete(this.open.keys().next().value ?? '');
    this.onStart(request);
  }

  private finish(requestId: string, outcome: Partial<LoggedRequest>) {
    const request = this.open.get(requestId);
    if (!request) return;
    request.ms ??= Math.round(performance.now() - request.startedAt);
    Object.assign(request, outcome, {done: true});
    if (isWrite(request)) this.onWritten(request);
  }

  private close(requestId: string, outcome: Partial<LoggedRequest>) {
    this.finish(requestId, outcome);
    this.open.delete(requestId);
  }
}
