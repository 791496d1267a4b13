// Nothing of the user's is lost or blocked by surprise.
import {ORDER_FORM, usePersonalBrowser, writesAt} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const ORDER = {target: 'button "Place order"'};
const POST = `fetch('/api/save', {method: 'POST'})`;

/** Opens a page of the user's, types in it, and hands it to the agent. */
async function handOverLetter(access) {
  const {popup, site, name} = world;
  if (access) await popup.setAccess(site.origin, access);
  const page = await popup.context.newPage();
  await page.goto(site.publish('<textarea></textarea>'));
  await page.fill('textarea', 'Dear Bob');
  await world.agent.tabs();
  await popup.view('Agents');
  await popup.page.getByRole('combobox', {name: 'Agent'}).fill(name);
  await popup.page.getByRole('combobox', {name: 'Tab'}).selectOption({label: `Test (${new URL(site.origin).host})`});
  await popup.button('Hand over').click();
  await popup.button('Take back').waitFor();
  return page;
}

test('under draft a form stays as it was filled, and the user sends it, even once the debugger has gone', async () => {
  const {agent, site, browser} = world;
  const page = await world.open(
    'draft',
    `<form method=post action=/api/mail autocomplete=off onsubmit="text.value = editor.textContent">
    <input aria-label=To name=to><div id=editor contenteditable role=textbox aria-label=Text></div>
    <input type=hidden name=text><button>Send</button></form>`,
  );
  await agent.fill({target: 'textbox "To"', value: 'Bob'});
  await agent.fill({target: 'textbox "Text"', value: 'Hello'});

  const {data} = await agent.click({target: 'button "Send"'});

  expect(data).toMatchObject({
    verdict: 'changed',
    reason: 'write_blocked',
    requests: [{url: '/api/mail', error: 'blocked'}],
  });
  expect(await writesAt(site)).toEqual([]);
  await browser.inWorker(`chrome.debugger.detach({tabId: ${world.tab}})`);
  await page.click('button');
  await page.waitForURL('**/api/mail');
  expect((await writesAt(site)).map(({body}) => body)).toEqual(['to=Bob&text=Hello']);
});

test("under draft the user's own click on a button that sends by script is asked about, not lost", async () => {
  const page = await world.open('draft', `<button onclick="${POST}">Send</button>`);

  await page.click('button');
  await world.popup.allow();

  await eventually(() => world.site.writes().length);
  expect(await writesAt(world.site)).toHaveLength(1);
});

test('a tab that once showed a draft site sends what the next site is allowed to, from its first script on', async () => {
  const {agent, popup, site} = world;
  const shop = await world.newSite();
  await popup.setAccess(shop.origin, 'ask');
  const url = shop.publish(`<script>${POST}</script>${ORDER_FORM}`);
  await world.open(
    'draft',
    `<a href="${url}">Shop</a><script>onpagehide = () => navigator.sendBeacon('/api/bye')</script>`,
  );
  await agent.open({url});

  const clicking = agent.click(ORDER);
  await popup.allow();

  expect((await clicking).data).toMatchObject({verdict: 'navigated', next: 'proceed'});
  expect((await writesAt(shop)).map(({path}) => path)).toEqual(['/api/save', '/api/order']);
  expect(await writesAt(site)).toEqual([]);
});

test('changing Draft to Act unblocks the tab', async () => {
  await world.open('draft', ORDER_FORM);

  await world.popup.setAccess(world.site.origin, 'act');

  expect((await world.agent.click(ORDER)).data).toMatchObject({verdict: 'navigated', next: 'proceed'});
  expect(await writesAt(world.site)).toHaveLength(1);
});

test("the user's own form for a new window is sent, just after an agent's click in a draft tab on that site", async () => {
  const {agent, popup, site} = world;
  await world.open('draft', '<button>Go</button>');
  const own = await popup.context.newPage();
  await own.goto(site.publish('<form method=post action=/api/mine target=_blank><button>Send</button></form>'));
  await agent.click({target: 'button "Go"'});

  await own.click('button');

  expect(await eventually(() => site.writes()[0])).toMatchObject({path: '/api/mine'});
});

describe('a tab that the user handed over', () => {
  test.each(['read', 'never', undefined])('cannot be closed with %s access', async (access) => {
    const page = await handOverLetter(access);

    expect((await world.agent.close()).error).toMatchObject({code: 'PERM_DENIED', evidence: {sent: false}});
    expect(await page.inputValue('textarea')).toBe('Dear Bob');
  });

  test('is closed under review only after a yes', async () => {
    const page = await handOverLetter('review');
    const closing = world.agent.close();
    await world.popup.questions.waitFor();
    expect(page.isClosed()).toBe(false);

    expect(await world.popup.allow()).toContain('will be lost');

    expect((await closing).data.reason).toBe('tab_closed');
  });

  test('keeps its typed text from reload and open until the user says yes', async () => {
    const page = await handOverLetter('read');
    for (const [command, args] of [['reload'], ['open', {url: world.site.publish('Other')}]]) {
      const leaving = world.agent.call(command, args);
      expect(await world.popup.deny()).toContain('will be lost');
      expect((await leaving).error.code).toBe('PERM_DENIED');
    }
    expect(await page.inputValue('textarea')).toBe('Dear Bob');
  });
});

test("setting a site for every agent leaves one agent's Never in force", async () => {
  const {agent, popup, site} = world;
  const url = site.publish('Private');
  const opening = agent.open({url});
  await popup.allowSite('never', 'agent');
  await opening;

  await popup.setAccess(site.origin, 'never');
  await popup.setAccess(site.origin, 'act');

  expect((await agent.open({url})).error.evidence.access).toBe('never');
  expect(site.requests).toEqual([]);
});

test('a second ask_user shows its own message, and an old Done does not answer it', async () => {
  const {agent, popup} = world;
  await world.open('act', 'Page');
  const ask = (message) => agent.ask_user({message, timeout_ms: 500});
  await ask('Please log in.');
  await ask('Please enter the code.');
  await popup.questions.getByText('Please enter the code.').waitFor();
  expect(await popup.questions.count()).toBe(1);
  await popup.answer('Done, hand it back');

  expect((await ask('Please pay.')).error.evidence.approval).toBe('pending');
  expect(await popup.answer('Decline')).toContain('Please pay.');
});

test('a note that comes with a yes reaches the agent, even one that had stopped waiting', async () => {
  const {agent, popup, site} = world;
  const url = site.publish(ORDER_FORM);
  await agent.open({url, timeout_ms: 300});
  await popup.answer('Always', {access: 'ask', note: 'Only the lamp'});
  expect((await agent.open({url})).data.note).toBe('Only the lamp');

  const clicking = agent.click(ORDER);
  await popup.answer('Allow once', {note: 'Then log out'});

  expect((await clicking).data.note).toBe('Then log out');
});
