import {existsSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {useIsolatedBrowser} from '../support/isolated';
import {eventually} from '../support/personal';
import {inkIn, INKS} from '../support/pictures';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const SAVE = `<button onclick="fetch('/api/save', {method: 'POST'})">Save</button>`;

const pathOf = (id) => join(world.home, 'ledger/pictures', `${id}.jpg`);
const lastRecord = async (command) => (await run('history', {search: command, limit: 1})).entries[0].id;

async function pictureOf(command) {
  const path = pathOf(await lastRecord(command));
  await eventually(() => existsSync(path));
  return path;
}

test('a write leaves a small picture, with secrets covered in the page and in its frames', async () => {
  const field = '<input class=secret aria-label=Password value=Small-picture-1>';
  await open(`${INKS}${field}<p class=secret>Small-picture-1</p><p class=secret>4242 4242 4242 4242</p>
    <iframe src="${world.site.publishCrossSite(field + INKS)}"></iframe>${SAVE}`);

  await run('click', {target: '"Save"'});
  const {red, blue, width} = await inkIn(await pictureOf('click'), inPage);

  expect({red, width, showsPlainWords: blue > 50}).toEqual({red: 0, width: 640, showsPlainWords: true});
});

test('a problem leaves one too, even if the page is read first; an action that only changes the page does not', async () => {
  await open(`<button onclick="out.textContent = 'Open'">Menu</button><p id=out></p>`);
  await run('click', {target: '"Menu"'});
  const plain = await lastRecord('click');
  const before = readdirSync(join(world.home, 'ledger'), {recursive: true}).filter((name) => name.endsWith('.jpg'));

  await run('verify', {text: 'Saved'});
  await run('snapshot');
  await pictureOf('verify');

  expect(existsSync(pathOf(plain))).toBe(false);
  expect(readdirSync(join(world.home, 'ledger/pictures'))).toHaveLength(before.length + 1);
});

test('neither the page nor the next verdict notices it', async () => {
  await open(`<input type=password value=Not-noticed-2><p>Not-noticed-2</p>${SAVE}<button>Dead</button><script>
    for (const type of ['resize', 'scroll', 'visibilitychange']) addEventListener(type, () => log.push(type), true);
    new MutationObserver(() => log.push('mutation')).observe(document, {subtree: true, attributes: true, childList: true});
    onload = () => (log.length = 0)</script>`);

  await run('click', {target: '"Save"'});
  await pictureOf('click');
  const dead = await run('click', {target: '"Dead"'});

  expect([dead.verdict, dead.late]).toEqual(['no_effect', undefined]);
  expect(await inPage('log')).toEqual([]);
});
