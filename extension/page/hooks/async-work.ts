// Promises, storage and images: work that ends in a promise or an event.
import {enter, finish, isOwn, start, type Job} from './causes';
import {
  addEventListener,
  HTMLImageElement,
  Object,
  performance,
  queueMicrotask,
  ReadableStream,
  WeakSet,
} from './natives';
import {prototypeOf, wrapGetter, wrapMethod, wrapSetter, type Callable} from './wrap';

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
const IMAGE_MS = {cached: 100, most: 5000};

// A derived promise is handed back, so that a rejection which the page ignores is still reported.
export const settling = (promise: unknown, job: Job) => (promise as Promise<unknown>).finally(() => finish(job));

function followPromises() {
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
    const job = start('chance', 'an image', {forMs: IMAGE_MS.most});
    followed.add(image);
    // Its address may be set just after its listener. A cached image is complete at once, but its event comes later.
    queueMicrotask(() => {
      if (image.complete || image.loading === 'lazy') job.expiresAt = performance.now() + IMAGE_MS.cached;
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
  followStorage();
}
