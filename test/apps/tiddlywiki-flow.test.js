import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {stringify} from 'csv-stringify/sync';
import {startTiddlyWiki} from '../support/apps';
import {useIsolatedBrowser} from '../support/isolated';
import {eventually} from '../support/personal';
import {refIn} from '../support/refs';

const world = useIsolatedBrowser();
const COLUMNS = ['textbox', 'type_the_text', 'tag_name', 'searchbox'];
const wikis = [];
const freshWiki = async () => wikis[wikis.push(await startTiddlyWiki()) - 1];
afterAll(() => Promise.all(wikis.map((wiki) => wiki.stop())));

beforeAll(async () => {
  const {agent} = world;
  const wiki = await freshWiki();
  const {view} = (await agent.open({url: wiki.url})).data;
  const {changes} = (await agent.click({target: refIn(view.text, 'button "new tiddler"')})).data;
  await agent.fill({target: refIn(changes, '= "New Tiddler"'), value: 'Crème brûlée'});
  await agent.fill({target: refIn(changes, 'textbox "Type the text'), value: 'Ligne un: 東京 👩‍👩‍👧\nسطر ثاني'});
  await agent.fill({target: refIn(changes, 'textbox "tag name"'), value: 'Desserts'});
  await agent.click({target: refIn(changes, 'button "Confirm changes')});
  await agent.fill({target: refIn(view.text, 'searchbox'), value: 'brûlée'});
  const saved = await agent.flow_save({flow: 'tiddler'});
  expect(saved.error).toBeUndefined();
  expect(saved.data.parameters).toEqual(['site', ...COLUMNS]);
}, 300_000);

test('the saved job replays in a fresh wiki for 20 rows', async () => {
  const wiki = await freshWiki();
  const rows = Array.from({length: 20}, (_, index) => ({
    title: `Recipe ${index + 1}: "tarte" à l'été`,
    text: `Line one, 東京 {{${index}}}\nسطر ${index}`,
    tags: `Tag${index % 3}`,
  }));
  const csv = join(world.home, 'rows.csv');
  writeFileSync(csv, stringify([COLUMNS, ...rows.map(({title, text, tags}) => [title, text, tags, title])]));

  const reply = await world.agent.flow_run({flow: 'tiddler', csv, values: {site: wiki.url}});

  expect(reply.error).toBeUndefined();
  expect(reply.data.rows).toBe(20);
  for (const row of rows) expect(await eventually(() => wiki.tiddler(row.title))).toMatchObject(row);
}, 600_000);

test('it stops at the button that has been renamed, and saves nothing', async () => {
  const wiki = await freshWiki();
  const title = '$:/language/Buttons/Save/Hint';
  await fetch(`${wiki.url}/recipes/default/tiddlers/${encodeURIComponent(title)}`, {
    method: 'PUT',
    headers: {'x-requested-with': 'TiddlyWiki'},
    body: JSON.stringify({title, text: 'Confirm changes to this tiddler and publish it'}),
  });

  const {error} = await world.agent.flow_run({flow: 'tiddler', values: {site: wiki.url}});

  expect(error).toMatchObject({code: 'ASSERTION_FAILED', evidence: {step: 6, step_sent: false}});
  expect(error.message).toContain('there is no button "Confirm changes to this tiddler"');
  expect(await wiki.tiddler('Crème brûlée')).toBeUndefined();
}, 120_000);
