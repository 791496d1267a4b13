// A long page's first view is made before the page has been read whole.
import fc from 'fast-check';
import {useIsolatedBrowser} from '../support/isolated';
import {mutatingPage} from '../support/mutating-page';
import {holds} from '../support/seeded';
import {go, orderTable} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const LONG = orderTable(400);
const farBelow = (html) => `${LONG}<div><p>Footer</p><div><div>${html}</div></div></div>`;
const inShadow = (html) => `<span><template shadowrootmode=closed>${html}</template></span>`;
const withoutRefs = (text) => text.replace(/@e\d+/g, '@');

test('it takes names from what lies far below, and tells what is ahead', async () => {
  const ahead = `<p id=caption>Search <span hidden>old</span> orders</p><h2>Returns</h2><nav aria-label=Legal></nav>
    <form><button>Send</button></form>${inShadow('<h3>Contact</h3>')}`;
  const {text} = await open(`<input aria-labelledby=caption>${farBelow(ahead)}`);

  expect(text).toContain('textbox "Search orders"');
  expect(withoutRefs(text.slice(text.indexOf('(not shown yet)')))).toMatch(
    /table.*401 rows[^]*heading "Returns"[^]*navigation "Legal"[^]*button "Send"[^]*heading "Contact"/,
  );
});

test.each([
  ['the document', (html) => html],
  ['a closed shadow root', inShadow],
])('it starts with a dialog that comes last in %s', async (_, place) => {
  const dialog = '<div role=alertdialog aria-label=Cookies style="position: fixed; top: 0"><button>OK</button></div>';
  expect((await open(farBelow(place(dialog)))).text).toMatch(/^@e\d+ alertdialog "Cookies"/);
});

test.each([
  ['an input', '<input type=password value=tulip-4471-zebra>'],
  ['a textarea', '<label>Private key <textarea>tulip-4471-zebra</textarea></label>'],
  ['a closed shadow root', inShadow('<input type=password value=tulip-4471-zebra>')],
])('it masks a secret that is held far below, in %s', async (_, field) => {
  const {text} = await open(`<p>Yours is tulip-4471-zebra</p>${farBelow(field)}`);
  expect(text).toContain('Yours is ••••');
});

test('a click straight after it is told with what it changed far below', async () => {
  await open(`<button onclick="out.textContent = 'After'">Go</button>${farBelow('<p id=out>Before</p>')}`);
  expect(await run('click', go)).toMatchObject({verdict: 'changed', changes: ['+ "After"', '- "Before"']});
});

test("a banner that it did not reach is still known as the site's own on the next page", async () => {
  const banner = '<div role=alert class=error>Your card has expired.</div>';
  const next = world.site.publish(`${banner}<h1>Thanks</h1>`);
  await open(`<form method=post action="${next}"><button>Go</button></form>${farBelow(banner)}`);
  expect(await run('click', go)).toMatchObject({verdict: 'navigated', next: 'proceed'});
});

test('whatever the page changes while it is half read, the view equals a full read', async () => {
  const number = fc.noBias(fc.nat(999));
  const steps = fc.array(fc.tuple(number, number, number), {minLength: 8, maxLength: 24, size: 'max'});
  const view = async () => withoutRefs((await run('snapshot', {max_chars: 100_000})).text);
  const property = fc.asyncProperty(steps, fc.integer({min: 300, max: 900}), async (changes, top) => {
    const page = (applied) =>
      `<div style="height: ${top}px"></div>${mutatingPage(changes, applied)}<div hidden>${LONG}</div>`;
    const {view: first} = await run('open', {url: world.site.publish(page(0)), max_chars: 200});
    await inPage(`upTo(${changes.length >> 1})`);
    await run('snapshot', {cursor: first.cursor, max_chars: 200});
    await inPage(`upTo(${changes.length})`);
    const changed = await view();

    await run('open', {url: world.site.publish(page(changes.length)), view: false});
    expect(changed).toBe(await view());
  });
  await holds(property, 30);
}, 600_000);
