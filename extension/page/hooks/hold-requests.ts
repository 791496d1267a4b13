// Holds fetch, XMLHttpRequest and sendBeacon. What is sent after a yes is a copy of what was shown.
import type {Write} from '../../../shared/consent/holding';
import {hold, mode} from './held';
import {fieldsOf} from './hold-forms';
import {AbortController, Reflect, Request, String, URL, WeakMap} from './natives';
import {prototypeOf, wrapMethod} from './wrap';

const {ArrayBuffer, Document, FormData, Headers, Response, TypeError, URLSearchParams, XMLSerializer} = window;
const {Promise} = window;
const structuredClone = window.structuredClone.bind(window);

/** A longer body is a file, of which only the size is told. */
const MOST_BYTES = 2_000_000;
/** A request for this fails at once, as a network error. */
const NOWHERE = 'data:';

const absolute = (url: unknown) => URL.parse(String(url), document.baseURI)?.href ?? '';
const mustHold = (method: string, url: string) =>
  mode === 'writes' && !/^(GET|HEAD|OPTIONS)$/i.test(method) && url.startsWith('http');

async function contentOf(body: Body, contentType = ''): Promise<Pick<Write, 'fields' | 'body'>> {
  const blob = await body.blob();
  if (contentType.startsWith('multipart/form-data')) {
    const data = await new Response(blob, {headers: {'content-type': contentType}}).formData().catch(() => undefined);
    if (data) return {fields: fieldsOf(data)};
  }
  const text = blob.size <= MOST_BYTES ? await blob.text() : undefined;
  const isText = text !== undefined && !text.includes('\0');
  return {body: isText ? text : `(${blob.size} bytes that cannot be shown as text)`};
}

async function describe(type: Write['type'], method: string, url: string, headers: Headers, body: Request | Response) {
  const contentType = headers.get('content-type') ?? body.headers.get('content-type') ?? undefined;
  return {
    type,
    method: method.toUpperCase(),
    url,
    contentType,
    methodOverride: headers.get('x-http-method-override') ?? undefined,
    hasCredentials: headers.has('authorization'),
    ...(await contentOf(body, contentType)),
  };
}

/** The page may change its own object while the request waits. */
function copyOf(body: unknown): BodyInit | null {
  if (body instanceof URLSearchParams) return new URLSearchParams(body);
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) return structuredClone(body) as BodyInit;
  if (body instanceof Document) return new XMLSerializer().serializeToString(body);
  if (!(body instanceof FormData)) return body as BodyInit | null;
  const copy = new FormData();
  for (const [name, value] of body) copy.append(name, value);
  return copy;
}

function holdFetch() {
  wrapMethod(window, 'fetch', (proceed, args) => {
    if (mode !== 'writes') return proceed();
    const [resource, init] = args as Parameters<typeof fetch>;
    const given = resource instanceof Request ? resource : {method: 'GET', url: absolute(resource)};
    if (!mustHold(init?.method ?? given.method, given.url)) return proceed();
    const request = new Request(resource, init);
    args.splice(0, args.length, request);
    const {method, url, headers, signal} = request;
    // An aborted request is handed on, because fetch knows how to refuse it.
    return hold(describe('Fetch', method, url, headers, request.clone()), signal).then((send) =>
      send || signal.aborted ? proceed() : Promise.reject(new TypeError('Failed to fetch')),
    );
  });
}

function holdXhr() {
  const prototype = prototypeOf('XMLHttpRequest') as XMLHttpRequest;
  const [open, send] = ['open', 'send'].map((name) => Reflect.get(prototype, name) as () => void);
  const opened = new WeakMap<XMLHttpRequest, {method: string; url: string; headers: Headers; held?: AbortController}>();
  const fail = (request: XMLHttpRequest) => {
    opened.delete(request);
    Reflect.apply(open as () => void, request, ['GET', NOWHERE]);
    Reflect.apply(send as () => void, request, []);
  };

  wrapMethod(prototype, 'open', (proceed, args, request: XMLHttpRequest) => {
    opened.get(request)?.held?.abort();
    opened.delete(request);
    // A synchronous request cannot wait, and is left to the blocking rule.
    const isAsync = args.length < 3 || !!args[2];
    if (isAsync) opened.set(request, {method: String(args[0]), url: absolute(args[1]), headers: new Headers()});
    return proceed();
  });
  wrapMethod(prototype, 'setRequestHeader', (proceed, [name, value], request: XMLHttpRequest) => {
    proceed();
    opened.get(request)?.headers.append(String(name), String(value));
  });
  wrapMethod(prototype, 'abort', (proceed, _, request: XMLHttpRequest) => {
    const {held} = opened.get(request) ?? {};
    held?.abort();
    // Only a request that has started tells the page that it was aborted.
    if (held) fail(request);
    return proceed();
  });
  wrapMethod(prototype, 'send', (proceed, args, request: XMLHttpRequest) => {
    const entry = opened.get(request);
    if (entry?.held) return;
    if (!entry || !mustHold(entry.method, entry.url)) return void proceed();
    const body = (args[0] = copyOf(args[0]));
    const {signal} = (entry.held = new AbortController());
    void hold(describe('XHR', entry.method, entry.url, entry.headers, new Response(body)), signal).then((maySend) => {
      if (signal.aborted) return;
      opened.delete(request);
      if (maySend) proceed();
      else fail(request);
    });
  });
}

function holdBeacons() {
  wrapMethod(prototypeOf('Navigator'), 'sendBeacon', (proceed, args) => {
    const url = absolute(args[0]);
    if (!mustHold('POST', url)) return proceed();
    const body = (args[1] = copyOf(args[1]));
    void hold(describe('Ping', 'POST', url, new Headers(), new Response(body))).then((send) => send && proceed());
    return true;
  });
}

export function holdRequests() {
  holdFetch();
  holdXhr();
  holdBeacons();
}
