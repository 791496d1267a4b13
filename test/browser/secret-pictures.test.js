// Secrets in screenshots and PDFs.
import {readFileSync} from 'node:fs';
import {inflateSync} from 'node:zlib';
import {useIsolatedBrowser} from '../support/isolated';
import {inkIn, INKS} from '../support/pictures';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const secret = 'Tr0ub4dor-and-3';
const field = `<input id=word class=secret aria-label=Password value="${secret}">`;

async function expectCovered() {
  const {red, blue} = await inkIn((await run('screenshot')).path, inPage);
  expect({red, showsPlainWords: blue > 100}).toEqual({red: 0, showsPlainWords: true});
}

test('a screenshot paints over a secret in the page and in a frame, and then takes the paint off', async () => {
  await open(
    `${INKS}${field}<iframe src="${world.site.publishCrossSite(field + INKS)}"></iframe><p class=secret>${secret}`,
  );

  await expectCovered();
  expect(await inPage('getComputedStyle(word).color')).toBe('rgb(255, 0, 0)');
});

test.each([
  ['an inert field', '<div inert><label>API key <input class=secret value=inert-key-1></label></div>'],
  ['a field hidden from screen readers', '<input class=secret aria-hidden=true tabindex=-1 name=otp value=552901>'],
  ['a card in spans', `<p class=secret style="display: flex">${'<span>4242</span>'.repeat(4)}`],
  [
    'a key in a shadow root',
    `<div class=secret><template shadowrootmode=closed>API key: ${'a1B2'.repeat(6)}</template></div>`,
  ],
])('a screenshot covers %s', async (_, html) => {
  await open(INKS + html);
  await expectCovered();
});

test.each(['publish', 'publishCrossSite'])(
  'a screenshot covers a password that a later page repeats (%s)',
  async (publish) => {
    await open('<input type=password aria-label=Password>');
    await run('fill', {target: '"Password"', value: `Later-${publish}-1`});
    await run('open', {url: world.site[publish](`${INKS}<p class=secret>Later-${publish}-1`)});

    await expectCovered();
  },
);

test("a screenshot is refused where the page's style would keep a secret in it", async () => {
  await open(`<style>input {filter: none !important; color: #f00 !important}</style>${field}`);
  expect(await run('screenshot')).toMatchObject({code: 'PERM_DENIED'});
});

test('a PDF has no secret in its print-only text, its links or its title', async () => {
  await open(`${INKS}<style>.printed {display: none} @media print {.printed {display: block} a::after {content: attr(href)}}</style>
    <input type=password value="${secret}"><p class="printed secret">${secret}</p>
    <a class=secret href="/in?token=link-token-1">Sign in</a> <a href="/help?topic=printing">Help</a>
    <script>document.title = 'Für ${secret}';
      onbeforeprint = () => document.body.insertAdjacentHTML('beforeend', '<p class=secret>${secret}')</script>`);

  const bytes = readFileSync((await run('pdf')).path, 'latin1');
  const streams = [...bytes.matchAll(/FlateDecode[^]*?stream\n([^]*?)\nendstream/g)];
  const drawing = streams.map(([, stream]) => inflateSync(Buffer.from(stream, 'latin1')).toString('latin1')).join();

  // Text is drawn after its colour is set.
  expect(drawing).toContain('0 0 1 rg');
  expect(drawing).not.toContain('1 0 0 rg');
  expect(bytes).toContain('topic=printing');
  expect(bytes).toContain('/Title (F_r *)');
  expect(bytes).not.toContain('link-token-1');
});
