import {reportOf} from '../support/agent';
import {useIsolatedBrowser} from '../support/isolated';
import {startPersonalBrowser} from '../support/personal';
import {openPopup} from '../support/popup';
import {useWorld} from '../support/world';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

const tool = (name, body, more = '') => `<script>document.modelContext.registerTool({
  name: '${name}', description: 'About ${name}', inputSchema: {type: 'object', properties: {item: {type: 'string'}}},
  execute: async ({item}) => { log.push(item); ${body} }, ${more}})</script>`;
const lamp = (name) => ({name, input: {item: 'lamp'}});

test('the tools of the page and its frames are listed, and none outlives its page', async () => {
  const frame = world.site.publishCrossSite(tool('pay', ''));
  await open(`${tool('add', '')}<iframe allow=tools src="${frame}"></iframe>`);

  expect((await run('page_tools')).tools).toEqual([
    {name: 'add', description: 'About add', input_schema: {type: 'object', properties: {item: {type: 'string'}}}},
    expect.objectContaining({name: 'pay', frame: world.site.otherOrigin}),
  ]);
  await open('Plain');
  expect(await run('page_tools')).toMatchObject({tools: [], hint: expect.stringContaining('no WebMCP tools')});
  expect(await run('page_call', lamp('add'))).toMatchObject({code: 'NOT_FOUND', sent: false});
});

test('a call runs once, with a verdict, its answer and a record', async () => {
  const add = `await fetch('/api', {method: 'POST', body: item}); out.append('In cart: ' + item);
    return {content: [{type: 'text', text: 'Added'}]}`;
  await open(`<p id=out></p>${tool('add', add)}`);

  expect(await run('page_call', lamp('add'))).toMatchObject({
    next: 'proceed',
    changes: ['+ "In cart: lamp"'],
    result: 'Added',
  });
  expect(world.site.writes()).toMatchObject([{body: 'lamp'}]);
  expect(JSON.stringify(reportOf(await world.agent.history()))).toContain('page_call');
});

test.each([
  ['throws', `throw new Error('Sold out')`, '', {reason: 'refused', next: 'inspect'}],
  ['says that it failed', `return {isError: true, content: [{type: 'text', text: 'No'}]}`, '', {reason: 'refused'}],
  [
    'hides a failed write',
    `await fetch('/api?status=500', {method: 'POST'}); return 'OK'`,
    '',
    {reason: 'write_failed'},
  ],
  ['only says that it worked', `return 'Added'`, '', {next: 'confirm', result: 'Added'}],
  [
    'looks something up',
    `return {stock: 3}`,
    'annotations: {readOnlyHint: true}',
    {next: 'proceed', result: '{"stock":3}'},
  ],
  ['answers with a token', `return {token: 'tk-51f0a9c2e7'}`, '', {result: expect.not.stringContaining('51f0a9')}],
  ['never answers', `await new Promise(() => {})`, '', {next: 'wait', pending: ['the tool "add"']}],
])('a tool that %s', async (_, body, more, expected) => {
  await open(tool('add', body, more));

  expect(await run('page_call', {...lamp('add'), timeout_ms: 3000})).toMatchObject(expected);
  expect(await inPage('log')).toEqual(['lamp']);
});

test.each([
  ['toolautosubmit', [{body: 'item=lamp'}]],
  ['', []],
])('a form is a tool, and is sent only if it says so (%j)', async (attribute, writes) => {
  await open(`<form toolname=order tooldescription=Orders ${attribute} method=post action=/api>
    <input name=item aria-label=Item><button>Order</button></form>`);

  const report = await run('page_call', lamp('order'));

  expect(report).toMatchObject(
    attribute ? {verdict: 'navigated'} : {changes: expect.arrayContaining([expect.stringContaining('did not submit')])},
  );
  expect(world.site.writes()).toMatchObject(writes);
});

describe("in the user's own browser", () => {
  const own = useWorld();

  test('a call needs consent even if the tool says that it only reads, and a frame without access is left out', async () => {
    const flags = ['--enable-features=WebMCPTesting'];
    const browser = await startPersonalBrowser({home: own.home, profile: own.folder(), flags});
    own.atEnd(() => browser.stop());
    const popup = await openPopup(browser);
    const agent = own.startAgent();
    const frame = own.site.publishCrossSite(tool('pay', ''));
    const add = tool('add', `await fetch('/api', {method: 'POST', body: item})`, 'annotations: {readOnlyHint: true}');
    await popup.setAccess(own.site.origin, 'read');
    await agent.open({url: own.site.publish(`${add}<iframe allow=tools src="${frame}"></iframe>`)});

    expect((await agent.page_tools()).data.tools.map(({name}) => name)).toEqual(['add']);
    expect((await agent.page_call(lamp('add'))).error).toMatchObject({code: 'PERM_DENIED', evidence: {sent: false}});

    await popup.setAccess(own.site.origin, 'ask');
    const calling = agent.page_call(lamp('add'));
    expect(await popup.allow()).toMatch(/add[^]*lamp/);
    await calling;
    await popup.close();
    expect(own.site.writes()).toMatchObject([{body: 'lamp'}]);
  });
});
