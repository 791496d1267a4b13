import {useIsolatedBrowser} from '../support/isolated';
import {orderTable} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

const linesOf = ({text}) => text.replace(/@e\d+/g, '@').split('\n');

const PAGES = [
  [
    'a row is one line, and keeps its empty cells',
    '<table><tr><td><a href=#>Fig</a><td><td>3<td><button>Edit</button> | <button>Drop</button></table>',
    ['@ table', ' row: @ link "Fig" | | "3" | @ button "Edit" @ button "Drop"'],
  ],
  [
    'a label is not printed beside its control',
    `<table><tr><th><label for=a>Title</label><td><input id=a></table>
    <fieldset><legend>Post</legend><label><input type=radio>By <b style="display: block">air</b></label></fieldset>`,
    ['@ table', ' @ textbox "Title"', 'group "Post"', ' @ radio "By air" [unchecked]'],
  ],
  [
    'a name is not doubled',
    `<a href=# aria-label="Edit “Fig”">Edit</a><a href=# aria-label=Basket>3 items</a><h2><a href=#>News</a></h2>
    <ul role=menu><li role=menuitem><button>Reply</button><li role=menuitem class=divider style="height: 2px"></ul>`,
    [
      '@ link "Edit “Fig”"',
      '@ link "Basket"',
      ' "3 items"',
      'heading [level 2]: @ link "News"',
      'menu',
      ' @ button "Reply"',
    ],
  ],
  [
    'a hint is words that a person wrote',
    '<style>button {width: 20px; height: 20px}</style><button id=rcmrowNjQ></button><button id=":r5:" class="x1y2z trash"></button>',
    ['@ button', '@ button hint:"trash"'],
  ],
  [
    'an invalid field has its error, and a list its options',
    `<input aria-label=Due aria-invalid=true aria-errormessage=why><p id=why>Too late</p>
    <select aria-label=Size><option>S<option selected>L</select>`,
    ['@ textbox "Due" [invalid] error:"Too late"', '"Too late"', '@ combobox "Size" = "L" options:["S","L"]'],
  ],
  [
    'text that ::before draws is text, unlike a tooltip, an icon, or text of no size',
    `<style>[data-mark]::before {content: attr(data-mark)} .new td::before {content: "+"} .icon::before {content: "\\e900"}
    .tip::after {content: "Tip"; opacity: 0}</style><p class=icon>Star<p class=tip>Help<p style="font-size: 0">Nine</p>
    <table><tr><td data-mark=" "><td>same<tr><td data-mark=-><td>old<tr class=new><td>new</table>`,
    ['"Star"', '"Help"', '@ table', ' row "same"', ' row "- | old"', ' row "+new"'],
  ],
];

test.each(PAGES)('%s', async (_, html, lines) => {
  await open(html);
  expect(linesOf(await run('snapshot'))).toEqual(lines);
});

test('every printed line is a target', async () => {
  await open(`<main>${PAGES.map(([, html]) => html).join('')}<ul><li><p>Two<p>blocks</ul><p>Home | Help</main>`);
  const lines = (await run('snapshot')).text.split('\n');

  for (const line of lines) {
    const role = /^ *(?:@e\d+ )?([a-z]+)/.exec(line)?.[1];
    const {matches = []} = await run('find', {target: line});
    expect({line, isFound: matches.some((match) => !role || match.role === role)}).toEqual({line, isFound: true});
  }
  expect(lines.length).toBeGreaterThan(20);
});

test("a row's line narrows a target to that row", async () => {
  const row = (name) => `<tr><td>${name}<td><a href=#>Open</a><td><button onclick="log.push('${name}')">Drop</button>`;
  const {text} = await open(`<table>${row('Fig')}${row('Plum')}</table>`);
  await run('click', {target: 'button "Drop"', within: text.split('\n').at(-1)});
  expect(await inPage('log')).toEqual(['Plum']);
});

test('rows below the screen are marked where they were left, and come under their table again', async () => {
  const rows = Array.from(
    {length: 40},
    (_, id) => `<tr style="height: 300px"><td>Sender ${id}<td><a href=#>Mail ${id}</a>`,
  );
  await open(`<div style="display: flex"><table aria-label=Inbox>${rows.join('')}</table>
    <section aria-label=Preview><button>Delete</button></section></div>`);

  const text = linesOf(await run('snapshot', {max_chars: 800})).join('\n');

  expect(text).toContain(
    ' (more below the screen)\n@ region "Preview"\n @ button "Delete"\n@ table "Inbox" (continued)\n row: "Sender 3"',
  );
});

test('a dialog with no name is known by its text', async () => {
  await open(
    '<button>Go</button><dialog id=ask>Delete three files?<button>OK</button></dialog><script>ask.showModal()</script>',
  );
  expect((await run('click', {target: 'button "Go"'})).blocker).toMatch(/dialog "Delete three files\? OK"/);
});

test("a new page's view names the actions that show on hover, and snapshot gives them refs", async () => {
  const row = (name) =>
    `<tr><td><a href=#>${name}</a><div style="position: relative; left: -9999em"><a href=#>Edit</a> | <a href=#>Trash</a></div><td>1`;
  const view = await open(`<table>${row('Fig')}${row('Plum')}</table>`);

  expect(linesOf(view).slice(1)).toEqual([
    ' row: @ link "Fig" | "1" (on hover: "Edit, Trash")',
    ' row: @ link "Plum" | "1" (2 on hover)',
  ]);
  expect(linesOf(await run('snapshot'))[2]).toBe(' row: @ link "Plum" @ link "Edit" @ link "Trash" | "1"');
});

describe('folding', () => {
  const links = Array.from(
    {length: 12},
    (_, id) => `<a href=#${id} onclick="log.push(${id})">Section number ${id}</a>`,
  ).join(' ');
  const menu = (basket) => `<nav aria-label=Site>${links} <a href=#>Basket ${basket}</a></nav>`;
  const fields = (tagline) =>
    Array.from(
      {length: 20},
      (_, id) => `<label>Setting number ${id} <input value="${id === 9 ? tagline : 'Usual'}"></label>`,
    ).join('');

  test('a menu that was shown folds, tells what changed in it, and can still be used', async () => {
    await open(`${menu(1)}<main>First</main>`);

    const view = await open(`${menu(2)}<main>Second</main>`);
    await run('click', {target: 'link "Section number 7"'});

    expect(linesOf(view)).toEqual([
      'navigation "Site" (12 lines as before; gone: "Basket 1")',
      ' @ link "Basket 2"',
      'main "Second"',
    ]);
    expect(await inPage('log')).toEqual([7]);
    expect((await run('snapshot')).text).toContain('Section number 11');
  });

  test('a reload tells what differs, even a value that has gone back to what it was', async () => {
    await open(`<main>${fields('Old')}</main>`);
    await run('fill', {target: 'textbox "Setting number 9"', value: 'New'});

    expect(linesOf((await run('reload')).view)).toEqual([
      '(10 lines as before: "Setting number 0" to "Setting number 8")',
      ' @ textbox "Setting number 9" = "Old"',
      ' (10 lines as before: "Setting number 10" to "Setting number 19")',
    ]);
  });
});

test("a click's view of a long table shows its first rows, and the cursor goes on from there", async () => {
  const orders = world.site.publish(orderTable(200).replaceAll('<td><button', '<td><a href=#>Ann</a><td><button'));
  await open(`<a href="${orders}">Orders</a>`);

  const {view} = await run('click', {target: 'link "Orders"'});
  const rest = await run('snapshot', {cursor: view.cursor, max_chars: 100_000});

  expect(linesOf(view).slice(2, 4)).toEqual([
    ' row: @ link "Order 0" | "Customer 0 | Ann" | @ button "Edit"',
    ' row: @ link "Order 1" | "Customer 7 | Ann | Edit"',
  ]);
  const shown = view.text.match(/"Order \d+"/g);
  expect(linesOf(view).at(-1)).toBe(` (… ${200 - shown.length} more rows)`);
  expect([...shown, ...rest.text.match(/"Order \d+"/g)]).toEqual([...Array(200).keys()].map((id) => `"Order ${id}"`));
});

test('a slide that is aria-hidden is left out only while it is out of its pane', async () => {
  const slide = (name, hidden) => `<div aria-hidden=${hidden} style="flex: 0 0 300px"><a href=/x>${name}</a></div>`;
  const {text} = await open(`<div style="width: 450px; overflow: hidden"><div id=track style="display: flex">
    ${slide('One', false)}${slide('Two', true)}${slide('Three', true)}</div></div>
    <button onclick="track.style.transform = 'translateX(-300px)'">Next</button>`);

  expect(text.match(/link "\w+"/g)).toEqual(['link "One"', 'link "Two"']);
  expect((await run('click', {target: 'button "Next"'})).changes).toEqual([
    expect.stringMatching(/^\+ @e\d+ link "Three"/),
  ]);
});
