import {getEncoding} from 'js-tiktoken';
import {startTiddlyWiki} from '../support/apps';
import {useIsolatedBrowser} from '../support/isolated';
import {eventually} from '../support/personal';
import {refIn} from '../support/refs';

const world = useIsolatedBrowser();
let wiki;
beforeAll(async () => (wiki = await startTiddlyWiki()), 300_000);
afterAll(() => wiki.stop());

test('a tagged tiddler is written, saved and found in at most 4 calls and 1,500 tokens', async () => {
  const {agent} = world;
  const [title, tag, text] = ['Crème brûlée', 'Desserts', 'Ligne un: 東京 👩‍👩‍👧\nسطر ثاني'];
  const {view} = (await agent.open({url: wiki.url})).data;
  agent.heard.length = 0;

  const {changes} = (await agent.click({target: refIn(view.text, 'button "new tiddler"')})).data;
  const written = await agent.batch({
    steps: [
      {command: 'fill', args: {target: refIn(changes, '= "New Tiddler"'), value: title}},
      {command: 'fill', args: {target: refIn(changes, 'textbox "Type the text'), value: text}},
      {command: 'fill', args: {target: refIn(changes, 'textbox "tag name"'), value: tag}},
      {command: 'click', args: {target: refIn(changes, 'button "Confirm changes')}},
    ],
  });
  const searched = await agent.fill({target: refIn(view.text, 'searchbox'), value: 'brûlée'});

  expect(written.data).toMatchObject({next: 'proceed'});
  expect(searched.data.changes.join('\n')).toContain(`link "${title}"`);
  const stored = await eventually(() => wiki.tiddler(title));
  expect(stored).toMatchObject({title, text, tags: tag});
  expect(agent.heard.length).toBeLessThanOrEqual(4);
  expect(getEncoding('o200k_base').encode(agent.heard.join('\n')).length).toBeLessThanOrEqual(1500);
}, 120_000);
