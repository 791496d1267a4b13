// Requests, messages and storage: work that ends in a promise or an event.
import {AMBIENT, cancel, enter, finish, isOwn, noteRequest, start, trace, type Job} from './causes';
import {
  addEventListener,
  HTMLImageElement,
  Object,
  performance,
  queueMicrotask,
  ReadableStream,
  Request,
  String,
  URL,
  WeakMap,
  WeakSet,
  WebSocket,
} from './natives';
import {afterConstructing, prototypeOf, wrapGetter, wrapMethod, wrapSetter, type Callable} from './wrap';

const PROMISING: Record<string, string[]> = {
  Response: ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData'],
  ReadableStreamDefaultReader: ['read'],
  ReadableStream: ['pipeTo'],
  Blob: ['text', 'arrayBuffer'],
  SubtleCrypto: [
    'digest',
    'encrypt',
    'decrypt',
    'sign',
    'verify',
    'deriveBits',
    'deriveKey',
    'importKey',
    'generateKey',
  ],
  CacheStorage: ['open', 'match'],
  Cache: ['match', 'put'],
  Clipboard: ['write', 'writeText'],
  Scheduler: ['yield'],
  HTMLImageElement: ['decode'],
};
const ANSWER_MS = {port: 100, socket: 500, greeting: 1000, worker: 3000, image: 5000};

const absolute = (url: unknown) => URL.parse(url instanceof Request ? url.url : String(url), document.baseURI)?.href;

// A derived promise is handed back, so that a rejection which the page ignores is still reported.
const settling = (promise: unknown, job: Job) => (promise as Promise<unknown>).finally(() => finish(job));

function followPromises() {
  wrapMethod(window, 'fetch', (proceed, [resource]) => {
    const url = absolute(resource) ?? '';
    noteRequest(url);
    return settling(proceed(), start('request', url));
  });
  const follow = (owner: object | undefined, method: string, label: string) =>
    wrapMethod(owner, method, (proceed) => settling(proceed(), start('task', label)));
  for (const [owner, methods] of Object.entries(PROMISING)) {
    for (const method of methods) follow(prototypeOf(owner), method, `${owner}.${method}`);
  }
  // The iterators' prototype takes a millisecond to get at, which few pages need spend.
  let iterators: object | undefined;
  wrapGetter(prototypeOf('Response'), 'body', (proceed) => {
    if (!iterators)
      follow((iterators = Object.getPrototypeOf(new ReadableStream().values()) as object), 'next', 'a stream');
    return proceed();
  });
  wrapMethod(prototypeOf('Navigator'), 'sendBeacon', (proceed, [url]) => {
    noteRequest(absolute(url) ?? '');
    return proceed();
  });
  for (const method of ['back', 'forward', 'go']) {
    wrapMethod(prototypeOf('History'), method, (proceed) => {
      const job = start('task', 'a step through history', {forMs: 300});
      addEventListener('popstate', () => finish(job), {once: true, capture: true});
      return proceed();
    });
  }
  wrapMethod(prototypeOf('Scheduler'), 'postTask', (proceed, args) => {
    const [callback, options] = args as [Callable, {delay?: number} | undefined];
    const job = start('timer', 'a scheduled task', {delayMs: options?.delay ?? 0});
    args[0] = () => {
      enter(job.cause);
      return callback();
    };
    return settling(proceed(), job);
  });
}

function followXhr() {
  const sent = new WeakMap<XMLHttpRequest, {url: string; job?: Job}>();
  wrapMethod(prototypeOf('XMLHttpRequest'), 'open', (proceed, [, url], request: XMLHttpRequest) => {
    cancel(sent.get(request)?.job);
    sent.set(request, {url: absolute(url) ?? ''});
    return proceed();
  });
  wrapMethod(prototypeOf('XMLHttpRequest'), 'send', (proceed, _, request: XMLHttpRequest) => {
    const entry = sent.get(request);
    if (entry) {
      noteRequest(entry.url);
      entry.job = start('request', entry.url);
    }
    return proceed();
  });
  // Listening from birth puts this ahead of the page's own listeners.
  afterConstructing('XMLHttpRequest', (request: XMLHttpRequest) => {
    request.addEventListener('readystatechange', () => {
      const job = sent.get(request)?.job;
      if (job && request.readyState === request.DONE) finish(job);
    });
  });
}

/** A message is put down to whoever last sent one that it may answer. */
function followMessages() {
  const awaited = new WeakMap<object, Job[]>();
  const otherEnd = new WeakMap<MessagePort, MessagePort>();
  const listen = (receiver: EventTarget) => {
    if (awaited.has(receiver)) return;
    awaited.set(receiver, []);
    receiver.addEventListener('message', () => {
      const queue = awaited.get(receiver) ?? [];
      // A peer that is asked something may say nothing first.
      if (queue.length > 1 && queue[0]?.kind === 'chance') cancel(queue.shift());
      const job = queue.shift();
      if (job) finish(job);
      else enter(AMBIENT);
    });
  };
  const expect = (receiver: object | undefined, forMs: number, kind: Job['kind'] = 'task') => {
    const queue = receiver && awaited.get(receiver);
    if (!queue) return;
    while (queue[0] && queue[0].expiresAt < performance.now()) queue.shift();
    queue.push(start(kind, 'the answer to a message', {forMs}));
  };

  for (const name of ['WebSocket', 'EventSource', 'Worker']) {
    afterConstructing(name, (peer: EventTarget) => {
      listen(peer);
      trace(name === 'Worker' ? 'worker' : 'connection');
      if (isOwn()) expect(peer, ANSWER_MS.greeting, 'chance');
    });
  }
  afterConstructing('MessageChannel', ({port1, port2}: MessageChannel) => {
    otherEnd.set(port1, port2).set(port2, port1);
  });
  // A port hears nothing until one of these, so one that has had neither is in a worker or a frame.
  const opening = (proceed: () => unknown, _: unknown, port: MessagePort) => {
    listen(port);
    return proceed();
  };
  wrapSetter(prototypeOf('MessagePort'), 'onmessage', opening);
  wrapMethod(prototypeOf('MessagePort'), 'start', opening);
  wrapMethod(prototypeOf('MessagePort'), 'postMessage', (proceed, _, port: MessagePort) => {
    const other = otherEnd.get(port);
    if (other && awaited.has(other)) expect(other, ANSWER_MS.port);
    else if (isOwn()) {
      trace('worker');
      expect(port, ANSWER_MS.greeting, 'chance');
    }
    return proceed();
  });
  // A message to another site's frame cannot be heard, but the page has to take hold of its window first.
  wrapGetter(prototypeOf('HTMLIFrameElement'), 'contentWindow', (proceed) => {
    trace('frame');
    start('chance', 'the answer of a frame', {forMs: ANSWER_MS.greeting});
    return proceed();
  });
  for (const [owner, method, kind] of [
    [WebSocket.prototype, 'send', 'socket'],
    [prototypeOf('Worker'), 'postMessage', 'worker'],
  ] as const) {
    wrapMethod(owner, method, (proceed, _, peer: WebSocket | Worker) => {
      const result = proceed();
      // A closed socket drops what it is given without a word.
      if (peer instanceof WebSocket && peer.readyState !== peer.OPEN) return result;
      trace(kind === 'socket' ? 'socket_send' : 'worker');
      if (isOwn()) expect(peer, ANSWER_MS[kind]);
      return result;
    });
  }
}

function followStorage() {
  const until = (owner: object | undefined, method: string, ends: string[]) =>
    wrapMethod(owner, method, (proceed, _, self: EventTarget) => {
      const source = (proceed() as EventTarget | undefined) ?? self;
      const job = start('task', 'storage', {forMs: 3000});
      for (const end of ends) source.addEventListener(end, () => finish(job), {once: true});
      return source === self ? undefined : source;
    });
  until(prototypeOf('IDBFactory'), 'open', ['success', 'error']);
  until(prototypeOf('IDBDatabase'), 'transaction', ['complete', 'abort']);
  for (const method of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) {
    until(prototypeOf('FileReader'), method, ['load', 'error', 'abort']);
  }
}

/** A page may wait for a picture before it shows anything, as a lightbox does. */
function followImages() {
  const followed = new WeakSet<HTMLImageElement>();
  const follow = (proceed: () => unknown, image: unknown) => {
    if (!(image instanceof HTMLImageElement) || followed.has(image) || !isOwn()) return proceed();
    const job = start('chance', 'an image', {forMs: ANSWER_MS.image});
    followed.add(image);
    // Its address may be set just after its listener. A cached image is complete at once, but its event comes later.
    queueMicrotask(() => {
      if (image.complete || image.loading === 'lazy') job.expiresAt = performance.now() + ANSWER_MS.port;
    });
    for (const end of ['load', 'error']) image.addEventListener(end, () => finish(job), {once: true});
    return proceed();
  };
  wrapSetter(prototypeOf('HTMLElement'), 'onload', (proceed, _, self) => follow(proceed, self));
  wrapMethod(prototypeOf('EventTarget'), 'addEventListener', (proceed, [type], self) =>
    type === 'load' ? follow(proceed, self) : proceed(),
  );
}

export function followAsyncWork() {
  followImages();
  followPromises();
  followXhr();
  followMessages();
  followStorage();
}
