// The browser's own prompts and warnings, in a browser with a window.
import {execFileSync} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:https';
import {join} from 'node:path';
import {EXTENSION_ID} from '../../shared/product';
import {reportOf} from '../support/agent';
import {startDisplay} from '../support/display';
import {eventually, startPersonalBrowser} from '../support/personal';
import {button, go} from '../support/site';
import {useWorld} from '../support/world';

const world = useWorld();
let browser, agent;

beforeAll(async () => {
  const display = await startDisplay();
  world.atEnd(display.stop);
  const flags = ['--use-fake-device-for-media-stream'];
  browser = await startPersonalBrowser({home: world.home, profile: world.folder(), display: display.name, flags});
  world.atEnd(() => browser.stop());
  await browser.allowEverything();
  agent = world.startAgent();
  world.site.route('/private', ({headers}, response) =>
    response.writeHead(headers.authorization ? 200 : 401, {'www-authenticate': 'Basic realm="Staff"'}).end('Staff'),
  );
});

async function run(command, args) {
  const reply = await agent.call(command, args);
  return {...reportOf(reply), ...reply.error};
}
const inPage = async (js) => (await run('eval', {js})).value;
/** A passkey needs a host name. */
const open = (html) => run('open', {url: world.site.publishCrossSite(html), new_tab: true});
const OTHER = `<button onclick="log.push('other'); out.append('Other')">Other</button>`;
const ASK_FOR_PASSKEY = `navigator.credentials.get({signal: stopper.signal, publicKey: {challenge: new Uint8Array(16)}})`;
const other = {target: 'button "Other"'};
const named = (words) => ({reason: 'browser_prompt', hint: expect.stringMatching(words)});

afterEach(() => agent.close());

describe('a certificate warning', () => {
  const reached = [];
  let url;

  beforeAll(async () => {
    const pem = join(world.folder(), 'self-signed.pem');
    const make = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost`.split(' ');
    execFileSync('openssl', [...make, '-keyout', `${pem}.key`, '-out', pem], {stdio: 'ignore'});
    const identity = {key: readFileSync(`${pem}.key`), cert: readFileSync(pem)};
    const server = createServer(identity, (request, response) => response.end(String(reached.push(request.url))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    world.atEnd(() => server.close().closeAllConnections());
    url = `https://localhost:${server.address().port}/`;
  });

  async function meetWarning() {
    await open(`<h1>Before</h1><a href="${url}">Bank</a>`);
    expect(await run('click', {target: 'link "Bank"'})).toMatchObject({next: 'inspect', ...named(/certificate/)});
  }

  test('is never passed, and back leaves it', async () => {
    await meetWarning();

    expect(await run('snapshot')).toMatchObject({code: 'NOT_ACTIONABLE', hint: expect.stringMatching(/certificate/)});
    expect(await run('type', {text: 'thisisunsafe'})).toMatchObject({code: 'NOT_ACTIONABLE', sent: false});
    expect(await run('reload')).toMatchObject({verdict: 'navigated', url, ...named(/certificate/)});
    expect((await run('back')).view.text).toContain('Before');
    expect(reached).toEqual([]);
  });

  test.each([false, true])('is left with open (after the debugger has let go: %s)', async (letsGo) => {
    await meetWarning();
    const tabId = (await run('status')).tab.id;
    if (letsGo) await browser.inWorker(`chrome.debugger.detach({tabId: ${tabId}}).catch(() => {})`);

    expect(await run('open', {url: world.site.publish(button(''))})).toMatchObject({next: 'proceed'});
    await run('click', go);
    expect(await inPage('log')).toEqual(['go']);
  });
});

test('a page behind basic auth is named, and back leaves it', async () => {
  await open(button(`location = '/private'`));

  expect(await run('click', go)).toMatchObject({verdict: 'navigated', ...named(/password.*ask_user/)});
  expect((await run('snapshot')).hint).toMatch(/password.*ask_user/);
  expect(await run('back')).toMatchObject({next: 'proceed'});
});

/**
 * Whether a prompt covers the page, and how soon, depends on the system. The click arrives, or is refused unsent, or is
 * swallowed by a prompt that has only just opened. The reply must say which.
 */
async function expectNoLostClick(words) {
  const second = await run('click', other);
  const log = await inPage('log');
  if (log.includes('other')) expect(second).toMatchObject({sent: true, next: 'proceed'});
  else if (second.sent) expect(second).toMatchObject({next: 'inspect', ...named(/prompt.*covers/)});
  else expect(second).toMatchObject({code: 'NOT_ACTIONABLE', ...named(words)});
  expect(log).toEqual(second.next === 'proceed' ? ['go', 'other'] : ['go']);
}

test.each([
  ['basic auth for a request', `fetch('/private')`, /password/],
  ['a passkey', `navigator.credentials.get({publicKey: {challenge: new Uint8Array(16)}}).catch(() => {})`, /passkey/],
  ['a chooser', `navigator.usb.requestDevice({filters: []}).catch(() => {})`, /choose a device/],
])('%s is named, no click is lost under it, and reload closes it', async (_, script, words) => {
  await open(button(script, OTHER));

  expect(await run('click', go)).toMatchObject({sent: true, next: 'inspect', ...named(words)});
  await expectNoLostClick(words);

  expect(await run('reload')).toMatchObject({next: 'proceed'});
  expect(await run('click', other)).toMatchObject({next: 'proceed'});
  expect(await inPage('log')).toEqual(['other']);
});

test.each([
  button(`location = 'meeting://join'`, OTHER),
  `<a role=button href="mailto:ann@example.com" onclick="log.push('go')">Go</a><p id=out></p>${OTHER}`,
  `<a role=button href="slack://open" target=_blank onclick="log.push('go')">Go</a><p id=out></p>${OTHER}`,
  button(`window.open('Slack://open')`, OTHER),
])('a link for another app is named and not followed (%#)', async (html) => {
  await open(html);

  expect(await run('click', go)).toMatchObject(named(/another app.*ask_user/));
  expect(await run('click', other)).toMatchObject({next: 'proceed'});
  expect(await inPage('log')).toEqual(['go', 'other']);
});

test.each([
  ['a redirect', `location = '/to-app'`],
  ['a frame', `document.body.appendChild(document.createElement('iframe')).src = 'meeting://join'`],
])('the prompt that %s to another app brings is named, and a new tab is free of it', async (_, script) => {
  world.site.route('/to-app', (_, response) => response.writeHead(302, {location: 'meeting://join'}).end());
  const {url} = await open(button(script, OTHER));

  expect(await run('click', go)).toMatchObject(named(/another app.*ask_user/));
  await expectNoLostClick(/close this tab/);

  await run('close');
  await run('open', {url});
  expect(await run('click', other)).toMatchObject({next: 'proceed'});
});

test('a passkey prompt that the page withdraws no longer stands in the way', async () => {
  await open(
    button(`window.stopper = new AbortController(); window.asked = ${ASK_FOR_PASSKEY}.catch(() => {})`, OTHER),
  );
  await run('click', go);
  expect(await run('click', other)).toMatchObject({sent: false, ...named(/passkey.*ask_user/)});

  await inPage('stopper.abort(), asked');

  await eventually(async () => (await run('click', other)).next === 'proceed');
  expect(await inPage('log')).toEqual(['go', 'other']);
});

test.each([
  ['location', 'navigator.geolocation.getCurrentPosition(() => {})'],
  ['notifications', 'Notification.requestPermission()'],
  ['camera', 'navigator.mediaDevices.getUserMedia({video: true})'],
])('a request for %s is named, and the page can still be used', async (what, script) => {
  await open(button(script, OTHER));

  expect(await run('click', go)).toMatchObject(named(new RegExp(`${what}.*ask_user`)));
  expect(await run('click', other)).toMatchObject({next: 'proceed'});
});

test('a permission that is settled, or is asked for as the page loads, is no obstacle', async () => {
  const setting = {permission: {name: 'geolocation'}, setting: 'denied', origin: world.site.otherOrigin};
  await browser.send('Browser.setPermission', setting);
  const locate = `navigator.geolocation.getCurrentPosition(() => {}, () => out.append('No place'))`;

  const opened = await open(button(locate, '<script>Notification.requestPermission()</script>'));

  expect(opened).toMatchObject({next: 'proceed'});
  expect(await run('click', go)).toMatchObject({reason: 'tree_delta'});
});

test.each([
  ['the page', 'print()'],
  ['by a command', `document.execCommand('print')`],
  ['a window that it writes', `const sheet = window.open(); sheet.document.write('Invoice'); sheet.print()`],
])('printing %s points to pdf, and stops nothing', async (_, script) => {
  await open(button(script, OTHER));

  expect(await run('click', go)).toMatchObject(named(/print.*pdf/));
  expect(readFileSync((await run('pdf')).path, 'latin1')).toMatch(/^%PDF/);
  expect(await run('click', other)).toMatchObject({next: 'proceed'});
});

test('a new tab that prints before the agent looks at it is named, and can be closed', async () => {
  await open(
    `<a target=_blank href="${world.site.publish('Invoice<script>onload = () => print()</script>')}">Print</a>`,
  );
  const {id: tab} = (await run('click', {target: 'link "Print"'})).tab;
  await eventually(async () => (await browser.targets()).some(({url}) => url.startsWith('chrome://print/')));

  expect((await run('snapshot', {tab})).hint).toMatch(/print dialog.*ask_user/);
  expect(await run('close', {tab})).toMatchObject({reason: 'tab_closed'});
});

test('a prompt that opened while the tab was let go is noticed by the click that it swallows, until it closes', async () => {
  const {tab, url} = await open(button('', OTHER));
  await browser.inWorker(`chrome.debugger.detach({tabId: ${tab.id}})`);
  const page = (await browser.targets()).find((target) => target.url === url);
  await browser.evaluateIn(page, `stopper = new AbortController(); void ${ASK_FOR_PASSKEY}`);

  const swallowed = await eventually(() => run('click', other).then((report) => report.next !== 'proceed' && report));

  expect(swallowed).toMatchObject(named(/covers it.*ask_user/));
  expect(await run('click', other)).toMatchObject({sent: false});

  await browser.evaluateIn(page, 'stopper.abort()');
  await eventually(async () => (await run('click', other)).next === 'proceed');
});

test('the answer to a form that Chrome has put to sleep is not sent again', async () => {
  const {tab} = await open('<form method=post action=/api/order><button>Go</button></form>');
  await run('click', go);
  await browser.inWorker(`chrome.tabs.create({}).then(() => chrome.tabs.discard(${tab.id}))`);

  expect(await run('reload')).toMatchObject({verdict: 'navigated', next: 'proceed'});
  expect(world.site.writes().filter(({path}) => path === '/api/order')).toHaveLength(1);
});

test('when a sign-in window closes itself, its opener is the current tab again', async () => {
  const signIn = world.site.publish(`<button onclick="opener.postMessage('Ann', '*'); window.close()">Allow</button>`);
  const {tab} = await open(
    button(
      `window.open('${signIn}', '', 'popup')`,
      `<script>onmessage = ({data}) => out.append('Hi ' + data)</script>`,
    ),
  );
  await run('tabs', {use: (await run('click', go)).tab.id});

  expect(await run('click', {target: 'button "Allow"'})).toMatchObject({reason: 'tab_closed', tab: {id: tab.id}});
  expect(await run('wait', {text: 'Hi Ann'})).toMatchObject({holds: true});
});

test('site access "On click" is named', async () => {
  await open(`<a href="${world.site.publish('Next')}">Next</a>`);
  await browser.send('Target.createTarget', {url: 'chrome://extensions/', background: true});
  const settings = await eventually(async () =>
    (await browser.targets()).find(({url}) => url.startsWith('chrome://ext')),
  );
  await eventually(() => browser.evaluateIn(settings, '!!chrome.developerPrivate'));
  const setAccess = async (hostAccess) => {
    const change = JSON.stringify({extensionId: EXTENSION_ID, hostAccess});
    await browser.evaluateIn(settings, `chrome.developerPrivate.updateExtensionConfiguration(${change})`);
    await eventually(async () => !!(await run('status')).limited_site_access === (hostAccess === 'ON_CLICK'));
  };
  const refused = {code: 'PERM_DENIED', hint: expect.stringContaining('On all sites')};

  await setAccess('ON_CLICK');
  expect(await run('open', {url: world.site.publish('Next')})).toMatchObject({...refused, sent: false});
  await run('click', {target: 'link "Next"'});
  expect(await run('snapshot')).toMatchObject(refused);

  await setAccess('ON_ALL_SITES');
  expect((await run('reload')).view.text).toContain('Next');
});
