import {once} from 'node:events';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {useAllowingBrowser} from '../support/world';
import {ledgerText} from '../support/ledger';
import {eventually} from '../support/personal';
import {refIn} from '../support/refs';

const world = useAllowingBrowser();
const QUICK = {timeout_ms: 1500};
let agent, name, shop;
let agents = 0;

const form = ({button = 'Order'} = {}) => `<form onsubmit="event.preventDefault(); send()">
  <label>Item <input id=item></label><label>Size <select id=size><option>Small<option>Large</select></label>
  <label>Password <input type=password id=password></label><button>${button}</button></form><p id=said></p>
  <script>async function send() {
    const {ok} = await fetch('/order/${name}', {method: 'POST', body: [item.value, size.value, password.value]});
    said.textContent = ok ? 'Ordered ' + item.value : 'Sold out';
  }</script>`;

beforeEach(() => {
  agent = world.startAgent('--agent', (name = `clerk-${++agents}`));
  shop = {page: form, orders: [], answer: (response) => response.end()};
  world.site.route(`/shop/${name}`, (_, response) => response.end(`<!doctype html>${shop.page()}`));
  world.site.route(`/order/${name}`, (_, response, body) => (shop.orders.push(body), shop.answer(response, body)));
});
afterEach(() => agent.stop());

const visit = async () => (await agent.open({url: `${world.site.origin}/shop/${name}`})).data.view.text;
const run = (args) => agent.flow_run({flow: name, values: {password: 'open-sesame'}, ...args});

async function save(args) {
  const {data, error} = await agent.flow_save({flow: name, ...args});
  expect(error).toBeUndefined();
  shop.orders.length = 0;
  return {...data, text: readFileSync(data.path, 'utf8')};
}

async function saveOrderFlow() {
  const view = await visit();
  await agent.fill({target: refIn(view, 'textbox "Item"'), value: 'Lamp'});
  await agent.click({target: 'button "No such thing"', timeout_ms: 200});
  await agent.select({target: refIn(view, 'combobox "Size"'), value: 'Large'});
  await agent.fill({target: refIn(view, 'textbox "Password"'), value: 'correct-horse'});
  await agent.click({target: refIn(view, 'button "Order"')});
  await agent.verify({text: 'Ordered Lamp'});
  return save();
}

function csvOf(...items) {
  const path = join(world.home, `${name}.csv`);
  writeFileSync(path, ['Item', ...items].join('\r\n'));
  return path;
}
const items = () => shop.orders.map((order) => order.split(',')[0]);

test('a flow has no refs and no secrets, and replays with other values', async () => {
  const {text, steps, parameters} = await saveOrderFlow();

  expect({steps, parameters}).toEqual({steps: 6, parameters: ['site', 'item', 'size', 'password']});
  expect(text).not.toMatch(/@e\d|correct-horse/);
  expect(JSON.parse(text).steps[4]).toMatchObject({
    target: {role: 'button', name: 'Order'},
    seen: {verdict: 'changed', writes: true},
  });
  expect((await agent.flow_save({flow: name})).error.message).toMatch(/exists already/);

  const env = {TABWITNESS_FLOW_PASSWORD: 'from-the-shell'};
  const ran = await world.cli(
    ['flow', 'run', name, '--values', 'item=Desk', '--values', 'size=Small', '--agent', name],
    {env},
  );
  expect(ran).toMatchObject({code: 0, stdout: expect.stringContaining('done: 6 steps in 1 row')});
  expect(ran.stderr).toBe('[1/1] row 1: done\n');
  expect(shop.orders).toEqual(['Desk,Small,from-the-shell']);
  expect(ledgerText(world.home)).not.toContain('from-the-shell');
});

test('a secret that goes into an ordinary field reaches the page, and no record', async () => {
  const {path, text} = await saveOrderFlow();
  writeFileSync(path, text.replace('{"default": "Lamp"}', '{"secret": true}'));
  const secrets = ['Q7x', 'wombat', `key-${'long'.repeat(100)}`];

  expect((await run({csv: csvOf(...secrets)})).error).toBeUndefined();
  await agent.claim({id: 'order', claim: 'It was ordered', check: {text: 'Ordered'}});
  await agent.verify({claim: 'order'});
  await agent.open({url: world.site.origin.replace('http://', 'ann:typed-pw@')});
  await agent.history();

  expect(items()).toEqual(secrets);
  expect(ledgerText(world.home)).not.toMatch(/Q7x|wombat|key-long|longlong|typed-pw/);
});

test('it stops at a renamed button, unsent, and resumes at that step', async () => {
  await saveOrderFlow();
  shop.page = () => form({button: shop.orders.length === 1 ? 'Order ten' : 'Order'});
  const csv = csvOf('Desk', 'Chair', 'Rug');

  expect((await run({csv, ...QUICK})).error).toMatchObject({
    code: 'ASSERTION_FAILED',
    message: expect.stringMatching(
      /^stopped at row 2 \(line 3\), step 5 of 6, click button "Order": there is no button "Order"/,
    ),
    evidence: {row: 2, step: 5, step_sent: false, sent: true, near_misses: [{name: 'Order ten'}]},
  });
  expect((await run({csv})).error.message).toMatch(/an earlier run stopped, and row 2, step 5 is next/);
  expect((await run({csv: csvOf('Rug', 'Desk', 'Chair'), resume: true})).error.message).toMatch(/have changed/);
  // Without its row, the page would still hold Chair, and Rug would be passed over.
  expect((await run({csv: csvOf('Desk', 'Rug'), resume: true})).error.message).toMatch(/have changed/);
  const values = {password: 'open-sesame', size: 'Small'};
  expect((await run({csv: csvOf('Desk', 'Chair', 'Rug'), values})).error.message).toMatch(/an earlier run stopped/);
  expect(items()).toEqual(['Desk']);

  await agent.eval({js: `document.querySelector('button').textContent = 'Order'`});
  expect((await run({csv: csvOf('Desk', 'Chair', 'Rug'), resume: true})).data).toMatchObject({rows: 2, steps: 8});
  expect(items()).toEqual(['Desk', 'Chair', 'Rug']);
  expect((await run({csv, resume: true})).error.message).toMatch(/no stopped run/);
});

test('it stops at a write that fails, and a resume does not send that again', async () => {
  await saveOrderFlow();
  shop.answer = (response, body) => response.writeHead(body.startsWith('Desk') ? 500 : 200).end();
  const csv = csvOf('Desk', 'Chair');

  expect((await run({csv})).error).toMatchObject({
    message: expect.stringContaining('the verdict is changed (write_failed), where the flow saw changed (tree_delta)'),
    evidence: {row: 1, step: 5, step_sent: true},
  });
  expect((await run({csv, resume: true})).error.evidence).toMatchObject({row: 1, step: 6, sent: false});
  await agent.eval({js: `said.textContent = 'Ordered Desk'`});
  expect((await run({csv, resume: true})).ok).toBe(true);
  expect(items()).toEqual(['Desk', 'Chair']);
});

test('a run that is killed while a step is out resumes after that step', async () => {
  await saveOrderFlow();
  const csv = csvOf('Desk', 'Chair');
  let held;
  shop.answer = (response) => (held ? response.end() : (held = response));
  void run({csv});
  await eventually(() => held);
  const other = world.startAgent('--agent', name);
  expect((await other.flow_run({flow: name, csv, values: {password: 'x'}, resume: true})).error.message).toMatch(
    /is being run/,
  );

  agent.child.kill('SIGKILL');
  await once(agent.child, 'close');
  held.end();
  agent = other;
  await agent.wait({text: 'Ordered Desk'});

  expect((await run({csv, resume: true})).ok).toBe(true);
  expect(items()).toEqual(['Desk', 'Chair']);
});

test('it types nothing into the same form on another site', async () => {
  await saveOrderFlow();
  const elsewhere = world.site.publishCrossSite(form());
  world.site.route(`/shop/${name}`, (_, response) => response.writeHead(302, {location: elsewhere}).end());

  const {error} = await run({timeout_ms: 3000});

  expect(error.message).toContain(`step 2 of 6, fill textbox "Item": the tab is at "${world.site.otherOrigin}"`);
  expect((await agent.eval({js: 'item.value'})).data.value).toBe('');
});

test('a row is found by what was typed, and its dialog must be the one that was seen', async () => {
  const list = (question, ...names) =>
    `<input aria-label=Filter><ul>${names
      .map(
        (each) =>
          `<li>${each} <button onclick="confirm('${question} ${each}?') && fetch('/order/${name}', {method: 'POST', body: '${each}'})">Remove</button>`,
      )
      .join('')}</ul>`;
  shop.page = () => list('Remove', 'Lamp', 'Desk', 'Desk lamp');
  const view = await visit();
  await agent.click({target: 'textbox "Filter"'});
  await agent.type({text: 'Lamp'});
  await agent.click({target: refIn(view, 'button "Remove"')});
  await agent.dialog({accept: true});
  await save();

  expect((await run({values: {filter: 'Desk'}})).error).toBeUndefined();
  shop.page = () => list('Remove', 'Desk lamp');
  expect((await run({values: {filter: 'Desk'}, ...QUICK})).error.message).toMatch(
    /there is no button "Remove" in "Desk Remove"/,
  );
  shop.page = () => list('Remove everything but', 'Rug');
  expect((await run({values: {filter: 'Rug'}})).error.message).toMatch(/the dialog says "Remove everything but Rug\?"/);
  expect(shop.orders).toEqual(['Desk']);
});

test('it follows a link into a new tab, uploads, and keeps to the stretch that was chosen', async () => {
  const send = `fetch('/order/${name}', {method: 'POST', body: this.files[0]})`;
  const second = world.site.publish(`<label>Receipt <input type=file onchange="${send}"></label>`);
  shop.page = () => `<a href="${second}" target=_blank>Claim</a><button onclick="this.remove()">Later</button>`;
  await visit();
  const {id: tab} = (await agent.click({target: 'link "Claim"'})).data.tab;
  await agent.upload({tab, target: '"Receipt"', files: [csvOf('first')]});
  await agent.close({tab});
  await agent.click({target: 'button "Later"'});
  const [, to, , from] = (await agent.history({by: name, kind: 'action'})).data.entries.map(({id}) => id);
  expect((await agent.flow_save({flow: name, from: to, to: from})).error.code).toBe('NOT_FOUND');
  const {text} = await save({from, to});

  expect(JSON.parse(text).steps.map(({command, tab, opens}) => [command, tab ?? opens])).toEqual([
    ['open', undefined],
    ['click', 2],
    ['upload', 2],
    ['close', 2],
  ]);
  expect((await run({values: {receipt: csvOf('second')}})).error).toBeUndefined();
  expect(shop.orders).toEqual(['Item\r\nsecond']);
  expect((await agent.tabs()).data.tabs).toHaveLength(1);
});

test('it replays hidden inputs behind their labels, keys, a drag and a hover', async () => {
  const tell = (what) => `fetch('/order/${name}', {method: 'POST', body: ${what}})`;
  shop.page = () => `<label><input type=checkbox hidden onchange="${tell('this.checked')}">Gift wrap</label>
    <label>Photo <input type=file hidden onchange="${tell('this.files[0].size')}"></label>
    <input type=file id=bare hidden onchange="${tell(`'bare'`)}">
    <input aria-label=Note value=Old onkeydown="event.key === 'Enter' && ${tell('this.value')}">
    <ul><li draggable=true>Card</ul>
    <section aria-label=Done ondragover="event.preventDefault()" ondrop="${tell(`'dropped'`)}" style="height: 80px"></section>
    <button onmouseenter="${tell(`'hovered'`)}">Help</button>`;
  const files = [csvOf('a')];
  await visit();
  await agent.check({target: '"Gift wrap"'});
  await agent.upload({target: '"Photo"', files});
  await agent.upload({target: 'id:bare', files});
  await agent.press({target: 'textbox "Note"', keys: 'Mod+a'});
  await agent.type({text: 'New'});
  await agent.press({keys: 'Enter'});
  await agent.drag({target: '"Card"', to: 'region "Done"'});
  await agent.hover({target: 'button "Help"'});
  expect(shop.orders).toEqual(['true', '7', 'bare', 'New', 'dropped', 'hovered']);
  await save();

  expect((await run({values: {note: 'Newer'}})).error).toBeUndefined();
  expect(shop.orders).toEqual(['true', '7', 'bare', 'Newer', 'dropped', 'hovered']);
});
