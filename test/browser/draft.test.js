import {usePersonalBrowser, writesAt} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const SEND = {target: 'button "Send"'};
const POST = `fetch('/api/save', {method: 'POST'})`;
const button = (script) => `<button onclick="${script}">Send</button>`;
const blocked = (url) => expect.objectContaining({url: expect.stringContaining(url), error: 'blocked'});

function serveWorker(script) {
  world.site.route('/worker.js', (_, response) => response.setHeader('content-type', 'text/javascript').end(script));
}

const expectNoWrites = async () => expect(await writesAt(world.site)).toEqual([]);

test.each([
  ['fetch', `${POST}.catch(() => {}); this.after('Saved!')`],
  ['a DELETE by XMLHttpRequest', `const x = new XMLHttpRequest(); x.open('DELETE', '/api/save'); x.send()`],
  ['a beacon', `navigator.sendBeacon('/api/save', 'x')`],
  ['a dedicated worker', `new Worker('/worker.js')`],
  ['a new socket', `new WebSocket('ws://' + location.host + '/api/save')`],
])('%s is blocked, named, and no success', async (_, script) => {
  serveWorker(POST);
  await world.open('draft', button(script));

  const {data} = await world.agent.click(SEND);

  expect(data).toMatchObject({verdict: 'changed', reason: 'write_blocked', next: 'inspect'});
  expect(data.requests).toEqual([blocked('/api/save')]);
  await expectNoWrites();
  expect(world.site.requests.filter(({path}) => path === '/api/save')).toEqual([]);
});

test("a service worker's write is blocked, even when it tells the page that all went well", async () => {
  serveWorker(`
    onactivate = (event) => event.waitUntil(clients.claim());
    onfetch = (event) => event.request.url.endsWith('/sync') && event.respondWith(${POST}.catch(() => new Response('queued')));`);
  const page = await world.open(
    'draft',
    `<script>navigator.serviceWorker.register('/worker.js')</script>${button(`fetch('/sync').then(() => this.after('Saved!'))`)}`,
  );
  await eventually(() => page.evaluate(() => !!navigator.serviceWorker.controller));

  const {data} = await world.agent.click({...SEND, expect: {text: 'Saved!'}});

  expect(data).toMatchObject({reason: 'write_blocked', next: 'inspect'});
  expect(data.requests).toContainEqual(blocked('/api/save'));
  await expectNoWrites();
});

test('a cross-site frame is blocked, even where its own site has act access', async () => {
  const {site, popup, agent} = world;
  await popup.setAccess(site.otherOrigin, 'act');
  await world.open('draft', `<iframe src="${site.publishCrossSite(button(`${POST}.catch(() => {})`))}"></iframe>`);

  expect((await agent.click(SEND)).data).toMatchObject({reason: 'write_blocked', requests: [blocked('/api/save')]});
  await expectNoWrites();
});

test.each([
  [
    'a form sent to a new window',
    () => '<form method=post action=/api/save target=_blank><button>Send</button></form>',
  ],
  [
    'a blank window that the page writes from',
    () => button(`window.open('').${POST.replace("'/api", "location.origin + '/api")}`),
  ],
  [
    'a window of the same site',
    ({publish}) => button(`window.open('${publish(`<script>${POST}</script>`)}', '', 'noopener')`),
  ],
  [
    'a window of another site',
    ({publishCrossSite}) => button(`window.open('${publishCrossSite(`<script>${POST}</script>`)}')`),
  ],
])('%s is blocked and named', async (_, markup) => {
  await world.popup.setAccess(world.site.otherOrigin, 'read');
  await world.open('draft', markup(world.site));

  const first = (await world.agent.click(SEND)).data;

  const isNamed = (report) => /api\/save.*blocked/.test(JSON.stringify([report.requests, report.late]));
  if (isNamed(first)) expect(first.next).toBe('inspect');
  else await eventually(async () => isNamed((await world.agent.scroll()).data));
  await expectNoWrites();
});

test('a write after the reply is blocked, and told with the next action', async () => {
  const page = await world.open('draft', button(`this.after('Saving'); save = () => ${POST}.catch(() => 'failed')`));
  await world.agent.click(SEND);
  expect(await page.evaluate('save()')).toBe('failed');

  await eventually(async () => (await world.agent.scroll()).data.late?.includes('POST "/api/save" was blocked'));
  await expectNoWrites();
});

test('the block outlasts the debugger, the worker and the agent, until the user takes the tab back', async () => {
  const {browser, popup, site} = world;
  const page = await world.open('draft', 'Draft');
  const write = () => page.evaluate(`${POST}.then(() => 'sent', () => 'failed')`);

  await browser.inWorker(`chrome.debugger.detach({tabId: ${world.tab}})`);
  expect(await write()).toBe('failed');
  await world.restartWorker();
  world.agent.child.kill();
  expect(await write()).toBe('failed');
  await expectNoWrites();

  await popup.view('Agents');
  await popup.button('Take back and unblock').click();
  await eventually(async () => (await write()) === 'sent');
  expect(site.writes()).toHaveLength(1);
});

test("closing the tab lets no parting write out, and the user's own tab on the site still writes", async () => {
  const {site, popup, agent} = world;
  await world.open('draft', `<script>onpagehide = () => navigator.sendBeacon('/api/save')</script>`);
  const own = await popup.context.newPage();
  await own.goto(site.publish('Mine'));

  await agent.close();
  await expectNoWrites();

  expect(await own.evaluate(`${POST}.then(({status}) => status)`)).toBe(200);
});

test('a tab that the user opens just after a click writes as it loads', async () => {
  const {site, popup, agent} = world;
  await world.open('draft', button(''));
  await agent.click(SEND);
  site.route('/mine', (_, response) => setTimeout(() => response.end(`<script>${POST}</script>`), 200));

  await (await popup.context.newPage()).goto(`${site.origin}/mine`);

  expect(await eventually(() => site.writes()[0])).toMatchObject({path: '/api/save'});
});

test('ask_user does not lift the block; the user can, to log in, and it returns with the agent', async () => {
  const {agent, popup, site} = world;
  const page = await world.open('draft', 'Log in');
  const write = () => page.evaluate(`${POST}.then(() => 'sent', () => 'failed')`);
  const asking = agent.ask_user({message: 'Please log in.'});
  await popup.questions.waitFor();
  expect(await write()).toBe('failed');

  await popup.button('Unblock writes').click();
  await eventually(async () => (await write()) === 'sent');
  await popup.answer('Done, hand it back');
  await asking;

  expect(await write()).toBe('failed');
  expect(site.writes()).toHaveLength(1);
});

test('a page that loaded before the block is asked about until it is reloaded; a script never runs', async () => {
  const {popup, agent, site} = world;
  const page = await world.open('act', button(`log.push('click')`));
  await popup.setAccess(site.origin, 'draft');

  const clicking = agent.click(SEND);
  expect(await popup.deny()).toContain('loaded before');
  expect((await clicking).error.code).toBe('PERM_DENIED');
  expect(await page.evaluate('log')).toEqual([]);

  await agent.reload();
  await agent.click(SEND);
  expect(await page.evaluate('log')).toEqual(['click']);
  expect((await agent.eval({js: '1'})).error.code).toBe('PERM_DENIED');
});
