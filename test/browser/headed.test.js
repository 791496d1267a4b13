// A browser with a window, a sharp screen and a password manager, and no flag against throttling.
import {writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {EXTENSION_ID} from '../../shared/product';
import {reportOf} from '../support/agent';
import {startDisplay} from '../support/display';
import {eventually, startPersonalBrowser} from '../support/personal';
import {coloursIn} from '../support/pictures';
import {openPopup} from '../support/popup';
import {useWorld} from '../support/world';

const world = useWorld();
let browser, agent, userTab;

/** Like a password manager, it shows a frame of its own beside a password field that has the focus. */
function passwordManager() {
  const folder = world.folder();
  const files = {
    'manifest.json': JSON.stringify({
      manifest_version: 3,
      name: 'Vault',
      version: '1',
      content_scripts: [{matches: ['http://*/*'], js: ['menu.js']}],
      web_accessible_resources: [{resources: ['menu.html'], matches: ['<all_urls>']}],
    }),
    'menu.html': 'Saved logins',
    'menu.js': `addEventListener('focusin', ({target}) => {
      if (target.type !== 'password') return;
      const menu = document.body.appendChild(document.createElement('div')).attachShadow({mode: 'closed'});
      const frame = menu.appendChild(document.createElement('iframe'));
      if (target.dataset.stubborn) frame.contentWindow.location = chrome.runtime.getURL('menu.html');
      else frame.src = chrome.runtime.getURL('menu.html');
    })`,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

beforeAll(async () => {
  const display = await startDisplay();
  world.atEnd(display.stop);
  browser = await startPersonalBrowser({
    home: world.home,
    profile: world.folder(),
    display: display.name,
    flags: ['--force-device-scale-factor=2'],
    extensions: [resolve('dist/extension'), passwordManager()],
  });
  world.atEnd(() => browser.stop());
  // Playwright makes every page act as if it were in front, so it leaves before the tests begin.
  const popup = await openPopup(browser);
  for (const origin of [world.site.origin, world.site.otherOrigin]) await popup.setAccess(origin, 'act');
  await popup.page.close();
  await popup.close();
  userTab = await browser.inWorker(
    `chrome.tabs.create({url: '${world.site.publish('<input autofocus>')}'}).then(({id}) => id)`,
  );
  agent = world.startAgent('--agent', 'Scout');
});

const activeTabs = () => browser.inWorker('chrome.tabs.query({active: true}).then((tabs) => tabs.map(({id}) => id))');
const pageAt = (url) => eventually(async () => (await browser.targets()).find((target) => target.url === url));
const run = async (command, args) => reportOf(await agent.call(command, args));

async function open(html) {
  const url = world.site.publish(html);
  const {tab} = await run('open', {url, new_tab: true});
  return {tab: tab.id, inPage: async (js) => browser.evaluateIn(await pageAt(url), js)};
}

afterEach(async () => expect(await activeTabs()).toEqual([userTab]));

test('an agent clicks, types and takes a screenshot in a background tab of its own group', async () => {
  const {tab, inPage} = await open(`<input id=field aria-label=Note><p id=out></p>
    <button onclick="log.push(1); requestAnimationFrame(() => setTimeout(() => {
      out.textContent = 'Drawn'; document.body.style.background = '#00f' }, 50))">Draw</button>`);

  expect(await run('click', {target: '"Draw"'})).toMatchObject({next: 'proceed', changes: ['+ "Drawn"']});
  expect(await run('type', {target: '"Note"', text: 'Hello'})).toMatchObject({reason: 'value_kept'});
  expect(await coloursIn((await run('screenshot')).path, inPage)).toContain('0,0,255');
  expect(await inPage('[log, field.value]')).toEqual([[1], 'Hello']);
  const group = `chrome.tabs.get(${tab}).then(({groupId}) => chrome.tabGroups.get(groupId))`;
  expect(await browser.inWorker(group)).toMatchObject({title: 'Scout'});
});

test.each([
  ['click', {target: '"Go"'}],
  ['press', {keys: 'a'}],
])('%s reaches a new page that has painted nothing', async (command, args) => {
  await open('Before');
  const url = world.site.publish(`<div role=button aria-label=Go style="height: 50px"></div>
    <script>onclick = onkeydown = () => log.push(1)</script>`);

  await run('batch', {
    steps: [
      {command: 'open', args: {url}},
      {command, args},
    ],
  });

  expect(await browser.evaluateIn(await pageAt(url), 'log')).toEqual([1]);
});

test('a background tab keeps drawing, page after page', async () => {
  await open('');
  for (const publish of [world.site.publishCrossSite, world.site.publish, world.site.publishCrossSite]) {
    await run('open', {
      url: publish(`<button onclick="let left = 20; (function step() {
        left-- ? requestAnimationFrame(step) : document.body.append('Arrived') })()">Slide</button>`),
    });
    expect(await run('click', {target: '"Slide"'})).toMatchObject({next: 'proceed', changes: ['+ "Arrived"']});
    expect((await run('screenshot')).width).toBeGreaterThan(600);
  }
});

test('a tab that a page opens does not stay in front of the user', async () => {
  await open(`<a target=_blank href="${world.site.publish('Next')}">More</a>`);
  expect(await run('click', {target: '"More"'})).toMatchObject({reason: 'tab_opened'});
  await eventually(async () => (await activeTabs())[0] === userTab);
});

test("when the user opens a tab, the agent's next click is still in its own", async () => {
  const html = '<button onclick="log.push(1)">Buy</button>';
  const {inPage} = await open(html);
  const url = world.site.publish(html);
  userTab = await browser.inWorker(`chrome.tabs.create({url: '${url}'}).then(({id}) => id)`);

  await run('click', {target: '"Buy"'});

  expect(await inPage('log')).toEqual([1]);
  // A hooked function prints with no name.
  expect(await browser.evaluateIn(await pageAt(url), `[log, String(fetch).includes('fetch')]`)).toEqual([[], true]);
});

test('emulation ends when the tab is let go, and is back when the agent returns', async () => {
  const {tab, inPage} = await open('Wide');
  const before = await inPage('innerWidth');
  await run('emulate', {width: 400});

  // A question for the user lets go of the tab.
  await agent.call('ask_user', {message: 'Look at it', timeout_ms: 200});
  expect(await inPage('innerWidth')).toBe(before);

  const popup = await openPopup(browser);
  await popup.answer('Done, hand it back');
  await popup.page.close();
  await popup.close();
  await browser.inWorker(`chrome.tabs.update(${userTab}, {active: true})`);
  await run('snapshot', {tab});
  expect(await inPage('innerWidth')).toBe(400);
});

test.each([0.67, 1.75])('at a zoom of %d, refs and screenshot pixels hit a small target in a frame', async (zoom) => {
  const inner = world.site.publishCrossSite(`<button aria-label=Dot onclick="fetch('/api/dot', {method: 'POST'})"
    style="position: absolute; left: 200px; top: 90px; width: 12px; height: 12px; padding: 0; border: 0; background: #f00"></button>`);
  const {tab, inPage} = await open(
    `<iframe src="${inner}" style="position: absolute; left: 100px; top: 50px; border: 0"></iframe>`,
  );
  await browser.inWorker(`chrome.tabs.setZoom(${tab}, ${zoom})`);
  await eventually(async () => Math.abs((await inPage('devicePixelRatio')) - 2 * zoom) < 0.02);
  world.site.requests.length = 0;

  const hit = {reason: 'request_sent'};
  expect(await agent.click({target: '"Dot"'})).toMatchObject({data: hit});
  const scale = (await run('screenshot')).width / (await inPage('innerWidth'));
  expect(await agent.click({target: `xy:${306 * scale},${146 * scale}`})).toMatchObject({data: hit});
  const colours = await coloursIn((await run('screenshot', {target: '"Dot"'})).path, inPage);
  await browser.inWorker(`chrome.tabs.setZoom(${tab}, 0)`);

  expect(world.site.writes()).toHaveLength(2);
  expect(colours).toContain('255,0,0');
});

describe("a password manager's frame", () => {
  const login = (attributes = '') => `<form method=post action=/api/login>
    <input type=password name=word aria-label=Password ${attributes} onclick="log.push('click')"><button>Log in</button></form>`;

  test.each([
    ['fill', {value: 'open sesame 1'}],
    ['type', {text: 'open sesame 1'}],
  ])('does not stop %s, nor make anything go twice', async (command, args) => {
    const {inPage} = await open(login());
    world.site.requests.length = 0;

    expect(await run('click', {target: '"Password"'})).toMatchObject({sent: true});
    expect(await inPage('log.splice(0)')).toEqual(['click']);
    await inPage('document.activeElement.blur()');
    expect(await run(command, {target: '"Password"', ...args})).toMatchObject({reason: 'value_kept'});
    expect(await run('click', {target: '"Log in"'})).toMatchObject({verdict: 'navigated'});

    expect(world.site.writes()).toMatchObject([{body: 'word=open+sesame+1'}]);
  });

  test('that cannot be taken out is named', async () => {
    const {inPage} = await open(login('data-stubborn=yes'));
    await run('click', {target: '"Password"'});

    const {error} = await eventually(() => agent.snapshot().then((reply) => !reply.ok && reply));

    expect(error).toMatchObject({message: expect.stringMatching(/another extension \([a-p]{32}\)/)});
    expect(error.hint).toContain('chrome://extensions');
    expect(await inPage('log')).toEqual(['click']);
  });
});

test('upload works with access to file URLs turned off', async () => {
  const {targetId} = await browser.send('Target.createTarget', {url: 'chrome://extensions/', background: true});
  const settings = await pageAt('chrome://extensions/');
  await eventually(() => browser.evaluateIn(settings, '!!chrome.developerPrivate'));
  await browser.evaluateIn(
    settings,
    `chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true}).then(() =>
    chrome.developerPrivate.updateExtensionConfiguration({extensionId: '${EXTENSION_ID}', fileAccess: false}))`,
  );
  await browser.send('Target.closeTarget', {targetId});
  await eventually(() =>
    browser.inWorker('chrome.extension.isAllowedFileSchemeAccess().then((is) => !is)').catch(() => false),
  );
  await browser.allowEverything();
  const file = join(world.folder(), 'big.bin');
  writeFileSync(file, Buffer.alloc(7_000_000, 'abc'));
  await eventually(async () => (await agent.status()).ok);
  const {inPage} = await open('<input id=picker type=file hidden><button onclick="picker.click()">Attach</button>');
  await browser.inWorker(`chrome.tabs.update(${userTab}, {active: true})`);

  expect(await run('upload', {target: '"Attach"', files: [file]})).toMatchObject({reason: 'value_kept'});
  expect(await inPage(`picker.files[0].text().then((text) => text === 'abc'.repeat(3e6).slice(0, 7e6))`)).toBe(true);

  const zone = await open(`<p ondragover="return false"
    ondrop="log.push(event.dataTransfer.files[0].size); return false">Drop here</p>`);
  await browser.inWorker(`chrome.tabs.update(${userTab}, {active: true})`);
  await run('upload', {target: '"Drop here"', files: [file]});
  expect(await zone.inPage('log')).toEqual([7_000_000]);
});
