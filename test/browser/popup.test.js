import {ORDER_FORM, usePersonalBrowser} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();

async function expectEveryViewAccessible() {
  const {popup} = world;
  for (const tab of await popup.page.getByRole('tab').all()) {
    const view = await tab.innerText();
    await tab.click();
    await popup.page.locator('#view').locator('.empty, .card, li').first().waitFor();
    const openers = await popup.page.locator('#view :is(summary, button.entry-line)').all();
    for (const opener of openers.slice(0, 4)) await opener.click();
    expect([view, await popup.violations()]).toEqual([view, []]);
  }
}

test('empty views say what will appear, and axe-core finds nothing in them', async () => {
  await world.popup.page.getByText('No agent has acted yet').waitFor();
  await world.popup.view('Sites');
  await world.popup.page.getByText('No site has access yet').waitFor();

  await expectEveryViewAccessible();
});

test('axe-core finds nothing in any full view, any kind of question, or the stop', async () => {
  const {agent, popup, site} = world;
  await world.open('ask', ORDER_FORM);
  await agent.fill({target: 'textbox "Item"', value: 'Desk'});
  await agent.claim({id: 'form', claim: 'The form is there', status: 'guaranteed', check: {text: 'Item'}});
  await agent.verify({claim: 'form'});
  await agent.click({target: 'button "Missing"'});
  await agent.click({target: 'button "Place order"', timeout_ms: 600});
  await agent.eval({js: '1', timeout_ms: 300});
  await agent.open({url: site.otherOrigin, timeout_ms: 300});
  await agent.ask_user({message: 'Please log in.', timeout_ms: 300});
  await eventually(async () => (await popup.questions.count()) === 4);
  await popup.button('Done, hand it back').click({trial: true});

  await expectEveryViewAccessible();
  await popup.button('Stop').click();
  await popup.button('Resume').waitFor();
  await popup.view('Sites');
  expect(await popup.violations()).toEqual([]);
});

test("markup in a page's title, an element's name and an agent's name is drawn as text", async () => {
  const {popup} = world;
  const markup = (where) => `<img src=x id=${where}><u>${where}</u>`;
  const escaped = (where) => markup(where).replaceAll('<', '&lt;');
  world.agent = world.newAgent(markup('agent'));
  await world.open(
    'ask',
    `<script>document.title = '${markup('title')}'</script><button onclick="this.after(this.textContent + '!')">${escaped('name')}</button>`,
  );
  const expectDrawn = async (...places) => {
    for (const where of places) await popup.page.getByText(markup(where)).filter({visible: true}).first().waitFor();
    expect(await popup.page.locator('main img:not(.picture), main u').count()).toBe(0);
  };

  const clicking = world.agent.click({target: 'role:button'});
  await expectDrawn('agent', 'name');
  await popup.allow('agent');
  await clicking;
  await expectDrawn('agent');
  await popup.view('Agents');
  await expectDrawn('agent', 'title');
  await popup.view('Activity');
  await popup.page
    .getByRole('button', {name: /^Clicked/})
    .first()
    .click();
  await expectDrawn('agent', 'name');
});

test('a question is answered and the views are changed with the keyboard alone', async () => {
  const {agent, popup, site} = world;
  const {keyboard} = popup.page;
  await popup.page.reload();
  const opening = agent.open({url: site.publish('<button>Go</button>')});
  await popup.button('Always').click({trial: true});
  const tabTo = (locator) =>
    eventually(async () => (await keyboard.press('Tab'), locator.evaluate((each) => each === document.activeElement)));

  await tabTo(popup.page.getByRole('radio', {checked: true}));
  while (!(await popup.page.getByRole('radio', {name: 'Read'}).isChecked())) await keyboard.press('ArrowLeft');
  for (const key of ['Tab', 'Enter']) await keyboard.press(key);

  expect((await opening).ok).toBe(true);
  expect((await agent.click({target: 'button "Go"'})).error.evidence.access).toBe('read');
  await tabTo(popup.page.getByRole('tab', {name: 'Activity'}));
  for (const key of ['End', 'ArrowLeft']) await keyboard.press(key);
  await popup.page.getByRole('tabpanel', {name: 'Commands'}).getByText('ask_user', {exact: true}).waitFor();
});

test('a site is taken as people type it, a number is refused, and Forget asks again', async () => {
  const {agent, popup, site} = world;
  const add = async (written) => {
    await popup.page.getByRole('textbox', {name: 'Site'}).fill(written);
    await popup.button('Add').click();
  };
  await popup.view('Sites');
  await add('123');
  await popup.page.getByRole('alert').getByText('Give one http or https site').waitFor();

  await add(` ${site.otherOrigin.slice('http://'.length).toUpperCase()}/some/page `);
  const forget = popup.button(`Forget: Every agent on ${site.otherOrigin}`);
  await forget.waitFor();
  expect((await agent.open({url: site.publishCrossSite('Page')})).ok).toBe(true);
  await forget.click();
  await forget.waitFor({state: 'detached'});

  expect((await agent.snapshot({timeout_ms: 300})).error.evidence.approval).toBe('pending');
});
