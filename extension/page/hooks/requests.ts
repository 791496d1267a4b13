// Requests that a script makes: who caused each, how it was sent, and when it ends.
import {settling} from './async-work';
import {cancel, finish, noteRequest, presentCause, start, type Cause, type Job} from './causes';
import {Request, scheduler, String, URL, WeakMap} from './natives';
import {afterConstructing, prototypeOf, wrapMethod} from './wrap';

const UNREAD_ANSWER_MS = 500;

const absolute = (url: unknown) =>
  URL.parse(url instanceof Request ? url.url : String(url), document.baseURI)?.href ?? '';

function optionsOf([resource, init]: unknown[]): RequestInit {
  const {method, mode, keepalive, credentials}: RequestInit = resource instanceof Request ? resource : {};
  return {method, mode, keepalive, credentials, ...(init as RequestInit | undefined)};
}

/** The debugger gets an answer's body only once it has been read, and a page that ignores the answer never does. */
async function readIfUnread(response: Response, cause: Cause) {
  const {headers} = response;
  if (!headers.has('content-length') && !/json(;|$)/.test(headers.get('content-type') ?? '')) return;
  const job = start('task', 'the answer to a write', {cause, forMs: UNREAD_ANSWER_MS});
  try {
    await scheduler.postTask(() => undefined);
    if (!response.bodyUsed && !response.body?.locked) await response.clone().arrayBuffer();
  } catch {
    // The page has given the request up.
  }
  cancel(job);
}

function followFetch() {
  wrapMethod(window, 'fetch', (proceed, args) => {
    const url = absolute(args[0]);
    const {method = 'GET', mode, keepalive = false, credentials, body} = optionsOf(args);
    const cause = presentCause();
    const sendsCookies = credentials === 'include' && mode !== 'no-cors';
    noteRequest(url, body, {ignoresAnswer: keepalive || mode === 'no-cors', sendsCookies});
    const answered = settling(proceed(), start('request', url)) as Promise<Response>;
    if (method.toUpperCase() === 'GET' || !cause.action || cause.repeats) return answered;
    return answered.then((response) => {
      void readIfUnread(response, cause);
      return response;
    });
  });

  wrapMethod(window, 'fetchLater', (proceed, [resource, init]) => {
    const deferred = proceed() as {activated: boolean};
    const {activateAfter = Infinity, signal} = {...(init as RequestInit & {activateAfter?: number})};
    const {origin, pathname} = new URL(absolute(resource));
    // What is deferred for another site is nearly always telemetry.
    const kind = origin === document.location.origin ? 'task' : 'chance';
    const job = start(kind, `a request to ${pathname}, which the page deferred`);
    job.overdueAt = job.dueAt + (activateAfter < 4000 ? activateAfter + 500 : -1);
    job.isOver = () => deferred.activated || !!signal?.aborted;
    return deferred;
  });
}

function followXhr() {
  const sent = new WeakMap<XMLHttpRequest, {url: string; job?: Job}>();
  wrapMethod(prototypeOf('XMLHttpRequest'), 'open', (proceed, [, url], request: XMLHttpRequest) => {
    cancel(sent.get(request)?.job);
    sent.set(request, {url: absolute(url)});
    return proceed();
  });
  wrapMethod(prototypeOf('XMLHttpRequest'), 'send', (proceed, [body], request: XMLHttpRequest) => {
    const entry = sent.get(request);
    if (entry) {
      noteRequest(entry.url, body, {sendsCookies: request.withCredentials});
      entry.job = start('request', entry.url);
    }
    try {
      return proceed();
    } catch (error) {
      // A synchronous request that fails raises no event.
      cancel(entry?.job);
      throw error;
    }
  });
  // Listening from birth puts this ahead of the page's own listeners.
  afterConstructing('XMLHttpRequest', (request: XMLHttpRequest) => {
    request.addEventListener('readystatechange', () => {
      const job = sent.get(request)?.job;
      if (job && request.readyState === request.DONE) finish(job);
    });
  });
}

export function followRequests() {
  followFetch();
  followXhr();
  wrapMethod(prototypeOf('Navigator'), 'sendBeacon', (proceed, [url, body]) => {
    noteRequest(absolute(url), body, {ignoresAnswer: true});
    return proceed();
  });
}
