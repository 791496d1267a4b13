// Things go wrong in the middle of an action. The server counts what really arrived.
import {execFileSync} from 'node:child_process';
import {reportOf} from '../support/agent';
import {eventually} from '../support/personal';
import {COUNTER} from '../support/site';
import {useWorld} from '../support/world';

const world = useWorld();
const pay = {target: 'button "Pay"'};
let browser, agent, tab, otherTab, url, payments, arrived;
let agents = 0;

beforeAll(async () => {
  browser = await world.startBrowser();
  // It is never answered, so the watch is still going when the fault comes.
  world.site.route('/pay', () => arrived(payments++));
});

async function begin(script = '') {
  agent = world.startAgent('--agent', `agent ${++agents}`);
  payments = 0;
  url = world.site.publish(`<button onclick="fetch('/pay', {method: 'POST'}); ${script}">Pay</button>${COUNTER}`);
  otherTab = (await agent.open({url: world.site.publishCrossSite(COUNTER)})).data.tab.id;
  tab = (await agent.open({url, new_tab: true})).data.tab.id;
}

/** Clicks, and causes the fault as soon as the server has the payment. */
async function payDuring(fault, args) {
  const hasArrived = new Promise((done) => (arrived = done));
  const reply = agent.click({...pay, ...args});
  await hasArrived;
  await fault();
  return reportOf(await reply);
}

const page = async () => (await browser.targets()).find((target) => target.url === url);
const addToCart = async (args) => {
  const {data, error} = await agent.click({target: '"Add to cart"', ...args});
  return data ?? error;
};
const works = {verdict: 'changed', changes: expect.arrayContaining(['+ "Items in cart 1"'])};
const lost = (reason) => ({verdict: 'unknown', reason, sent: true, next: 'inspect'});

afterEach(async () => {
  const ids = agent.heard.map((line) => JSON.parse(line).id);
  await agent.stop();
  await browser.inWorker(
    `chrome.tabs.query({url: 'http://*/*'}).then((tabs) => chrome.tabs.remove(tabs.map(({id}) => id)))`,
  );
  expect(payments).toBe(1);
  expect(ids).toEqual([...new Set(ids)]);
});

test('the tab closes', async () => {
  await begin();
  expect(await payDuring(() => browser.inWorker(`chrome.tabs.remove(${tab})`))).toMatchObject(lost('tab_closed'));
  expect((await agent.snapshot()).error.message).toMatch(/closed/);
  expect(await addToCart({tab: otherTab})).toMatchObject(works);
});

test('the tab crashes', async () => {
  await begin();
  const crash = async () => void browser.sendTo(await page(), 'Page.crash').catch(() => {});

  expect(await payDuring(crash)).toMatchObject(lost('read_failed'));
  expect((await agent.snapshot()).error.message).toMatch(/crashed/);
  expect(await addToCart({tab: otherTab})).toMatchObject(works);
  expect((await agent.reload()).data).toMatchObject({verdict: 'navigated'});
  expect(await addToCart()).toMatchObject(works);
});

test('the tab is sent elsewhere', async () => {
  await begin();
  const elsewhere = world.site.publishCrossSite(COUNTER);

  const report = await payDuring(() => browser.inWorker(`chrome.tabs.update(${tab}, {url: '${elsewhere}'})`));

  expect(report).toMatchObject({verdict: 'navigated', sent: true, url: elsewhere});
  expect(await addToCart()).toMatchObject(works);
});

test.each([
  ['in the handler', 'for (;;);'],
  ['a moment later', 'setTimeout(() => { for (;;); }, 50)'],
])('the page enters an endless loop %s', async (_, loop) => {
  await begin(loop);

  const report = await payDuring(async () => expect(await addToCart({tab: otherTab})).toMatchObject(works), {
    timeout_ms: 2500,
  });

  expect(report).toMatchObject(lost('page_unresponsive'));
  expect((await agent.click(pay)).error).toMatchObject({
    message: 'the page is not responding',
    evidence: {sent: false},
  });
  expect((await agent.close()).data).toMatchObject({reason: 'tab_closed'});
});

test('the worker is stopped', async () => {
  await begin();
  const {ref} = (await agent.find(pay)).data.matches[0];
  const stopWorker = async () => browser.send('Target.closeTarget', {targetId: (await browser.worker()).targetId});

  expect(await payDuring(stopWorker)).toMatchObject(lost('connection_lost'));
  // Any event in a tab starts the worker again. Its alarm would take half a minute.
  await browser.send('Target.createTarget', {url: world.site.publish('Another tab'), background: true});
  await eventually(async () => (await agent.status()).ok, 40_000);
  expect(await addToCart()).toMatchObject(works);
  expect((await agent.click({target: ref})).error).toMatchObject({code: 'STALE_REF', evidence: {sent: false}});
});

test('the host is killed', async () => {
  await begin();
  const host = Number(execFileSync('pgrep', ['-P', `${browser.child.pid}`, '-f', 'native']));

  expect(await payDuring(() => process.kill(host, 'SIGKILL'))).toMatchObject(lost('connection_lost'));
  expect(await addToCart()).toMatchObject(works);
});

test('the agent goes away, and what it had queued is dropped', async () => {
  await begin();
  const hasArrived = new Promise((done) => (arrived = done));
  void Promise.all([agent.click(pay), agent.click(pay)]);
  await hasArrived;
  agent.child.kill('SIGKILL');

  agent = world.startAgent('--agent', `agent ${agents}`);

  expect(await addToCart()).toMatchObject(works);
});

test('the tab is discarded', async () => {
  await begin();
  await browser.inWorker(`chrome.tabs.update(${otherTab}, {active: true})`);

  const report = await payDuring(() => browser.inWorker(`chrome.tabs.discard(${tab})`));

  expect(report).toMatchObject({verdict: 'unknown', sent: true, next: 'inspect'});
  expect(await addToCart()).toMatchObject(works);
});

test('DevTools opens on the tab', async () => {
  await begin();
  const openDevTools = async () => {
    await browser.send('Target.openDevTools', {targetId: (await page()).targetId});
    await eventually(async () => (await browser.targets()).some((target) => target.url.startsWith('devtools:')));
  };

  expect(await payDuring(openDevTools)).toMatchObject({reason: 'still_pending', sent: true});
  expect(await addToCart()).toMatchObject(works);
});

test('the browser quits', async () => {
  await begin();

  expect(await payDuring(() => browser.stop())).toMatchObject({verdict: 'unknown', sent: true, next: 'inspect'});
  expect((await agent.click(pay)).error).toMatchObject({code: 'INTERNAL', evidence: {sent: false}});
  browser = await world.startBrowser(browser.profile);
  await agent.open({url});
  expect(await addToCart()).toMatchObject(works);
});
