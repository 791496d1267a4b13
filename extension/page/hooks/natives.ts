// Taken before the page's scripts run: a page may well have a `URL`, a `Request` or a `Map` of its own.
export const {Error, Map, Math, Number, Object, Proxy, Reflect, Set, String, WeakMap, WeakSet} = window;
export const {AbortController, CustomEvent, Element, ErrorEvent, HTMLImageElement} = window;
export const {ReadableStream, Request, URL, WebSocket} = window;
export const {performance, scheduler} = window;
export const addEventListener = window.addEventListener.bind(window);
export const queueMicrotask = window.queueMicrotask.bind(window);
// eslint-disable-next-line @typescript-eslint/unbound-method -- it is applied to each function in turn
const {toString} = window.Function.prototype;
export const sourceOf = (callback: unknown) => Reflect.apply(toString, callback, []);
