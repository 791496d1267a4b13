// Turning a page is a click, so it needs what a click needs.
import {usePersonalBrowser} from '../support/consent';

const world = usePersonalBrowser();

const tableOf = (page) => `<table><tr><th>Name<tr><td>Item ${page}a<tr><td>Item ${page}b</table>`;
const BY_BUTTON = `<div id=list>${tableOf(0)}</div>
  <button onclick="list.innerHTML = '${tableOf('N')}'.replaceAll('m N', 'm ' + log.push(1))">Next</button>`;

test('each turn is asked about, and a no keeps the pages before it', async () => {
  const page = await world.open('ask', BY_BUTTON);

  const extracting = world.agent.extract({next: 'Next'});
  await world.popup.allow();
  await page.getByText('Item 1a').waitFor();
  await world.popup.deny('Enough');

  const {data} = await extracting;
  expect(data).toMatchObject({total: 4, pages: 2, subject: {excluded: [expect.stringMatching(/PERM_DENIED.*Enough/)]}});
  expect(await page.evaluate('log')).toEqual([1]);
  const {entries} = (await world.agent.history({by: world.name, kind: 'action'})).data;
  expect(entries.filter(({command}) => command === 'click').map(({sent}) => sent)).toEqual([false, true]);
});

test('read access follows links, and presses no button', async () => {
  const page = await world.open('read', BY_BUTTON);
  expect((await world.agent.extract({next: 'Next'})).data).toMatchObject({total: 2, sent: false});
  expect(await page.evaluate('log')).toEqual([]);

  await world.open('read', `${tableOf(0)}<a href="${world.site.publish(tableOf(1))}">Next</a>`);
  expect((await world.agent.extract({next: 'Next'})).data).toMatchObject({total: 4, subject: {complete: true}});
});
