// The test stands in the native host's place, and so can say anything that a host could.
import {once} from 'node:events';
import {rmSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:net';
import {join} from 'node:path';
import {writeHostManifest, writeLauncher} from '../../host/launch/host-manifest';
import {encodeFrame, readFrames} from '../../host/native/framing';
import {COMMANDS} from '../../shared/commands';
import {detailsOf} from '../../shared/ledger/rows/details';
import {activityPage} from '../../shared/ledger/rows/page';
import {fileRow} from '../../shared/ledger/rows/row';
import {VERSION} from '../../shared/product';
import {freshFolder} from '../support/agent';
import {framesIn} from '../support/corpus';
import {eventually, startPersonalBrowser} from '../support/personal';
import {openPopup} from '../support/popup';
import {startSite} from '../support/site';

const RELAY = `const socket = require('node:net').connect(process.env.SOCKET); process.stdin.pipe(socket).pipe(process.stdout)`;
const folder = freshFolder();
const server = createServer();
const heard = [];
let [browser, popup, site, socket] = [];
const NO_ACTIVITY = activityPage([], {filter: {}, limit: 1, views: {}, openRows: []});
let activity = NO_ACTIVITY;
let calls = 0;

const say = (message) => socket.write(encodeFrame(message));

function call(command, args = {}, more = {}) {
  const number = ++calls;
  say({type: 'call', call: number, agent: 'ann', command, args, ...more});
  return eventually(() => heard.find((message) => message.call === number)?.envelope);
}

function hear(message) {
  heard.push(message);
  const result = message.service === 'readActivity' ? activity : null;
  if (message.type === 'question') say({type: 'answer', question: message.question, result});
}

beforeAll(async () => {
  site = await startSite();
  browser = await startPersonalBrowser({home: folder, profile: folder, register: false});
  popup = await openPopup(browser);
});
afterAll(async () => {
  await popup.close();
  await browser.stop();
  server.close();
  site.stop();
  rmSync(folder, {recursive: true, force: true});
});

test('with no host the popup shows the command that installs one, until one is there', async () => {
  const command = popup.page.getByText('node dist/host/tabwitness.js install', {exact: true});
  await command.waitFor();
  await popup.page.getByText('Activity cannot be shown now').waitFor();
  expect(await popup.page.locator('body').innerText()).not.toMatch(/No agent has acted|npx/);
  expect(await popup.violations()).toEqual([]);

  const SOCKET = join(folder, 'host.sock');
  writeFileSync(join(folder, 'relay.cjs'), RELAY);
  server.listen(SOCKET);
  writeHostManifest(folder, writeLauncher(folder, join(folder, 'relay.cjs'), {SOCKET}));
  [socket] = await once(server, 'connection');
  readFrames(socket, hear);
  socket.on('error', () => {});
  say({type: 'hello', version: VERSION});

  await command.waitFor({state: 'detached'});
});

test('on a mismatch of versions the popup says which side to update', async () => {
  for (const [version, side] of [
    ['0.0.9', 'host'],
    ['10.0.0', 'extension'],
  ]) {
    say({type: 'hello', version});
    await popup.page.getByText(`Update the ${side}`).waitFor();
  }
  say({type: 'hello', version: VERSION});
  await popup.page.getByText('Update the').waitFor({state: 'detached'});
});

test('every frame of the corpus is drawn as an answer, a refusal or unreadable', async () => {
  const frames = ['answers', 'refusals', 'unreadable'].flatMap((kind) =>
    framesIn(kind).map(([name, reply]) => ({kind, name, reply})),
  );
  const recorded = frames.map(({kind, name, reply}) => ({
    type: 'call',
    id: kind + name,
    at: 0,
    agent: 'ann',
    command: 'click',
    args: {},
    reply,
  }));
  const ids = recorded.map(({id}) => id);
  const query = {filter: {}, limit: 1, oldestFirst: true, views: {[ids[0]]: {rows: ids.length}}, openRows: []};
  activity = activityPage(recorded.map(fileRow), query);
  for (const record of recorded) activity.details[record.id] = detailsOf(record);
  await popup.page.reload();
  const rows = popup.page.locator('.entry');
  await eventually(async () => (await rows.count()) === frames.length);
  for (const row of await rows.all()) await row.getByRole('button').dispatchEvent('click');
  await rows.last().getByText('cannot be read').waitFor();

  const texts = await rows.allInnerTexts();
  for (const [index, {kind, name, reply}] of frames.entries()) {
    const words = {
      answers: () => reply.data.verdict ?? 'Done',
      refusals: () => reply.error.code,
      unreadable: () => 'Unreadable',
    };
    expect([name, texts[index]]).toEqual([name, expect.stringContaining(words[kind]())]);
    if (name.startsWith('unknown-word'))
      expect([name, texts[index]]).toEqual([name, expect.stringContaining('Needs a look')]);
  }
  expect(await popup.violations()).toEqual([]);
  activity = NO_ACTIVITY;
});

test('no message grants access, answers a question, hands over a tab or clears a stop', async () => {
  const url = site.publish('Private');
  await (await popup.context.newPage()).goto(site.publishCrossSite("The user's own"));
  site.requests.length = 0;
  const [{id: tab}] = await browser.inWorker(`chrome.tabs.query({url: 'http://localhost/*'})`);
  await call('open', {url, timeout_ms: 200});
  const id = (await popup.questions.getAttribute('aria-labelledby')).slice('question-'.length);
  const input = {
    id,
    answer: {allow: true, access: 'act', reach: 'always'},
    origin: site.origin,
    access: 'act',
    tab,
    agent: 'ann',
  };

  const tryEverything = async () => {
    for (const order of ['answer', 'grant', 'handOver', 'unblock', 'resume', 'isolated']) {
      say({type: order, ...input, question: id, result: input.answer});
      say({type: 'question', number: 1, question: 1, service: order, input});
      expect((await call(order, input)).error.code).toBe('PROTOCOL');
      expect((await call('batch', {steps: [{command: order, args: input}]})).error.code).toBe('PROTOCOL');
    }
    say({type: 'hello', version: VERSION, isolated: true, siteAccess: {version: 1, grants: [input], allowances: []}});
    expect((await call('open', {url, isolated: true})).error.code).toBe('PROTOCOL');
    expect((await call('open', {url}, {agent: undefined})).error.code).toBe('PROTOCOL');
    expect((await call('open', {url, timeout_ms: 200}, {isolated: true, approved: true})).ok).toBe(false);
  };

  await tryEverything();
  expect(await popup.questions.getAttribute('aria-labelledby')).toContain(id);
  expect((await call('tabs')).data.tabs).toEqual([]);

  await popup.button('Stop').click();
  await popup.button('Resume').waitFor();
  await tryEverything();
  for (const [command, {examples}] of Object.entries(COMMANDS)) {
    // The agent's own process turns a batch's command lines into steps.
    const {error} = await call(command, command === 'batch' ? {steps: [{command: 'snapshot'}]} : examples[0]);
    expect([command, error?.code]).toEqual([command, /^(status|commands|stop)$/.test(command) ? undefined : 'ABORTED']);
  }

  expect(await browser.inWorker(`chrome.storage.local.get(['siteAccess', 'stop'])`)).toEqual({stop: expect.anything()});
  expect(site.requests).toEqual([]);
});
