import {Client as Client2} from '@modelcontextprotocol/client';
import {StdioClientTransport as Transport2} from '@modelcontextprotocol/client/stdio';
import {Client as Client1} from '@modelcontextprotocol/sdk/client/index.js';
import {StdioClientTransport as Transport1} from '@modelcontextprotocol/sdk/client/stdio.js';
import {getEncoding} from 'js-tiktoken';
import {TOOLS} from '../../host/agent/mcp/tools';
import {BIN} from '../support/agent';
import {COUNTER} from '../support/site';
import {ORDER, useAllowingBrowser} from '../support/world';
import {refIn} from '../support/refs';

const world = useAllowingBrowser();
const encoding = getEncoding('o200k_base');

async function connect({Client = Client2, Transport = Transport2, options, flags = [], home = world.home, env} = {}) {
  const client = new Client({name: 'shop-bot', version: '1'}, options);
  await client.connect(
    new Transport({command: process.execPath, args: [BIN, 'mcp', ...flags], env: {TABWITNESS_HOME: home, ...env}}),
  );
  world.atEnd(() => client.close());
  const use = async (name, args, how) => {
    const result = await client.callTool({name, arguments: args}, ...(Client === Client1 ? [undefined, how] : [how]));
    return {...result, text: result.content[0].text};
  };
  return {client, use};
}

describe.each([
  ['1.x', {Client: Client1, Transport: Transport1}],
  ['2.x', {}],
  ['2.x on the 2026 revision', {options: {versionNegotiation: {mode: {pin: '2026-07-28'}}}}],
])('the official client, %s,', (_, kind) => {
  test('completes a job under its own name', async () => {
    const {use} = await connect(kind);
    world.site.requests.length = 0;

    const {text: view} = await use('open', {url: world.site.publish(ORDER)});
    await use('fill', {target: refIn(view, 'textbox "Name"'), value: 'Ann', tab: null});
    await use('act', {command: 'select', target: 'combobox "Size"', value: 'Large'});
    const ordered = await use('click', {target: 'button "Order"', expect: {text: 'Order placed'}});
    const {content} = await use('screenshot', {});

    expect(ordered.isError).toBeFalsy();
    expect(ordered.text).toMatch(/^changed .*next: proceed[^]*Order placed/);
    expect(world.site.writes().map(({body}) => body)).toEqual(['who=Ann&size=Large']);
    expect(content[1]).toMatchObject({
      type: 'image',
      mimeType: 'image/png',
      data: expect.stringMatching(/^iVBORw0KGgo/),
    });
    expect((await use('see', {command: 'status'})).text).toMatch(/agent: "shop-bot#\w+"/);
  });

  test('hears progress on a long wait, and frees the tab by cancelling it', async () => {
    const {use} = await connect(kind);
    await use('open', {url: world.site.publish(COUNTER)});
    const controller = new AbortController();
    const how = {signal: controller.signal, onprogress: ({message}) => controller.abort(message)};

    await expect(use('see', {command: 'wait', text: 'Never', timeout_ms: 600_000}, how)).rejects.toThrow(
      'Waiting for wait',
    );

    expect((await use('click', {target: 'Add to cart'})).text).toContain('Items in cart 1');
  });
});

test('the tool list needs no browser', async () => {
  const {tools} = await (await connect({home: world.folder()})).client.listTools();

  expect(tools.map(({name}) => name).sort()).toEqual(TOOLS.map(({name}) => name).sort());
});

describe('a call that would outlast the client', () => {
  const env = {TABWITNESS_MCP_SECONDS: '4'};

  test('is a batch that says which step comes next, and sends no more', async () => {
    const {use} = await connect({env});
    await use('open', {url: world.site.publish(COUNTER)});

    const {text} = await use('batch', {steps: ["click 'Add to cart'", 'wait Never', "click 'Add to cart'"]});

    expect(text).toMatch(/^TIMEOUT: step 2[^]*\bsent[^]*Go on from step 2/);
    expect((await use('eval', {js: 'log.length'})).text).toBe('value: 1');
  });

  test('is taken out of the queue of a busy tab, and never sent', async () => {
    const {use} = await connect({env, flags: ['--agent', 'busy']});
    await use('open', {url: world.site.publish(COUNTER)});
    const other = world.startAgent('--agent', 'busy');
    const asked = new Promise((done) => world.site.route('/held', (_, response) => done(response)));
    const holding = other.eval({js: "fetch('/held').then(() => 0)", timeout_ms: 30_000});
    const held = await asked;

    const {text} = await use('click', {target: 'Add to cart'});
    held.end();
    await holding;

    expect(text).toMatch(/^TIMEOUT: an MCP call must answer within 4 s\nnot sent, next: retry/);
    expect((await use('eval', {js: 'log.length'})).text).toBe('value: 0');
  });
});

test('a flow reports its rows as progress', async () => {
  const {use} = await connect();
  await use('open', {url: world.site.publish(COUNTER)});
  await use('click', {target: 'Add to cart'});
  await use('flow', {command: 'flow_save', flow: 'add'});
  const heard = [];

  const ran = await use('flow', {command: 'flow_run', flow: 'add'}, {onprogress: ({message}) => heard.push(message)});

  expect(ran.text).toMatch(/^done: 2 steps/);
  expect(heard).toContainEqual('[1/1] row 1: done');
});

test('a simple click costs at most 38 tokens', async () => {
  const {use} = await connect();
  await use('open', {url: world.site.publish(COUNTER)});

  const {text, content} = await use('click', {target: 'Add to cart'});

  expect(text).toContain('Items in cart 1');
  expect(content).toHaveLength(1);
  expect(encoding.encode(text).length).toBeLessThanOrEqual(38);
});

test.each([
  [
    'an action through a read-only tool',
    'see',
    {command: 'click', target: 'Add to cart'},
    'click is in the tool click',
  ],
  ['a command taken for a tool', 'press', {keys: 'Enter'}, 'press is in the tool act'],
  ['a misspelt argument', 'click', {tagret: 'Add to cart'}, 'Did you mean "target"'],
  ['an oversized request', 'eval', {js: `log.push('${'1'.repeat(17 << 20)}')`}, '16 MiB'],
])('%s is an error that names the fix, and does nothing', async (_, tool, args, fix) => {
  const {use} = await connect();
  await use('open', {url: world.site.publish(COUNTER)});

  expect(await use(tool, args)).toMatchObject({isError: true, text: expect.stringContaining(fix)});
  expect((await use('eval', {js: 'log.length'})).text).toBe('value: 0');
});

test('a picture that a model would refuse stays in its file', async () => {
  const {use} = await connect();
  await use('open', {url: world.site.publish('<div style="height:9000px;width:10px">Tall</div>')});

  const {content} = await use('screenshot', {target: 'css:div', original: true});

  expect(content.map(({type}) => type)).toEqual(['text', 'text']);
  expect(content[1].text).toContain('too large');
});
