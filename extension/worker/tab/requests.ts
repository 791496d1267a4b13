import type {RequestSummary} from '../../../shared/action/report';
import {isWrite} from '../../../shared/action/requests';
import {clip} from '../../../shared/text';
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
  startedAt: number;
  ms?: number;
  status?: number;
  responseHeaders?: Record<string, string>;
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

  constructor(private readonly onStart: (request: LoggedRequest) => void) {}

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
        const {method: verb, url, headers, postData: body} = request;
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
        };
        this.add({...logged, startedAt: performance.now(), done: false});
        break;
      }
      case 'Network.responseReceived': {
        const answer = {status: params.response.status, responseHeaders: params.response.headers};
        if (DONE_AT_HEADERS.has(params.type)) this.close(params.requestId, answer);
        else Object.assign(this.open.get(params.requestId) ?? {}, answer);
        break;
      }
      case 'Network.loadingFinished':
        this.close(params.requestId, {});
        break;
      case 'Network.loadingFailed': {
        const {requestId, errorText, canceled, corsErrorStatus} = params;
        const isDropped =
          canceled && (this.open.get(requestId)?.status ?? !isWrite(this.open.get(requestId) ?? {method: 'GET'}));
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

  private close(requestId: string, outcome: Partial<LoggedRequest>) {
    const request = this.open.get(requestId);
    if (request) Object.assign(request, outcome, {done: true, ms: Math.round(performance.now() - request.startedAt)});
    this.open.delete(requestId);
  }
}
