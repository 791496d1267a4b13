import {ORDER_FORM, usePersonalBrowser, writesAt} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const DELETE = `<button onclick="fetch('/api/7', {method: 'DELETE'})">Delete</button>`;
const SUBMIT = `<button>Delete</button></form>`;

async function cardFor(access, markup) {
  await world.open(access, markup);
  const clicking = world.agent.click({target: 'button "Delete"'});
  const card = await world.popup.deny();
  await clicking;
  return card;
}

test.each([
  [
    'ask',
    'the row',
    `<table><tr><td>Invoice 6<td>Paid<tr><td>Invoice 7<td>${DELETE}</table>`,
    'Invoice 7',
    'Invoice 6',
  ],
  ['review', 'the item', `<ul><li>Photo of Bob<li>Photo of Ann ${DELETE}</ul>`, 'Photo of Ann', 'Bob'],
  [
    'ask',
    "the group's legend",
    `<p>Hello</p><fieldset><legend>Work account</legend>${DELETE}</fieldset>`,
    'Work account',
    'Hello',
  ],
  [
    'ask',
    'the total',
    `<form method=post><p>Lamp $10.00<dl><dt>Total<dd>$1,249.00</dl>${SUBMIT}`,
    'Total $1,249.00',
    'Lamp',
  ],
  [
    'review',
    'the amount',
    `<form method=post><p>Bonjour<p>À payer : 42,50 €</p>${SUBMIT}`,
    'À payer : 42,50 €',
    'Bonjour',
  ],
])('under %s a card shows %s', async (access, _, markup, atStake, other) => {
  const card = await cardFor(access, markup);

  expect(card).toContain(atStake);
  expect(card).not.toContain(other);
});

test('a script is shown whole, with nothing masked', async () => {
  const page = await world.open('act', 'Page');
  const js = `'?key=document.forms[0].submit()'; /* ${'x'.repeat(20_000)} */ log.push('the end')`;
  const running = world.agent.eval({js});

  expect(await world.popup.deny()).toContain(js);
  await running;
  expect(await page.evaluate('log')).toEqual([]);
});

test.each(['ask', 'review'])(
  'under %s a card has hidden fields too, and masks that the user can lift',
  async (access) => {
    const {agent, popup} = world;
    await world.open(access, ORDER_FORM);
    const clicking = agent.click({target: 'button "Place order"'});

    const masked = await popup.questions.innerText();
    expect(masked).toMatch(/••••[^]*price\s+10/);
    expect(masked).not.toContain('hunter2');
    await popup.questions.getByRole('button', {name: 'Deny', disabled: false}).waitFor();
    expect(await popup.violations()).toEqual([]);
    await popup.button('Show the masked values').click();

    expect(await popup.deny()).toContain('hunter2-secret');
    await clicking;
    expect(agent.heard.join()).not.toContain('hunter2');
  },
);

test('a double click on Deny leaves the next question open', async () => {
  const {agent, popup, site} = world;
  const post = (path) => `fetch('${path}', {method: 'POST'}).catch(() => log.push('${path}'))`;
  const page = await world.open('review', `<button onclick="${post('/api/1')}; ${post('/api/2')}">Go</button>`);
  const clicking = agent.click({target: 'button "Go"'});
  await eventually(async () => (await popup.questions.count()) === 2);

  await popup.button('Deny').first().dblclick({delay: 80});
  await eventually(() => page.evaluate('log.length'));
  await popup.allow();

  await clicking;
  expect(await page.evaluate('log')).toHaveLength(1);
  expect(await writesAt(site)).toHaveLength(1);
});
