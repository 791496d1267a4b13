import {useIsolatedBrowser} from '../support/isolated';
import {go} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

const withoutRefs = (lines) => lines.map((line) => line.replace(/@e\d+/g, '@'));
const page = (html, script) => `<button id=go>Go</button>${html}<script>go.onclick = () => { ${script} }</script>`;
const rows = (...list) =>
  list.map(([name, state]) => `<tr><td><a href=# onclick="log.push(text)">${name}</a><td>${state}`).join('');
const table = (html) => `<table><tbody id=list>${html}</table>`;
const draw = (html) => `list.innerHTML = ${JSON.stringify(html)}`;
const cursorIn = (lines) => /--cursor (\w+)/.exec(lines.join())[1];

async function changesOf(html, script, args) {
  await open(page(html, script));
  return withoutRefs((await run('click', {...go, ...args})).changes);
}

describe('a row is told whole', () => {
  const before = table(rows(['Invoice 1', 'Paid'], ['Invoice 2', 'Due']));

  test('when a table is rebuilt with the same words in other rows', async () => {
    expect(await changesOf(before, draw(rows(['Invoice 5', 'Due'], ['Invoice 6', 'Paid'])))).toEqual([
      '+ row: @ link "Invoice 5" | "Due"',
      '+ row: @ link "Invoice 6" | "Paid"',
      '- row "Invoice 1 Paid"',
      '- row "Invoice 2 Due"',
    ]);
  });

  test('when two rows that stay swap a cell', async () => {
    const swap = "list.rows[0].cells[1].textContent = 'Due'; list.rows[1].cells[1].textContent = 'Paid'";
    expect(await changesOf(before, swap)).toEqual([
      '~ row: @ link "Invoice 1" | "Due" (was "Invoice 1 Paid")',
      '~ row: @ link "Invoice 2" | "Paid" (was "Invoice 2 Due")',
    ]);
  });

  test('with a ref that works, when it is drawn again after a search', async () => {
    await open(page(before, draw(rows(['Invoice 2', 'Due']))));

    const {changes} = await run('click', go);
    await run('click', {target: /@e\d+/.exec(changes[0])[0]});

    expect(withoutRefs(changes)).toEqual(['~ row: @ link "Invoice 2" | "Due" (redrawn)', '- row "Invoice 1 Paid"']);
    expect(await inPage('log')).toEqual(['Invoice 2']);
  });

  test('when it is all that a filter leaves', async () => {
    const three = table(rows(['A', 'Paid'], ['B', 'Due'], ['C', 'Paid']));
    expect(await changesOf(three, 'list.rows[0].hidden = list.rows[2].hidden = true')).toEqual([
      '~ row: @ link "B" | "Due" (still here)',
      '- row "A Paid"',
      '- row "C Paid"',
    ]);
  });

  test.each(['list.rows[1].ariaSelected = true', "list.rows[1].className = 'odd selected'"])(
    'after %s',
    async (script) => {
      expect(await changesOf(before, script)).toEqual([
        '~ row [selected]: @ link "Invoice 2" | "Due" (was not selected)',
      ]);
    },
  );
});

test('rows are told in the order of the page, after a sort or when they were drawn last first', async () => {
  const names = (lines) => lines.map((line) => /"(\w)"/.exec(line)[1]).join('');
  const four = table(rows(['A', 1], ['B', 2], ['C', 3], ['D', 4]));
  const prepend = `for (const name of 'ABC') list.insertAdjacentHTML('afterbegin', '<tr><td><a href=#>' + name + '</a><td>1')`;

  expect(names(await changesOf(four, 'list.append(...[...list.rows].reverse())'))).toBe('DCBA');
  expect(names(await changesOf(table(''), prepend))).toBe('CBA');
});

test('a value is told with its new label, though another label had it before', async () => {
  const changes = await changesOf('<dl id=list><dt>A<dd>Paid<dt>B<dd>Due</dl>', draw('<dt>C<dd>Due<dt>D<dd>Paid'));
  expect(changes.slice(0, 4)).toEqual(['+ "C"', '~ "Due" (redrawn)', '+ "D"', '~ "Paid" (redrawn)']);
});

test('a card is told whole', async () => {
  const cards = (...list) =>
    list.map(([name, time]) => `<div class=flight><p>${name}<p>${time}</p><button>Book</button></div>`).join('');
  const changes = await changesOf(
    `<div id=list>${cards(['Oslo', '09:00'], ['Rome', '17:30'])}</div>`,
    draw(cards(['Bern', '17:30'], ['Riga', '09:00'])),
  );
  expect(changes.slice(0, 6)).toEqual(
    ['"Bern"', '"17:30"', '@ button "Book"', '"Riga"', '"09:00"', '@ button "Book"'].map((line) => `+ ${line}`),
  );
});

test('max_chars bounds the changes, each cut is marked in its place, and a cursor gives what was cut', async () => {
  const many = rows(...Array.from({length: 60}, (_, id) => [`Flight ${id}`, `Gate ${id}`]));
  await open(
    page(
      `${table('')}<main><div><div><div id=note></div></div></div></main>`,
      `${draw(many)}; note.innerHTML = '<p role=alert>Found 60</p>'`,
    ),
  );

  const {changes} = await run('click', {...go, max_chars: 400});
  const rest = await run('snapshot', {cursor: cursorIn(changes)});

  expect(changes.join('\n').length).toBeLessThanOrEqual(400);
  expect(changes.slice(-2)).toEqual([expect.stringMatching(/^\(… \d+ more changes: /), '+ alert "Found 60"']);
  const told = [...changes, rest.text].join('\n').matchAll(/"Flight (\d+)" \| "Gate \1"/g);
  expect([...told].map(([, id]) => Number(id))).toEqual([...Array(60).keys()]);
});

test("a new frame's lines go on with a cursor", async () => {
  const form = Array.from({length: 30}, (_, id) => `<label>Field ${id} <input></label>`).join('');
  await open(
    page('<iframe id=pane height=400></iframe>', `pane.src = '${world.site.publish(`${form}<button>Keep</button>`)}'`),
  );

  const {changes} = await run('click', {...go, max_chars: 400});

  expect(changes.join()).not.toContain('Keep');
  expect((await run('snapshot', {cursor: cursorIn(changes)})).text).toContain('button "Keep"');
});

test('a message that is also put in a live region is told once', async () => {
  const say = "seen.textContent = heard.textContent = 'Added'";
  expect(await changesOf('<p id=seen></p><div id=heard aria-live=polite></div>', say)).toEqual(['+ "Added"']);
});

test('a change of style alone names the item that it is on', async () => {
  const list = '<style>.active {color: red}</style><ul><li id=ann>Ann<li>Bo</ul>';
  expect(await changesOf(list, "ann.className = 'active'")).toEqual(['~ listitem "Ann" (restyled: "class +active")']);
});

test('an edit far into a long value is shown', async () => {
  const changes = await changesOf(
    `<textarea id=note aria-label=Note>${'word '.repeat(200)}end</textarea>`,
    "note.value += 'ing'",
  );
  expect(changes).toEqual([expect.stringMatching(/^~ @ textbox "Note" = "….* ending" \(was = "….* end"\)$/)]);
});

test('late leaves out what a snapshot has shown', async () => {
  const later = `one.textContent = 'Working'; setTimeout(() => { one.textContent = 'Done'; log.push(1) }, 1200)`;
  await open(page('<p id=one></p><button>Other</button>', later));
  await run('click', go);
  await run('wait', {text: 'Done'});

  expect((await run('snapshot')).text).toContain('Done');
  expect((await run('click', {target: 'button "Other"'})).late).toBeUndefined();
});

test.each([
  ['09:00', '17:30', 'STALE_REF'],
  ['Mon 4 Jan', 'Tue 5 Jan', 'STALE_REF'],
  ['now', '1 minute ago', undefined],
  ['<span role=timer>4:59</span>', '<span role=timer>4:58</span>', undefined],
])('a ref whose row goes from %s to %s gives %s', async (from, to, code) => {
  await open(`<ul><li><span id=at>${from}</span> <button onclick="log.push(1)">Book</button></ul>`);
  const target = await world.refOf('button "Book"');
  await inPage(`at.innerHTML = '${to}'`);

  expect((await run('click', {target})).code).toBe(code);
  expect(await inPage('log')).toEqual(code ? [] : [1]);
});

test.each([
  ['gains options', "city.append(new Option('Bergen'))", '["Any","Oslo","Bergen"]'],
  ['loses one', 'city.remove(1)', '["Any"]'],
  ['has one reworded', "city.options[1].firstChild.data = 'Tromsø'", '["Any","Tromsø"]'],
])('a native list that %s is told with them', async (_, script, options) => {
  expect(await changesOf('<select id=city aria-label=City><option>Any<option>Oslo</select>', script)).toEqual([
    `~ @ combobox "City" = "Any" options:${options} (its options changed)`,
  ]);
});

test('a list that came and went is not told as new for having lost part of its name', async () => {
  const list = '<ul role=listbox id=list aria-labelledby="caption arrow"></ul>';
  const script = `out.innerHTML = '${list}'; setTimeout(() => { list.remove(); arrow.remove() }, 50)`;
  expect(await changesOf('<p id=caption>Person</p><p id=arrow>Open</p><div id=out></div>', script)).toEqual([
    '- "Open"',
  ]);
});

test.each([
  ['Saving…', ['+ "Done"']],
  ['Something went wrong…', ['+ "Done"', '+ "Something went wrong…" (came and went)']],
])('"%s" on the way to a result is told only if it is more than a sign of work', async (words, lines) => {
  const script = `out.textContent = '${words}'; setTimeout(() => (out.textContent = 'Done'), 50)`;
  expect(await changesOf('<p id=out></p>', script)).toEqual(lines);
});
