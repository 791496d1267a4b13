import {existsSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {usePersonalBrowser} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const PAGE = `<button onclick="log.push('click'); this.title = log.length">Add</button><textarea aria-label=Note onkeydown="log.push('key')"></textarea>`;
const stopFile = () => join(world.home, 'stop');

// A headless browser has no bar and takes no shortcuts, so those two events are raised inside the worker.
const SOURCES = {
  'the Stop button': () => world.popup.button('Stop').click(),
  'the keyboard shortcut': () => world.browser.inWorker(`chrome.commands.onCommand.dispatch('stop')`),
  'Cancel on the debugging bar': () =>
    world.browser.inWorker(
      `chrome.debugger.detach({tabId: ${world.tab}}).then(() => chrome.debugger.onDetach.dispatch({tabId: ${world.tab}}, 'canceled_by_user'))`,
    ),
  'the stop command': () => world.agent.call('stop'),
  'the stop file': () => writeFileSync(stopFile(), ''),
};
const WORK = {
  batch: {steps: Array(200).fill({command: 'click', args: {target: 'button "Add"'}})},
  type: {target: 'textbox "Note"', text: 'x'.repeat(50_000), timeout_ms: 50_000},
  wait: {text: 'Never there'},
};

test.each([
  ['the Stop button', 'batch'],
  ['the keyboard shortcut', 'type'],
  ['Cancel on the debugging bar', 'wait'],
  ['the stop command', 'type'],
  ['the stop file', 'batch'],
])('%s ends a running %s, and all that waits, until the user resumes', async (source, command) => {
  const {agent, popup, browser} = world;
  const page = await world.open('act', PAGE);
  const calls = [agent.call(command, WORK[command]), agent.click({target: 'button "Add"'})];
  if (command === 'wait') await popup.page.getByText('Working').waitFor();
  else await eventually(() => page.evaluate('log.length > 1'));

  await SOURCES[source]();

  const [running, queued] = await Promise.all(calls);
  expect(running.error).toMatchObject({code: 'ABORTED', message: expect.stringContaining(source)});
  expect(running.error.evidence?.sent).toBe(command === 'wait' ? undefined : true);
  expect(queued.error).toMatchObject({code: 'ABORTED', evidence: {sent: false, next: 'stop'}});
  const received = await page.evaluate('log.length');
  expect((await world.newAgent().open({url: page.url()})).error.code).toBe('ABORTED');
  await sleep(100);
  expect(await page.evaluate('log.length')).toBe(received);
  expect(await browser.inWorker('chrome.action.getBadgeText({})')).toBe('stop');

  await popup.button('Resume').click();
  await popup.button('Resume').waitFor({state: 'detached'});
  expect(existsSync(stopFile())).toBe(false);
  expect((await agent.snapshot()).ok).toBe(true);
});

test('Chrome takes the shortcuts, which it does not when they clash with its own', async () => {
  const commands = await world.browser.inWorker('chrome.commands.getAll()');

  expect(commands.filter(({shortcut}) => shortcut).map(({name}) => name)).toEqual([
    '_execute_action',
    'stop',
    'stop-from-any-app',
  ]);
});

test('a stop ends an open question, and voids a yes that was kept', async () => {
  const {agent, popup} = world;
  const page = await world.open('ask', PAGE);
  const add = () => agent.click({target: 'button "Add"', timeout_ms: 600});
  await add();
  await popup.allow();
  const asking = agent.eval({js: 'log.push("eval")'});
  await popup.questions.waitFor();

  await popup.button('Stop').click();

  expect((await asking).error.code).toBe('ABORTED');
  await popup.button('Resume').click();
  await popup.button('Resume').waitFor({state: 'detached'});
  expect((await add()).error.evidence.approval).toBe('pending');
  expect(await page.evaluate('log')).toEqual([]);
});

test('grants and a stop survive a restart of the worker and of the browser; removing the file resumes nothing', async () => {
  const {site} = world;
  const url = site.publish('Still allowed');
  await world.popup.setAccess(site.origin, 'read');
  writeFileSync(stopFile(), '');
  await world.popup.button('Resume').waitFor();
  rmSync(stopFile());

  await world.restartWorker();
  expect((await world.agent.open({url})).error.code).toBe('ABORTED');
  await world.quit();
  await world.start();
  expect((await world.agent.open({url})).error.code).toBe('ABORTED');
  expect(site.requests).toEqual([]);

  await world.popup.button('Resume').click();
  await world.popup.button('Resume').waitFor({state: 'detached'});
  await world.restartWorker();
  expect((await world.agent.open({url})).data.view.text).toContain('Still allowed');
});

test('a stop file that was made while the browser was closed stops the first call', async () => {
  await world.popup.setAccess(world.site.origin, 'read');
  await world.quit();
  writeFileSync(stopFile(), '');
  await world.start();

  expect((await world.agent.open({url: world.site.publish('Page')})).error.code).toBe('ABORTED');
  expect(world.site.requests).toEqual([]);
});

test('site access in a newer format grants nothing, and is left untouched', async () => {
  const {site, popup, browser} = world;
  const newer = {version: 2, grants: [{origin: site.origin, access: 'act'}], allowances: []};
  await browser.inWorker(`chrome.storage.local.set({siteAccess: ${JSON.stringify(newer)}})`);
  await world.restartWorker();

  expect((await world.agent.open({url: site.publish('Page')})).error).toMatchObject({
    code: 'PERM_DENIED',
    message: expect.stringContaining('format 2'),
  });
  await popup.view('Sites');
  await popup.page.getByRole('textbox', {name: 'Site'}).fill(site.otherOrigin);
  await popup.button('Add').click();
  await popup.page.getByText('That did not work').waitFor();
  expect(await browser.inWorker(`chrome.storage.local.get('siteAccess')`)).toEqual({siteAccess: newer});
});
