import {startAgent} from '../support/agent';
import {useIsolatedBrowser} from '../support/isolated';
import {COUNTER} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

const note = (word, tab) => ({command: 'eval', args: {js: `log.push('${word}')`, tab}});
const logOf = async (tab) => (await run('eval', {js: 'log', tab})).value;

async function twoTabs() {
  const openTab = async () => (await run('open', {url: world.site.publish(COUNTER), new_tab: true})).tab.id;
  return [await openTab(), await openTab()];
}

describe("batches that step into each other's tabs", () => {
  test('both finish, one after the other', async () => {
    const [one, two] = await twoTabs();

    const replies = await Promise.all([
      run('batch', {tab: one, steps: [note('a'), note('a', two), note('a')]}),
      run('batch', {tab: two, steps: [note('b'), note('b', one), note('b')]}),
    ]);

    expect(replies).toMatchObject([{next: 'proceed'}, {next: 'proceed'}]);
    expect([await logOf(one), await logOf(two)]).toEqual([
      ['a', 'a', 'b'],
      ['a', 'b', 'b'],
    ]);
  });

  test('a later call in a tab that a batch names runs after the batch', async () => {
    const [one, two] = await twoTabs();

    await Promise.all([run('batch', {tab: one, steps: [note('a'), note('a', two)]}), run('eval', note('b', two).args)]);

    expect(await logOf(two)).toEqual(['a', 'b']);
  });
});

describe('command lines', () => {
  const FIELD = '<label>Name <textarea id=who></textarea></label>';

  test('are read as a shell reads them, with nothing expanded', async () => {
    await open(FIELD + COUNTER);

    const {steps} = await run('batch', {
      steps: [
        `fill 'textbox "Name"' "O'Neil $HOME *"`,
        note('a'),
        `tabwitness click 'Add to cart' --expect 'text=cart 2'`,
      ],
    });

    expect(await inPage('[who.value, log]')).toEqual(["O'Neil $HOME *", ['a', 1]]);
    expect(steps[2].data.expect).toBe('met');
  });

  test.each([
    ['click button Save', 'step 2: click: 1 word too many'],
    ['click "Save', 'step 2: a quote is not closed'],
    ['clik Save', 'step 2: unknown command "clik"'],
    ['click Save --isolated', 'step 2: --isolated is not for one step'],
    ['click Save --expect -', 'step 2: a step cannot read expect from stdin'],
    ['select @e1 S\nclick Save', 'step 2: it holds several lines'],
    ['doctor', 'step 2: unknown command "doctor"'],
    [{command: 'click', arguments: {}}, 'arguments'],
  ])('%j is refused before any step runs', async (step, cause) => {
    await open(COUNTER);

    const reply = await run('batch', {steps: ["click 'Add to cart'", step]});

    expect(reply).toMatchObject({code: 'PROTOCOL', message: expect.stringContaining(cause), sent: false});
    expect(await inPage('log')).toEqual([]);
  });
});

describe('the view', () => {
  const MENU = `<nav aria-label=Site>${'<a href=/elsewhere>A section of the site</a> '.repeat(30)}</nav>`;
  const twoPages = () =>
    world.site.publish(`${MENU}<p>First</p><a href="${world.site.publish(MENU + COUNTER)}">On</a>`);
  const viewsIn = ({steps}) => steps.map(({data, error}) => (data ?? error.evidence).view?.text);

  test('comes once, at the end, and shows what earlier pages would have shown', async () => {
    const reply = await run('batch', {steps: [`open ${twoPages()}`, 'click On', "click 'Add to cart'"]});

    expect(viewsIn(reply)).toEqual([undefined, undefined, expect.stringMatching(/A section[^]*Items in cart 1/)]);
  });

  test('shows where a batch stopped', async () => {
    const reply = await run('batch', {steps: [`open ${twoPages()}`, 'click Missing', 'click On']});

    expect(reply).toMatchObject({code: 'NOT_FOUND', sent: true, next: 'inspect', skipped: 1});
    expect(viewsIn(reply)).toEqual([undefined, expect.stringContaining('First')]);
  });

  test("is left out after a reading of the agent's own", async () => {
    const reply = await run('batch', {steps: [`open ${twoPages()}`, 'read']});

    expect(viewsIn(reply)).toEqual([undefined, undefined]);
    expect(reply.steps[1].data.text).toContain('First');
  });
});

test("a batch stops at the app's refusal", async () => {
  await open(`<button onclick="fetch('/api', {method: 'POST'}).then(() => out.innerHTML = '<p role=alert class=error>That name is taken.')">Save</button>
    <div id=out></div>${COUNTER}`);

  const reply = await run('batch', {steps: ['click Save', "click 'Add to cart'"]});

  expect(reply).toMatchObject({next: 'inspect', skipped: 1, steps: [{data: {reason: 'refused'}}]});
  expect(await inPage('log')).toEqual([]);
});

test("Stop ends batches that wait for each other's tabs", async () => {
  // A stop lasts, so it gets a browser of its own.
  const agent = startAgent({home: world.home, flags: ['--isolated']});
  const openTab = async () => (await agent.open({url: world.site.publish(COUNTER), new_tab: true})).data.tab.id;
  const [one, two] = [await openTab(), await openTab()];
  const waiting = new Promise((done) => world.site.route('/started', (_, response) => done(response.end())));
  const post = (tab) => `eval "fetch('/api', {method: 'POST'})" --tab ${tab}`;
  const batches = [
    agent.batch({tab: one, steps: [`eval "void fetch('/started')"`, 'wait Never', post(two)]}),
    agent.batch({tab: two, steps: ['wait Never', post(one)]}),
  ];
  await waiting;
  world.site.requests.length = 0;

  await agent.call('stop');
  const replies = await Promise.all(batches);
  await agent.stop();

  expect(replies.map(({error}) => error.code)).toEqual(['ABORTED', 'ABORTED']);
  expect(world.site.writes()).toEqual([]);
});
