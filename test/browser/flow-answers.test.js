import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {parse} from 'csv-parse/sync';
import {rowStates} from '../../shared/flows/run-mark';
import {ledgerText} from '../support/ledger';
import {eventually} from '../support/personal';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();
const QUICK = {timeout_ms: 2500};
let agent, name, posted;
let agents = 0;

beforeEach(() => {
  agent = world.startAgent('--agent', (name = `answers-${++agents}`));
  posted = [];
});
afterEach(() => agent.stop());

const visit = (html) => agent.open({url: world.site.publish(html)});
const run = (args) => agent.flow_run({flow: name, ...args});
const post = (body) => `fetch('/post/${name}', {method: 'POST', body: ${body}}).then((reply) => reply.text())`;

/** `respond` gives the text that the server answers each write with. */
function serve(respond = () => '') {
  world.site.route(`/post/${name}`, (_, response, body) => {
    const text = respond(body);
    posted.push(body);
    response.end(text);
  });
}

function csvOf(...lines) {
  const path = join(world.home, `${name}.csv`);
  writeFileSync(path, lines.join('\n'));
  return path;
}

async function save(args) {
  const {data, error} = await agent.flow_save({flow: name, ...args});
  expect(error).toBeUndefined();
  posted = [];
  return JSON.parse(readFileSync(data.path, 'utf8'));
}

async function saveOrders() {
  let number = 100;
  serve((item) =>
    item === 'Sofa' ? 'We will see about that.' : `Order <b id=number>A${++number}</b> for ${item} placed`,
  );
  await visit(`<label>Item <input id=item></label><p id=said></p>
    <button onclick="${post('item.value')}.then((html) => said.innerHTML = html)">Order</button>`);
  await agent.fill({target: 'textbox "Item"', value: 'Lamp'});
  await agent.click({target: 'button "Order"'});
}

const runRecords = () =>
  ledgerText(world.home)
    .split('\n')
    .filter((line) => line.includes('"type":"call"') && line.includes(`"flow":"${name}"`))
    .map((line) => JSON.parse(line))
    .filter((record) => record.run);

test('a row that is answered otherwise stops the run, which the results and the ledger tell row by row', async () => {
  await saveOrders();
  await agent.get({target: 'id:number'});
  await save();
  const [csv, results] = [csvOf('item', 'Desk', 'Sofa', '=Rug'), join(world.home, `${name}-results.csv`)];
  const lines = () => parse(readFileSync(results), {bom: true, columns: true});

  const {error} = await run({csv, results});
  expect(error).toMatchObject({code: 'ASSERTION_FAILED', evidence: {row: 2, step: 3, step_sent: true}});
  expect(error.message).toContain(
    'the app answered "We will see about that.", where the flow saw "Order A101 for Sofa',
  );
  expect(lines().map(({result, number}) => [result, number])).toEqual([
    ['done', 'A102'],
    ['failed', ''],
    ['not run', ''],
  ]);
  const closing = runRecords().at(-1);
  expect(closing).toMatchObject({command: 'flow_run', reply: {ok: false}});
  expect(rowStates(closing.run, true)).toEqual(['done', 'failed', 'not_run']);
  expect(runRecords().filter((each) => !each.run.lookup)).toHaveLength(8);

  const {data} = await run({csv, skip: true});
  expect(data).toMatchObject({rows: 1, failed_rows: [2], read: [{row: 3, number: 'A103'}]});
  expect(posted).toEqual(['Desk', 'Sofa', '=Rug']);
  expect(lines()).toMatchObject([
    {row: '1', result: 'done', number: 'A102', answer: 'Order A102 for Desk placed', item: 'Desk'},
    {result: 'failed', problem: expect.stringContaining('We will see')},
    {result: 'done', number: 'A103', item: "'=Rug"},
  ]);
  expect(runRecords().at(-1).run).toMatchObject({id: closing.run.id, row: 3, failed: [2]});
});

test('a failed row can be mended and done again, but not taken out and then skipped', async () => {
  await saveOrders();
  await save();

  expect((await run({csv: csvOf('item', 'Desk', 'Sofa', 'Rug')})).error.evidence.row).toBe(2);
  expect((await run({csv: csvOf('item', 'Desk', 'Rug'), skip: true})).error.message).toMatch(/have changed/);
  const ran = await world.cli([
    'flow',
    'run',
    name,
    '--csv',
    csvOf('item', 'Desk', 'Couch', 'Rug'),
    '--retry',
    '--agent',
    name,
  ]);

  expect(ran).toMatchObject({code: 0, stderr: '[2/3] row 2: done\n[3/3] row 3: done\n'});
  expect(posted).toEqual(['Desk', 'Sofa', 'Couch', 'Rug']);
});

test("a form's answer on the next page is held to the one that was seen", async () => {
  serve(
    (body) => `<!doctype html><h1>Contacts</h1><p>${posted.includes(body) ? 'We know them already' : 'Contact added'}`,
  );
  await visit(
    `<form method=post action=/post/${name}><label>Name <input name=name></label><button>Add</button></form>`,
  );
  await agent.fill({target: 'textbox "Name"', value: 'Ann'});
  await agent.click({target: 'button "Add"'});
  await agent.back();
  const [, {id: to}] = (await agent.history({by: name, kind: 'action'})).data.entries;
  await save({to});

  const {error} = await run({csv: csvOf('name', 'Bo', 'Cy', 'Bo', 'Di'), ...QUICK});

  expect(error.message).toMatch(/row 3 .* the app answered "Contacts" and "We know them already"/);
  expect(posted).toEqual(['name=Bo', 'name=Cy', 'name=Bo']);
});

test('twins are told apart, though the page has gone by the time the flow is saved', async () => {
  serve();
  const twins = (tag) => ['top', 'bottom'].map((at) => tag(`onclick="this.ariaExpanded = true; ${post(`'${at}'`)}"`));
  await visit(`${twins((on) => `<button ${on}>Apply</button>`).join('')}
    ${twins((on) => `<div role=combobox tabindex=0 aria-expanded=false ${on}>Pick</div>`).join('')}<a href=/api>Away</a>`);
  for (const target of ['button "Apply"', 'role:combobox'])
    await agent.click({target: (await agent.find({target})).data.matches[1].ref});
  await agent.click({target: 'link "Away"'});
  await save();

  expect((await run()).error).toBeUndefined();
  expect(posted).toEqual(['bottom', 'bottom']);
});

test('a record is chosen by a named value, whatever else its row says', async () => {
  serve();
  const row = (id, who) => `<tr><td>${id}<td>${who}<td><button onclick="${post(`'${id}'`)}">Close</button>`;
  await visit(`<table>${row('Order 41', 'Ann')}${row('Order 42', 'Bo')}${row('Order 43 copy', 'Cy')}</table>`);
  await agent.click({target: 'button "Close"#2'});
  await save({parameters: {order: '42'}});

  const {error} = await run({csv: csvOf('order', '41', '43'), ...QUICK});

  expect(error.message).toMatch(/row 2 .* there is no button "Close" in the row of "Order 43"/);
  expect(posted).toEqual(['Order 41']);
});

test("an earlier page's leave dialog is no part of the flow, and a replay leaves that page as it is", async () => {
  serve();
  const startDraft = async () => {
    await visit(`<input aria-label=Draft><script>onbeforeunload = (event) => event.preventDefault()</script>`);
    await agent.click({target: 'textbox "Draft"'});
    await agent.type({text: 'Unsaved'});
  };
  await startDraft();
  expect((await visit(`<button onclick="${post(`'go'`)}">Go</button>`)).data.dialog.type).toBe('beforeunload');
  await agent.dialog({accept: true});
  await agent.click({target: 'button "Go"'});
  const {steps} = await save();
  await startDraft();
  const [{id: tab}] = (await agent.tabs()).data.tabs;

  expect(steps.map(({command}) => command)).toEqual(['open', 'click']);
  expect((await run()).error).toBeUndefined();
  expect(posted).toEqual(['go']);
  expect((await agent.get({tab, target: 'textbox "Draft"'})).data.value).toBe('Unsaved');
});

test('an agent can list the flows, without the values that were typed', async () => {
  await saveOrders();
  await save();

  const {data} = await agent.flow_list();

  expect(data.flows).toContainEqual({name, site: world.site.origin, steps: 3, parameters: [{name: 'item'}]});
});

test('a write that fails after its reply fails its own row, not the next', async () => {
  let held;
  world.site.route(`/post/${name}`, (_, response, item) => {
    posted.push(item);
    if (item === 'Sofa') held = response;
    else response.end();
  });
  const url = world.site.publish(`<label>Item <input id=item></label>
    <button onclick="${post('item.value')}.then(() => this.textContent = 'Sent')">Order</button>`);
  const steps = [
    {command: 'open', args: {url}},
    {command: 'fill', target: {role: 'textbox', name: 'Item'}, args: {value: '{{item}}'}},
    {command: 'click', target: {role: 'button', name: 'Order'}, args: {timeout_ms: 1000}},
    {command: 'wait', args: {text: 'Sent'}},
  ];
  const flow = join(world.home, `${name}.json`);
  writeFileSync(flow, JSON.stringify({version: 2, parameters: {item: {}}, steps}));
  const isWaiting = async () => held && ledgerText(world.home).includes('"next":"wait"');

  const running = run({flow, csv: csvOf('item', 'Desk', 'Sofa', 'Rug')});
  await eventually(isWaiting);
  held.writeHead(500).end();

  expect((await running).error).toMatchObject({code: 'ASSERTION_FAILED', evidence: {row: 2, step: 3, step_sent: true}});
  expect(posted).toEqual(['Desk', 'Sofa']);
});
