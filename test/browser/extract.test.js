import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {useIsolatedBrowser} from '../support/isolated';
import {orderTable} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

const extract = (args) => run('extract', {max_chars: 500_000, ...args});
const upTo = (length) => Array.from({length}, (_, index) => index);
const numbersIn = ({records}) => records.map((each) => Number(/\d+/.exec(Object.values(each))));
const tableOf = (ids) => `<table><tr><th>Name<th>Qty${ids.map((id) => `<tr><td>Item ${id}<td>1`).join('')}</table>`;

describe('a table', () => {
  test('keeps its links, and names the row buttons and the total that it leaves out', async () => {
    await open(orderTable(2).replace('</table>', '<tfoot><tr><th>Order<th>Customer<th>Action<tr><td>Sum<td>7</table>'));

    expect(await extract()).toMatchObject({
      records: upTo(2).map((id) => ({
        Order: `Order ${id}`,
        'Order url': `${world.site.origin}/orders/${id}`,
        Customer: `Customer ${id * 7}`,
      })),
      subject: {complete: true, excluded: ['the footer "Sum 7"', 'the buttons "Edit" of each row']},
    });
  });

  const FOR_LISTENERS = 'style="position: absolute; width: 1px; height: 1px; overflow: hidden"';
  const ACTIONS = '<a href=/edit>Edit</a> | <button>Quick edit</button> | <a href=/trash>Trash</a>';

  test.each([
    ['headers that are repeated', '<table><tr><th>A<th>B<tr><td>1<td>2<tr><th>A<th>B<tr><td>3<td>4</table>'],
    [
      'a layout table around it',
      `<table><tr><td colspan=2>${'A long banner. '.repeat(9)}<tr><td>${'A long side bar. '.repeat(9)}<td>
      <table><tr><th>A<th>B<tr><td>1<td>2<tr><td>3<td>4</table><tr><td colspan=2>${'A long footer. '.repeat(9)}</table>`,
    ],
    [
      'boxes that select rows, and hints for screen readers',
      `<table><tr><th><input type=checkbox aria-label=All><th>A <span ${FOR_LISTENERS}>Sort</span><th>B
      <tr><td><input type=checkbox><span ${FOR_LISTENERS}>Select 1</span><td>1<td>2<tr><td><input type=checkbox><td>3<td>4</table>`,
    ],
    [
      'links and inputs that are only buttons',
      `<table><tr><th>A<th>B<th>Do<th>${[1, 3].map((id) => `<tr><td>${id}<td>${id + 1}<td><a href=#>Edit</a> | <a href=#>Copy</a><td><input type=submit value=Delete>`).join('')}</table>`,
    ],
    [
      'a pager in its last row',
      '<table><tr><th>A<th>B<tr><td>1<td>2<tr><td>3<td>4<tr><td colspan=2>Page 1 <a href=/2>2</a></table>',
    ],
    [
      'actions that show on one row',
      `<table><tr><th>A<th>B<tr><td>1<div>${ACTIONS}</div><td>2
      <tr><td>3<div style="position: relative; left: -9999em">${ACTIONS}</div><td>4</table>`,
    ],
    [
      'rows that are drawn in parts',
      `<div role=grid>${[
        ['columnheader', 'A', 1, 1],
        ['gridcell', 3, 3, 1],
        ['gridcell', 1, 2, 1],
        ['columnheader', 'B', 1, 2],
        ['gridcell', 2, 2, 2],
        ['gridcell', 4, 3, 2],
      ]
        .map(
          ([role, text, row, column]) =>
            `<div role=row aria-rowindex=${row}><div role=${role} aria-colindex=${column}>${text}</div></div>`,
        )
        .join('')}</div>`,
    ],
  ])('is seen through %s', async (_, html) => {
    await open(html);

    expect((await extract()).records).toEqual([
      {A: '1', B: '2'},
      {A: '3', B: '4'},
    ]);
  });

  test('that lays each item out over several rows gives one record for each', async () => {
    const item = (id) => `<tr><td>${id}.<td>Story ${id}<tr><td colspan=2>By Ann<tr style="height: 5px">`;
    await open(`<table>${[1, 2, 3].map(item).join('')}</table>`);

    expect((await extract()).records.map(Object.values)).toEqual(
      [1, 2, 3].map((id) => [`${id}.`, `Story ${id}`, 'By Ann']),
    );
  });

  test('with all the fields of a row in one cell gives them apart', async () => {
    const row = (id) => `<tr><td><span class=sender>Ann</span> <span class=subject>Mail ${id}</span><td>`;
    await open(`<table>${[1, 2].map(row).join('')}</table>`);

    expect((await extract()).records).toEqual([1, 2].map((id) => ({sender: 'Ann', subject: `Mail ${id}`})));
  });

  test('keeps buttons and ticks that tell rows apart', async () => {
    await open(`<table><tr><th>Who<th>Paid<tr><td><button>Ann</button><td><input type=checkbox checked>
      <tr><td><button>Bo</button><td><input type=checkbox></table>`);

    expect((await extract()).records).toEqual([
      {Who: 'Ann', Paid: 'checked'},
      {Who: 'Bo', Paid: 'unchecked'},
    ]);
  });
});

describe('scroll', () => {
  /** 300 rows of 8 columns, of which 12 by 4 are drawn. `fill` puts a cell's text in. */
  const virtualGrid = (
    fill = 'cell.textContent = text',
  ) => `<div role=grid id=grid aria-rowcount=301 aria-colcount=8 style="width: 300px; height: 240px; overflow: auto">
    <div id=area style="position: relative; width: 800px; height: ${301 * 24}px"></div></div><script>
    const add = (parent, role, style, more) => Object.assign(parent.appendChild(document.createElement('div')), {role, style: 'position: absolute;' + style}, more);
    (grid.onscroll = () => {
      const [top, left] = [Math.floor(grid.scrollTop / 24), Math.floor(grid.scrollLeft / 100)];
      area.replaceChildren();
      for (let r = top; r < Math.min(301, top + 12); r++) {
        const row = add(area, 'row', 'height: 24px; width: 800px; top: ' + r * 24 + 'px', {ariaRowIndex: r + 1});
        for (let c = left; c < Math.min(8, left + 4); c++) {
          const cell = add(row, r ? 'gridcell' : 'columnheader', 'left: ' + c * 100 + 'px', {ariaColIndex: c + 1});
          const text = 'ABCDEFGH'[c] + (r || '');
          ${fill}
        }
      }
    })()</script>`;
  const gridRows = (length) =>
    upTo(length).map((row) => Object.fromEntries([...'ABCDEFGH'].map((name) => [name, name + (row + 1)])));

  test('collects the rows and columns that a grid does not draw, and says so without it', async () => {
    await open(virtualGrid());

    expect((await extract()).subject.excluded).toEqual([
      'the rows that are not drawn: use scroll',
      '4 columns not drawn: use scroll',
    ]);
    expect(await extract({scroll: true})).toMatchObject({records: gridRows(300), subject: {complete: true}});
  });

  test('waits for cells that are filled a moment later', async () => {
    await open(
      virtualGrid(
        "cell.textContent = r < 50 ? text : 'Loading'; if (r >= 50) setTimeout(() => cell.textContent = text, 80)",
      ),
    );

    expect(await extract({scroll: true, limit: 70})).toMatchObject({
      records: gridRows(70),
      subject: {excluded: ['the records after the first 70']},
    });
  });

  test('goes through a list that moves only on the wheel', async () => {
    await open(`<div id=box style="height: 120px; margin-top: 300px; overflow: hidden"></div><script>let from = 0;
      const draw = () => box.innerHTML = [0, 1, 2, 3, 4].map((at) => '<div style="height: 24px">Row ' + (from + at) + '</div>').join('');
      draw();
      box.onwheel = (event) => { event.preventDefault(); from = Math.min(15, from + Math.floor(event.deltaY / 24)); draw() }</script>`);

    expect(numbersIn(await extract({scroll: true}))).toEqual(upTo(20));
  });

  test.each(['true', 'event.isTrusted'])(
    'turns the wheel for a feed that asks for %s, and keeps items that look alike',
    async (asked) => {
      await open(`<ul id=feed></ul><script>let n = 0;
      const add = () => { for (let left = 10; left-- && n < 50; n++) feed.insertAdjacentHTML('beforeend', '<li style="height: 150px">Post ' + n % 20) };
      add();
      onwheel = (event) => ${asked} && scrollY + innerHeight > document.body.scrollHeight - 100 && setTimeout(add, 60)</script>`);

      expect(numbersIn(await extract({scroll: true}))).toEqual(upTo(50).map((id) => id % 20));
    },
  );
});

describe('next', () => {
  const NEXT = {next: '"Next"'};
  /** Serves numbered pages, and opens the first. */
  async function openPages(pageAt) {
    world.site.route('/list', (request, response) => response.end(pageAt(Number(/\d+$/.exec(request.url)), response)));
    await run('open', {url: `${world.site.origin}/list?page=0`});
    world.site.requests.length = 0;
  }
  const linkTo = (page) => `<a href="/list?page=${page}">Next</a>`;
  const asked = () => world.site.requests.map(({path}) => path);
  const inPlace = (
    script,
    control = '<button id=more>Next</button>',
  ) => `<div id=list>${tableOf([0, 1])}</div>${control}<script>
    const pages = ${JSON.stringify([[0, 1], [2, 3], [4]].map(tableOf))}; let page = 0;
    more.onclick = (event) => { event.preventDefault(); log.push(page); ${script} }</script>`;

  test('follows links, twins included, to a last page that has fewer rows than its menu', async () => {
    const menu = `<ul>${'<li>One of the many other things on this page'.repeat(4)}</ul>`;
    await openPages((page) =>
      page < 2
        ? menu + linkTo(page + 1) + tableOf(upTo(9).map((id) => page * 9 + id)) + linkTo(page + 1)
        : menu + tableOf([18]),
    );

    const result = await extract(NEXT);

    expect(numbersIn(result)).toEqual(upTo(19));
    expect(result).toMatchObject({pages: 3, sent: true, subject: {complete: true}});
    expect(asked()).toEqual(['/list?page=1', '/list?page=2']);
  });

  test.each([
    [
      'a button that is disabled',
      "fetch('/api?ms=80').then(() => { list.innerHTML = pages[++page]; more.disabled = page > 1 })",
      undefined,
    ],
    [
      'a link that is greyed out',
      "list.innerHTML = pages[++page]; if (page > 1) more.parentNode.className = 'disabled'",
      '<li><a href=# id=more>Next</a>',
    ],
    [
      'a button that adds rows, and goes',
      "list.querySelector('tbody').innerHTML += pages[++page].replace(/.*Qty|<.table>/g, ''); more.hidden = page > 1",
      undefined,
    ],
  ])('turns pages in place, until %s', async (_, script, control) => {
    await open(inPlace(script, control));

    const result = await extract({next: await world.refOf('"Next"')});

    expect([numbersIn(result), result.subject.complete, await inPage('log')]).toEqual([upTo(5), true, [0, 1]]);
  });

  test.each([
    ['does nothing', 'if (!page) list.innerHTML = pages[++page]', 4, [0, 1], 'no new records'],
    ['starts again', 'list.innerHTML = pages[++page % 3]', 5, [0, 1, 2], 'already collected'],
    [
      'gives way to another control',
      "list.innerHTML = pages[++page]; more.textContent = 'Next step: pay'",
      4,
      [0],
      'was not clicked',
    ],
  ])('stops, and clicks no more, when it %s', async (_, script, total, clicks, why) => {
    await open(inPlace(script));

    const result = await extract(NEXT);

    expect([numbersIn(result), await inPage('log')]).toEqual([upTo(total), clicks]);
    expect(result.subject).toEqual({complete: false, excluded: [expect.stringContaining(why)]});
  });

  test('finds the same list again beside one that looks like it', async () => {
    const listOf = (names) => `<ul>${names.map((name) => `<li>${name}`).join('')}</ul>`;
    const items = (ids) => listOf(ids.map((id) => `The item that has the number ${id}`));
    await openPages((page) => listOf(['A', 'B', 'C']) + (page ? items([4]) : items(upTo(4)) + linkTo(1)));

    expect(numbersIn(await extract(NEXT))).toEqual(upTo(5));
  });

  test('keeps the pages before one that fails, and asks for that one once', async () => {
    await openPages((page, response) => {
      if (page === 2) response.statusCode = 500;
      return page === 2 ? 'Broken' : tableOf([page * 2, page * 2 + 1]) + linkTo(page + 1);
    });

    const result = await extract(NEXT);

    expect(numbersIn(result)).toEqual(upTo(4));
    expect(result.subject.excluded).toEqual([expect.stringMatching(/after page 2.*500/)]);
    expect(asked()).toEqual(['/list?page=1', '/list?page=2']);
  });

  test('turns no page past the limit, and says when it matches nothing', async () => {
    await openPages((page) => tableOf([page * 2, page * 2 + 1]) + linkTo(page + 1));

    expect(await extract({...NEXT, limit: 4})).toMatchObject({total: 4, subject: {complete: false}});
    expect(asked()).toEqual(['/list?page=1']);
    expect(await extract({next: 'Onward'})).toMatchObject({total: 2, sent: false, subject: {complete: false}});
  });
});

describe('a named file', () => {
  const TABLE = '<table><tr><th>Name<th>2027<th>2026<tr><td>=1+1<td>-5<td>Zoë, "Z"</table>';

  test('is CSV with the columns in order and no formula, or JSON, in a batch too', async () => {
    const [csv, json] = [join(world.home, 'rows.csv'), join(world.home, 'rows.json')];
    await open(TABLE);

    expect(await run('extract', {file: csv})).toMatchObject({path: csv, total: 1});
    await run('batch', {steps: [`extract --file '${json}'`]});

    expect(readFileSync(csv, 'utf8')).toBe(`\ufeffName,2027,2026\r\n'=1+1,-5,"Zoë, ""Z"""\r\n`);
    expect(JSON.parse(readFileSync(json, 'utf8'))).toEqual([{Name: '=1+1', 2027: '-5', 2026: 'Zoë, "Z"'}]);
  });

  test.each([
    ['kept.csv', 'exists already'],
    ['rows.xlsx', 'must end in .csv or .json'],
    ['missing/rows.csv', 'folder does not exist'],
  ])('%s is refused before any page is turned', async (name, cause) => {
    writeFileSync(join(world.home, 'kept.csv'), 'mine');
    await open(`${TABLE}<button onclick="log.push(1)">Next</button>`);

    const reply = await run('extract', {next: 'Next', file: join(world.home, name)});

    expect(reply).toMatchObject({code: 'PROTOCOL', message: expect.stringContaining(cause)});
    expect([await inPage('log'), readFileSync(join(world.home, 'kept.csv'), 'utf8')]).toEqual([[], 'mine']);
  });
});
