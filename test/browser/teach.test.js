import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {POPUP_AGENT} from '../../shared/flows/orders';
import {usePersonalBrowser} from '../support/consent';
import {ledgerText} from '../support/ledger';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const PASSWORD = 'correct-horse-7';
let name;
let flows = 0;
beforeEach(() => void (name = `taught-${++flows}`));

const banner = (page) => page.evaluate(`getComputedStyle(document.documentElement, '::after').content`);
const isRecorded = async (page) => (await banner(page)).includes('recording');
const posted = () => world.site.writes().map(({body}) => body);
const post = (body) => `fetch('/api', {method: 'POST', body: ${body}})`;

async function openAsUser(html) {
  const page = await world.popup.context.newPage();
  await page.goto(world.site.publish(`<script>document.title = '${name}'</script>${html}`));
  return page;
}

async function record(html) {
  const {popup} = world;
  const page = await openAsUser(html);
  await popup.page.bringToFront();
  await popup.view('Flows');
  await popup.page.getByRole('combobox', {name: 'Tab to record'}).selectOption({label: name});
  await popup.button('Record').click();
  await popup.button('Done').waitFor();
  return page;
}

async function done() {
  const {popup} = world;
  await popup.page.bringToFront();
  await popup.page.getByRole('textbox', {name: 'Name of the flow'}).fill(name);
  await popup.button('Done').click();
  await popup.button('OK').click();
  world.site.requests.length = 0;
  return readFileSync(join(world.home, 'flows', `${name}.json`), 'utf8');
}

async function typeInto(page, field, text) {
  await field.click();
  await page.keyboard.type(text);
}

const commandsOf = (text) => JSON.parse(text).steps.map(({command}) => command);

test('a job shown with mouse and keys becomes a flow with no secret in it, which an agent can run', async () => {
  world.site.route('/join', (_, response, body) => {
    const password = new URLSearchParams(body).get('password');
    response.end(`<!doctype html><h1>Welcome</h1><p>You chose ${password}</p>`);
  });
  const page = await record(`<p>Join us</p><form method=post action=/join>
    <label>Name <input name=name></label><label>Password <input type=password name=password></label>
    <label>Plan <select name=plan><option>Free<option>Team</select></label>
    <label><input type=checkbox name=news> News</label><button>Join</button></form>`);
  expect(await isRecorded(page)).toBe(true);

  await page.getByText('Join us').click();
  await typeInto(page, page.getByLabel('Name'), 'Annx');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Tab');
  await page.keyboard.type(PASSWORD);
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowDown');
  await page.getByText('News').click();
  await page.getByLabel('Name').press('Enter');
  await page.getByText('Welcome').waitFor();
  const stored = () => world.browser.inWorker(`chrome.storage.session.get('recording').then(JSON.stringify)`);
  await eventually(async () => (await stored()).includes('You chose'));
  expect(await isRecorded(page)).toBe(true);
  expect(await stored()).not.toContain(PASSWORD);
  expect(await world.popup.violations()).toEqual([]);
  const text = await done();

  expect(await isRecorded(page)).toBe(false);
  await page.goBack({waitUntil: 'commit'});
  await eventually(async () => !(await isRecorded(page)));
  expect(commandsOf(text)).toEqual(['open', 'fill', 'fill', 'select', 'check', 'press']);
  expect(JSON.parse(text).parameters).toMatchObject({
    name: {default: 'Ann'},
    password: {secret: true},
    plan: {default: 'Team'},
  });
  expect(text + ledgerText(world.home)).not.toContain(PASSWORD);
  await world.popup.setAccess(world.site.origin, 'act');
  const {error} = await world.agent.flow_run({
    flow: name,
    values: {name: 'Bo', password: 'battery-staple-9', plan: 'Free'},
  });
  expect(error).toBeUndefined();
  expect(posted()).toEqual(['name=Bo&password=battery-staple-9&plan=Free&news=on']);
});

test('it covers the tabs that the job opens, and neither another tab nor what a script does', async () => {
  const other = await openAsUser('<input aria-label=Diary>');
  await other.evaluate(`document.title = 'Other'`);
  const second = world.site.publish(`<button onclick="${post(`'second'`)}">Confirm</button>`);
  const page = await record(
    `<a href="${second}" target=_blank>Open</a><button onclick="${post(`'script'`)}">Other</button>`,
  );

  await typeInto(other, other.getByLabel('Diary'), 'private words');
  await page.evaluate(
    `for (const type of ['pointerdown', 'pointerup']) document.querySelector('button').dispatchEvent(new PointerEvent(type, {bubbles: true}))`,
  );
  await page.getByRole('link').click();
  const opened = await world.pageAt(second);
  await eventually(() => isRecorded(opened));
  await opened.getByRole('button').click();
  await eventually(() => posted().length);
  await opened.close();
  expect(await isRecorded(other)).toBe(false);
  const text = await done();

  expect(text).not.toMatch(/private|Diary|Other/);
  expect(commandsOf(text)).toEqual(['open', 'click', 'click', 'close']);
  await world.popup.setAccess(world.site.origin, 'act');
  expect((await world.agent.flow_run({flow: name})).error).toBeUndefined();
  expect(posted()).toEqual(['second']);
});

test('it replays a menu that shows under the pointer, a confirm, and an editor in a frame', async () => {
  const page = await record(`<style>li ul { display: none } li:hover ul { display: block }</style>
    <iframe title=Editor srcdoc="<body contenteditable aria-label=Note style='height: 100px'>"></iframe>
    <ul><li><a href=#>File</a><ul><li><button onclick="confirm('Send it?') && ${post('frames[0].document.body.innerText')}">Send</button></ul></ul>`);
  page.once('dialog', (dialog) => void dialog.accept());

  await typeInto(page, page.frameLocator('iframe').getByLabel('Note'), 'First note');
  await page.getByRole('link').hover();
  await page.getByRole('button').click();
  await eventually(() => posted().length);
  const text = await done();

  expect(commandsOf(text)).toEqual(['open', 'fill', 'click', 'dialog']);
  await world.popup.setAccess(world.site.origin, 'act');
  expect((await world.agent.flow_run({flow: name, values: {note: 'Second note'}})).error).toBeUndefined();
  expect(posted()).toEqual(['Second note']);
});

test('the user runs a flow over a CSV file, under consent, and sees each row', async () => {
  const {popup} = world;
  const tags = new Set();
  world.site.route('/tag', (_, response, body) => {
    response.end(tags.has(body) ? 'We have that one.' : 'Tag added.');
    tags.add(body);
  });
  const add = `fetch('/tag', {method: 'POST', body: tag.value}).then((reply) => reply.text()).then((text) => said.textContent = text)`;
  const page = await record(`<label>Tag <input id=tag></label><button onclick="${add}">Add</button><p id=said></p>`);
  await typeInto(page, page.getByLabel('Tag'), 'Plums');
  await page.getByRole('button').click();
  await page.getByText('Tag added.').waitFor();
  await done();
  const csv = join(world.home, 'tags.csv');
  writeFileSync(csv, 'Tag\r\nFigs\r\nPlums\r\n<b>Pears</b>\r\n');
  const run = popup.page.getByRole('region', {name: 'Run'});
  const states = () => run.locator('.chip').allInnerTexts();

  await popup.page.locator('summary', {hasText: name}).click();
  await popup.page.locator('details[open] [type=file]').setInputFiles(csv);
  expect(await popup.violations()).toEqual([]);
  await popup.button('Run for each row').click();
  expect(await popup.allowSite('act', 'agent')).toContain(POPUP_AGENT);
  await popup.button('Skip the row').waitFor();
  expect(await states()).toEqual(['done', 'failed', 'not run']);
  expect(await run.innerText()).toContain('the app answered "We have that one."');
  expect(await popup.violations()).toEqual([]);

  await popup.button('Skip the row').click();
  await run.getByRole('heading', {name: /Finished/}).waitFor();
  expect(await states()).toEqual(['done', 'failed', 'done']);
  expect(await run.innerText()).toContain('<b>Pears</b>');
  expect(posted()).toEqual(['Figs', 'Plums', '<b>Pears</b>']);
  const {error} = await world.newAgent(POPUP_AGENT).open({url: page.url()});
  expect(error.code).toBe('PERM_DENIED');
});

test('a run pauses between rows, and goes on from there', async () => {
  const {popup} = world;
  let held;
  world.site.route('/api', (_, response, body) => (body === 'Figs' ? (held = response) : response.end()));
  const page = await record(`<label>Tag <input id=tag></label><button onclick="${post('tag.value')}">Add</button>`);
  await typeInto(page, page.getByLabel('Tag'), 'Plums');
  await page.getByRole('button').click();
  await eventually(() => posted().length);
  await done();
  const csv = join(world.home, 'paused.csv');
  writeFileSync(csv, 'tag\nFigs\nPears\n');
  await popup.setAccess(world.site.origin, 'act');
  await popup.view('Flows');
  await popup.page.locator('summary', {hasText: name}).click();
  await popup.page.locator('details[open] [type=file]').setInputFiles(csv);
  await popup.button('Run for each row').click();

  await popup.button('Pause').click();
  await eventually(() => held);
  held.end();
  await popup.button('Go on from there').waitFor();
  expect(posted()).toEqual(['Figs']);
  await popup.button('Go on from there').click();
  await popup.page.getByRole('heading', {name: /Finished/}).waitFor();
  expect(posted()).toEqual(['Figs', 'Pears']);
});

test("an agent's tab cannot be recorded, and a discarded recording leaves nothing", async () => {
  const {popup} = world;
  await world.open('act', `<script>document.title = 'Held by the agent'</script>`);
  const page = await record('<input aria-label=Note>');
  await typeInto(page, page.getByLabel('Note'), 'never mind');
  await popup.page.bringToFront();
  await popup.button('Discard…').click();
  await popup.button('Discard them').click();
  await popup.button('Record').waitFor();

  expect(await popup.page.getByRole('combobox', {name: 'Tab to record'}).innerText()).not.toContain('Held');
  expect(await isRecorded(page)).toBe(false);
  expect(await world.browser.inWorker(`chrome.storage.session.get('recording')`)).toEqual({});
});
