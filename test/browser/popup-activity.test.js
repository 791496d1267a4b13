import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {usePersonalBrowser} from '../support/consent';
import {appendToLedger, records} from '../support/ledger';
import {eventually} from '../support/personal';
import {POPUP_URL} from '../support/popup';

const world = usePersonalBrowser();
const SHOP = `<input type=password aria-label=Password><button>Dead</button>
  <button onclick="this.after('Booked!'); fetch('/api/book?status=500', {method: 'POST'})">Book zebra</button>
  <button onclick="this.after('Added')">Add</button>`;
const rows = (page = world.popup.page) => page.locator('.entry');
const titles = (page) => rows(page).locator('.title').allInnerTexts();
const expectTitles = (expected, page) => eventually(async () => `${await titles(page)}` === `${expected}`);

async function openShop() {
  await world.open('act', SHOP);
  await world.popup.view('Activity');
}

test('a row comes as it happens, and opens to its changes, requests and verdict, with no secret', async () => {
  const {agent, popup} = world;
  await openShop();
  await agent.fill({target: 'textbox "Password"', value: 'hunter2-secret'});
  await agent.click({target: 'button "Book zebra"'});

  const row = rows().filter({hasText: 'Book zebra'});
  await row.getByRole('button').click();
  await row.getByText('POST /api/book?status=500 → 500').waitFor();

  expect(await row.innerText()).toMatch(/Failed to save[^]*Booked![^]*write_failed/);
  expect(await popup.page.locator('.stretch-head').first().innerText()).toMatch(
    /1 problem[^]*3 actions[^]*1 action sent data/,
  );
  expect(await titles()).toContain('Filled “Password” with “••••”');
  expect(await popup.page.content()).not.toContain('hunter2');
});

test('a write has its picture in the row and the report, until pictures are turned off', async () => {
  const {agent, popup, home} = world;
  const html = join(home, 'pictures.html');
  const picturesInReport = async () => {
    await agent.evidence({html});
    return readFileSync(html, 'utf8').split('<img src="data:image/jpeg').length - 1;
  };
  await openShop();
  await agent.click({target: 'button "Book zebra"'});
  await popup.page.getByRole('button', {name: /^Clicked “Book zebra”/}).click();
  await eventually(() => popup.page.locator('.picture').evaluate(({naturalWidth}) => naturalWidth > 0));
  expect(await picturesInReport()).toBe(1);

  await popup.view('Ledger');
  await popup.page.getByRole('checkbox', {name: /^Keep a small picture/}).uncheck();
  await popup.view('Activity');
  await popup.page.getByRole('searchbox').fill('pictures');
  await popup.page.getByText('Turned pictures of pages off.').waitFor();
  await agent.click({target: 'button "Book zebra"'});
  await agent.wait({text: 'Never there', timeout_ms: 700});

  expect(await picturesInReport()).toBe(1);
});

test('the filters and the search narrow the rows, in two copies of the popup at once', async () => {
  const {agent, popup, name} = world;
  await openShop();
  for (const target of ['Dead', 'Book zebra', 'Add']) await agent.click({target});
  const second = await popup.context.newPage();
  await second.goto(`${POPUP_URL}?as=tab`);

  await Promise.all([
    popup.page.getByRole('searchbox').pressSequentially(`effect ${name} no`),
    second.getByRole('searchbox').pressSequentially(`${name} answered 500`),
  ]);

  await expectTitles(['Clicked “Dead”']);
  await expectTitles(['Clicked “Book zebra”'], second);
  await popup.page.getByRole('searchbox').fill('no such thing');
  await popup.button('Show everything').click();
  await popup.page.getByRole('combobox', {name: 'Filter by agent'}).selectOption({label: `${name} (4)`});
  await popup.button('Problems (2)').click();
  await expectTitles(['Clicked “Book zebra”', 'Clicked “Dead”']);
});

test('an open row stays while newer rows and stretches arrive', async () => {
  const {agent, popup, home, browser} = world;
  const {profileId: profile} = await browser.inWorker(`chrome.storage.local.get('profileId')`);
  await openShop();
  await agent.click({target: 'Dead'});
  await popup.page.getByRole('button', {name: /^Clicked “Dead”/}).click();
  const opened = await popup.page.locator('.entry .opened').elementHandle();

  for (let count = 0; count < 10; count++) await agent.click({target: 'button "Add"'});
  const at = Date.now() + 60_000;
  appendToLedger(
    home,
    Array.from({length: 12}, (_, index) => records.click({profile, at, agent: `other-${index}`})),
  );
  await agent.snapshot();

  await popup.page.getByText('other-11', {exact: true}).waitFor();
  expect(await opened.isVisible()).toBe(true);
});

test('the oldest of 2,400 records is one press away, and its date has its year', async () => {
  const {popup, home, browser} = world;
  const {profileId: profile} = await browser.inWorker(`chrome.storage.local.get('profileId')`);
  const at = new Date(2020, 1, 3, 12).getTime();
  const click = (_, index) => records.click({profile, at: at + index, element: {role: 'button', name: `No. ${index}`}});
  appendToLedger(home, Array.from({length: 2400}, click), at);
  await popup.page.reload();

  await popup.button('Oldest first').click();

  await popup.page.getByText('Clicked “No. 0”').waitFor();
  expect(await popup.page.locator('.stretch-head').first().innerText()).toContain('3 Feb 2020, 12:00 · 2400 actions');
});
