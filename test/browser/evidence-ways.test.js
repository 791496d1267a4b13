import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {Client} from '@modelcontextprotocol/client';
import {StdioClientTransport} from '@modelcontextprotocol/client/stdio';
import {toolCall} from '../../host/agent/mcp/tools';
import {BIN, runProgram} from '../support/agent';
import {appendToLedger, records, startHost} from '../support/ledger';
import {ORDER, useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();
const job = (flow) => [
  ['open', {url: world.site.publish(ORDER)}],
  ['fill', {target: 'textbox "Name"', value: 'Ann'}],
  ['click', {target: 'button "Order"', expect: {text: 'Order placed'}}],
  ['claim', {id: 'order', claim: 'It was ordered', check: {text: 'Order placed'}, event: true}],
  ['verify', {claim: 'order'}],
  ['flow_save', {flow}],
  ['flow_run', {flow, values: {name: 'Bob'}}],
  ['evidence', {}],
  ['history', {search: 'bob', kind: 'action', by: flow}],
];
const customers = () => world.site.writes().map(({body}) => new URLSearchParams(body).get('who'));
beforeEach(() => (world.site.requests.length = 0));

function expectJobDone(data) {
  expect(customers()).toEqual(['Ann', 'Bob']);
  expect(data.at(-2)).toMatchObject({satisfied: true, totals: {proven: 1}});
  expect(data.at(-1).entries.at(-1)).toMatchObject({command: 'fill', args: {value: 'Bob'}});
}

test('a file of requests, sent all at once to stdio, is served in order', async () => {
  const input = job('piped')
    .map(([command, args], id) => JSON.stringify({id, command, args}))
    .join('\r\n');

  const {stdout} = await world.cli(['stdio', '--agent', 'piped'], {input});

  expectJobDone(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).data),
  );
});

test('the library does the same', async () => {
  const script = `import {connect} from 'tabwitness';
    const browser = await connect({agent: 'script'}), replies = [];
    for (const [command, args] of ${JSON.stringify(job('script'))}) replies.push((await browser.call(command, args)).data);
    replies.push(await browser.evidence(), await browser.history({search: 'bob', kind: 'action', by: 'script'}));
    console.log(JSON.stringify(replies));
    await browser.disconnect();`;
  const env = {...process.env, TABWITNESS_HOME: world.home};

  const {stdout} = await runProgram(process.execPath, ['--input-type=module', '-e', script], {
    cwd: world.project(),
    env,
  });

  expectJobDone(JSON.parse(stdout));
});

test('MCP answers in text, reports progress, and reads a CSV file only from the flows folder', async () => {
  const client = new Client({name: 'bot', version: '1'});
  const env = {TABWITNESS_HOME: world.home};
  await client.connect(new StdioClientTransport({command: process.execPath, args: [BIN, 'mcp', '--agent=bot'], env}));
  world.atEnd(() => client.close());
  const progress = [];
  const use = async (command, args) =>
    (await client.callTool(toolCall(command, args), {onprogress: ({message}) => progress.push(message)})).content[0]
      .text;

  const texts = [];
  for (const [command, args] of job('bot')) texts.push(await use(command, args));
  for (const folder of ['', 'flows']) writeFileSync(join(world.home, folder, 'names.csv'), 'name\nCy\n');

  expect(texts.at(-2)).toMatch(/^satisfied: 1 claim by bot.*\nproven: order "It was ordered"/);
  expect(texts.at(-1)).toContain('bot fill textbox "Name" "Bob" -> changed (value_kept)');
  expect(progress.join('\n')).toContain('row 1: done');
  expect(await use('flow_run', {flow: 'bot', csv: join(world.home, 'names.csv')})).toMatch(/^PERM_DENIED/);
  expect(await use('flow_run', {flow: 'bot', csv: 'names.csv'})).toMatch(/^done/);
  expect(customers()).toEqual(['Ann', 'Bob', 'Cy']);
});

test("a profile's timeline has its own records, among however many of another's", async () => {
  const home = world.folder();
  const others = () => Array.from({length: 70}, () => records.click({profile: 'other'}));
  const own = Array.from({length: 30}, () => records.click({profile: 'mine'}));
  appendToLedger(
    home,
    own.flatMap((click) => [click, ...others()]),
  );
  const host = await startHost({home, profile: 'mine'});
  world.atEnd(host.stop);

  const query = {filter: {}, limit: 10, views: {[own[0][0].id]: {rows: 100}}, openRows: []};
  const {result} = await host.ask('readActivity', {query, running: []});

  expect(result.stretches.first).toHaveLength(1);
  expect(result.stretches.first[0].rows.first.map(({id}) => id)).toEqual(own.map(([{id}]) => id).reverse());
});
