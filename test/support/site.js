import {once} from 'node:events';
import {createServer} from 'node:http';
import {text} from 'node:stream/consumers';

/**
 * A loopback site that records what reaches it. To Chrome, 127.0.0.1 and localhost are different sites.
 * `/api?status=&ms=&body=` answers as told; `route` adds anything else.
 */
export async function startSite() {
  const routes = new Map();
  const requests = [];
  const server = createServer(async (request, response) => {
    const {pathname, searchParams} = new URL(request.url, 'http://site');
    const body = await text(request).catch(() => '');
    if (pathname !== '/favicon.ico') requests.push({method: request.method, path: request.url, body});
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (routes.has(pathname)) return routes.get(pathname)(request, response, body);
    response.statusCode = pathname.startsWith('/api') ? Number(searchParams.get('status') ?? 200) : 404;
    setTimeout(() => response.end(searchParams.get('body') ?? 'ok'), Number(searchParams.get('ms'))).unref();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const otherOrigin = origin.replace('127.0.0.1', 'localhost');

  const route = (path, respond) => routes.set(path, respond);
  const publish = (html, at = origin) => {
    const path = `/page/${routes.size}`;
    route(path, (_, response) =>
      response.end(`<!doctype html><title>Test</title><script>log = []</script><body>${html}`),
    );
    return at + path;
  };
  return {
    server,
    origin,
    otherOrigin,
    requests,
    route,
    publish,
    publishCrossSite: (html) => publish(html, otherOrigin),
    writes: () => requests.filter(({method}) => !['GET', 'OPTIONS'].includes(method)),
    stop: () => server.close().closeAllConnections(),
  };
}

export const COUNTER = `<button onclick="total.textContent = 'Items in cart ' + log.push(1)">Add to cart</button><p id=total>Empty</p>`;

/** A page with one button that logs its clicks, and the arguments that aim at it. */
export const button = (script, rest = '') =>
  `<button onclick="log.push('go'); ${script}">Go</button><p id=out></p>${rest}`;
export const go = {target: 'button "Go"'};

export const orderTable = (rows) => {
  const row = (index) =>
    `<tr><td><a href="/orders/${index}">Order ${index}</a><td>Customer ${index * 7}<td><button onclick="log.push(${index})">Edit</button>`;
  return `<table><tr><th>Order<th>Customer<th>Action${Array.from({length: rows}, (_, index) => row(index)).join('')}</table>`;
};
