import {Client} from '@modelcontextprotocol/client';
import {StdioClientTransport} from '@modelcontextprotocol/client/stdio';
import {BIN, runCli, startAgent} from '../support/agent';
import {usePersonalBrowser} from '../support/consent';
import {ledgerText} from '../support/ledger';
import {eventually} from '../support/personal';
import {POPUP_URL} from '../support/popup';

const world = usePersonalBrowser();
const storedGrants = async () =>
  (await world.browser.inWorker(`chrome.storage.local.get('siteAccess')`)).siteAccess.grants;

/** Two clicks on one spot, the second after the first has had its effect, as a person's are. */
async function doubleClick(button, hasTakenEffect) {
  const {mouse} = world.popup.page;
  await button.click({trial: true});
  const {x, y, width, height} = await button.boundingBox();
  await mouse.click(x + width - 8, y + height / 2);
  await eventually(hasTakenEffect);
  await mouse.down({clickCount: 2});
  await mouse.up({clickCount: 2});
}

test('a double click forgets one site, and Undo brings it back', async () => {
  const {popup} = world;
  await popup.setAccess('https://a.test', 'act');
  await popup.setAccess('https://b.test', 'never');
  const forget = popup.button('Forget: Every agent on https://a.test');

  await doubleClick(forget, async () => !(await forget.count()));

  await popup.page.getByText('Forgot “Act” on a.test.').waitFor();
  expect(await storedGrants()).toEqual([{origin: 'https://b.test', access: 'never'}]);
  await popup.button('Undo').click();
  await forget.waitFor();
  expect(await storedGrants()).toContainEqual({origin: 'https://a.test', access: 'act'});
});

test('a double click on "Clear the ledger…" clears nothing', async () => {
  const {popup, home} = world;
  await popup.view('Ledger');

  await doubleClick(popup.button('Clear the ledger…'), () => popup.button('Delete everything').count());

  await popup.button('Keep it').click();
  expect(ledgerText(home)).toContain('b.test');
});

test('a double click, or Enter twice, denies one question, and the focus stays with the questions', async () => {
  const {popup, agent} = world;
  for (const host of ['c', 'd', 'e']) await agent.open({url: `https://${host}.test`, timeout_ms: 200});
  const hasLeft = (count) => async () => (await popup.questions.count()) === count;

  await doubleClick(popup.button('Deny').first(), hasLeft(2));
  await popup.button('Deny').first().click({trial: true});
  expect(await popup.questions.count()).toBe(2);
  await popup.button('Deny').first().press('Enter');
  await eventually(hasLeft(1));
  await popup.page.keyboard.press('Enter');

  expect(await popup.page.evaluate(`document.activeElement.matches('.queue')`)).toBe(true);
  await popup.button('Deny').click({trial: true});
  expect(await popup.questions.innerText()).toContain('e.test');
});

test('a new question is brought on screen', async () => {
  const {popup, agent} = world;
  await popup.view('Commands');
  await popup.page.getByText('ask_user', {exact: true}).scrollIntoViewIfNeeded();

  await agent.open({url: 'https://f.test', timeout_ms: 200});

  const {y} = await popup.questions.boundingBox();
  expect(y).toBeGreaterThan(40);
  expect(y).toBeLessThan(200);
});

test('Hand over suggests only agents that are there, gives one tab for two Enters, and makes it current', async () => {
  const {popup, agent, site, home, name} = world;
  await world.open('act', 'Its own');
  const gone = world.newAgent('gone');
  await gone.tabs();
  await gone.stop();
  await runCli(['doctor'], {home});
  for (const text of ['First', 'Second']) await (await popup.context.newPage()).goto(site.publish(text));
  await popup.view('Agents');
  const suggested = () => popup.page.locator('datalist option').evaluateAll((all) => all.map(({value}) => value));
  await eventually(async () => `${await suggested()}` === name);

  await popup.page.getByRole('combobox', {name: 'Agent'}).press('Enter');
  await popup.button('Undo').waitFor();
  await popup.page.keyboard.press('Enter');

  expect((await agent.tabs()).data.tabs).toHaveLength(2);
  expect((await agent.snapshot()).data.text).toMatch(/First|Second/);
  await popup.button('Undo').click();
  await eventually(async () => (await agent.tabs()).data.tabs.length === 1);
});

test('"For this agent" outlasts an MCP session, whose tab stays open and leaves its group', async () => {
  const {popup, site, home, browser} = world;
  const url = site.publish('Shop');
  const hasGroup = async () => (await browser.inWorker(`chrome.tabGroups.query({title: 'desk'})`)).length > 0;
  const visit = async () => {
    const client = new Client({name: 'desk', version: '1'});
    const env = {TABWITNESS_HOME: home};
    await client.connect(new StdioClientTransport({command: process.execPath, args: [BIN, 'mcp'], env}));
    const {isError} = await client.callTool({name: 'open', arguments: {url}});
    await eventually(hasGroup).finally(() => client.close());
    await eventually(async () => !(await hasGroup()));
    return !isError;
  };

  const [first] = await Promise.all([visit(), popup.allowSite('act', 'agent')]);

  expect([first, await visit()]).toEqual([true, true]);
  expect((await storedGrants()).filter(({agent}) => agent)).toEqual([
    {origin: site.origin, agent: 'desk', access: 'act'},
  ]);
  await popup.view('Agents');
  const leftOpen = popup.page.locator('section', {hasText: 'Left open by agents that have ended'});
  await eventually(async () => (await leftOpen.getByRole('listitem').count()) === 2);
  expect(await popup.page.getByRole('heading', {name: /^desk/}).count()).toBe(0);
});

test('a rule for one session goes with it, but not while it keeps a tab blocked', async () => {
  const {popup, site, home} = world;
  const nameless = startAgent({home});
  const url = site.publish('Draft');
  await Promise.all([nameless.open({url}), popup.allowSite('draft', 'agent')]);
  const hasRule = async () => (await storedGrants()).some(({origin}) => origin === site.origin);

  await nameless.stop();
  await popup.view('Agents');
  await popup.page.getByText('Left open by agents that have ended').waitFor();

  expect(await hasRule()).toBe(true);
  await (await world.pageAt(url)).close();
  await eventually(async () => !(await hasRule()));
});

test('blocked tabs that agents leave share one group, and a double click unblocks one of them', async () => {
  const {popup, site, home, browser} = world;
  await popup.setAccess(site.origin, 'draft');
  for (const text of ['One', 'Two']) {
    const nameless = startAgent({home});
    await nameless.open({url: site.publish(text)});
    await nameless.stop();
  }
  const groups = async () => (await browser.inWorker('chrome.tabGroups.query({})')).map(({title}) => title);
  await eventually(async () => `${await groups()}` === 'writes blocked');
  await popup.view('Agents');
  const unblock = popup.button('Take back and unblock');

  await doubleClick(unblock.first(), async () => (await unblock.count()) === 1);

  await unblock.click({trial: true});
  expect(
    await browser.inWorker(`chrome.tabs.query({}).then((all) => all.filter((tab) => tab.groupId >= 0).length)`),
  ).toBe(1);
});

test('at 320 pixels the tabs keep to one line, and no view scrolls sideways', async () => {
  await world.open('act', `<title>${'Long '.repeat(40)}</title>`);
  const panel = await world.popup.context.newPage();
  await panel.setViewportSize({width: 320, height: 600});
  await panel.goto(`${POPUP_URL}?as=panel`);
  await panel.getByRole('tablist').waitFor();
  const overflow = (selector) => panel.locator(selector).evaluate((each) => each.scrollWidth - each.clientWidth);

  for (const tab of await panel.getByRole('tab').all()) {
    await tab.click();
    await panel.locator('#view').locator('.empty, .card, li').first().waitFor();
    expect([await tab.textContent(), await overflow('html'), await overflow('.tabs')]).toEqual([
      expect.any(String),
      0,
      0,
    ]);
  }
  expect((await panel.getByRole('tablist').boundingBox()).height).toBeLessThan(40);
});
