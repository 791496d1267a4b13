import {readFileSync} from 'node:fs';
import {useIsolatedBrowser} from '../support/isolated';
import {coloursIn} from '../support/pictures';
import {orderTable} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

async function allParts(command, args) {
  const parts = [await run(command, args)];
  while (parts.at(-1).cursor) parts.push(await run(command, {...args, cursor: parts.at(-1).cursor}));
  return parts;
}
const upTo = (length) => Array.from({length}, (_, index) => index);

describe('snapshot', () => {
  test('keeps to its budget, says what it left out, and continues to the end with nothing twice', async () => {
    await open(`${orderTable(400)}<h2>Totals</h2>`);

    const parts = await allParts('snapshot', {max_chars: 3000});

    expect(Math.max(...parts.map(({text}) => text.length))).toBeLessThanOrEqual(3000);
    expect(parts[0].text).toMatch(/not shown yet[^]*heading "Totals"/);
    expect(parts.map(({subject}) => subject.complete).indexOf(true)).toBe(parts.length - 1);
    const orders = parts.flatMap(({text}) => [...text.matchAll(/link "Order (\d+)"/g)].map(([, id]) => Number(id)));
    expect(orders).toEqual(upTo(400));
  });

  test('starts with an open dialog, or else with what is on screen', async () => {
    await open(`${orderTable(400)}<dialog id=box><button>Accept</button></dialog>`);
    await run('scroll', {target: 'link "Order 300"'});
    const scrolled = await run('snapshot');
    await inPage('box.showModal()');

    expect(scrolled.text).toContain('"Order 300"');
    expect(scrolled.text).not.toContain('"Order 1"');
    expect((await run('snapshot')).text).toMatch(/^@e\d+ dialog\n @e\d+ button "Accept"/);
  });
});

test('find gives each match its context, and get the details of one', async () => {
  await open(`${orderTable(30)}<select aria-label=Size data-sku=7><option>S<option selected>L</select>`);

  const parts = await allParts('find', {target: 'button "Edit"'});

  expect(parts.flatMap(({matches}) => matches.map(({context}) => context))).toEqual(
    upTo(30).map((index) => `Order ${index} Customer ${index * 7} Edit`),
  );
  expect(await run('get', {target: '"Size"'})).toMatchObject({
    role: 'combobox',
    value: 'L',
    options: ['S', 'L'],
    attributes: {'data-sku': '7'},
  });
});

describe('read', () => {
  test('gives the main content as Markdown, frames in and hidden text out', async () => {
    await open(`<nav>Menu</nav><main><h1>Title</h1><p>Some <b>bold</b> and <a href=/a>a link</a>, *not* stars.
      <p hidden>Hidden<ol><li>One<ul><li>Inner</ul><li>Two</ol><pre>if (a)\n  b</pre>
      <table><tr><th>A<th>B<tr><td>1|2<td>3</table><iframe src="${world.site.publishCrossSite('Framed')}"></iframe></main>`);

    const {text, subject} = await run('read');

    expect(text.split('\n\n')).toEqual([
      '# Title',
      `Some **bold** and [a link](${world.site.origin}/a), \\*not\\* stars.`,
      '1. One\n   - Inner\n2. Two',
      '```\nif (a)\n  b\n```',
      '| A | B |\n| --- | --- |\n| 1\\|2 | 3 |',
      'Framed',
    ]);
    expect(subject.excluded.join()).toContain('outside main');
  });

  test('shows ticks, and keeps text from passing for a heading', async () => {
    await open('<p># 1</p><p>Paid<input type=checkbox checked>today</p>');
    expect((await run('read')).text).toBe('\\# 1\n\nPaid [x] today');
  });

  test('gives the same text in parts as in a file', async () => {
    await open(orderTable(300));
    const [parts, {path}] = [await allParts('read'), await run('read', {file: true})];
    expect(parts.length).toBeGreaterThan(2);
    expect(parts.map(({text}) => text).join('')).toBe(readFileSync(path, 'utf8'));
  });
});

describe('extract', () => {
  test('turns a table with spans into records', async () => {
    await open(`<table><tr><th>City<th>Year<th>Count<tr><td rowspan=2>Oslo<td>2026<td>4<tr><td>2027<td>5</table>`);
    expect((await run('extract')).records).toEqual([
      {City: 'Oslo', Year: '2026', Count: '4'},
      {City: 'Oslo', Year: '2027', Count: '5'},
    ]);
  });

  test.each([
    [
      'a row that heads a group',
      '<table><tr><th>A<th>B<tr><th colspan=2>G<tr><td>1<td>2</table>',
      [
        {A: 'G', B: 'G'},
        {A: '1', B: '2'},
      ],
    ],
    [
      'headers in a table of their own',
      '<table><tr><th>A<th>B</table><div><table><tr><td>1<td>2<tr><td>3<td>4</table></div>',
      [
        {A: '1', B: '2'},
        {A: '3', B: '4'},
      ],
    ],
    [
      'a description list',
      '<dl><dt>A<dd>1<dd>2<dt>B<dd>3</dl>',
      [
        {term: 'A', description: '1, 2'},
        {term: 'B', description: '3'},
      ],
    ],
    [
      'raised cents',
      '<table><tr><th>Price<tr><td>$12<sup>99</sup><tr><td>2<sup>nd</sup></table>',
      [{Price: '$12^99'}, {Price: '2nd'}],
    ],
  ])('reads %s', async (_, html, records) => {
    await open(html);
    expect((await run('extract')).records).toEqual(records);
  });

  test('turns repeated cards into records', async () => {
    const card = (index) =>
      `<div class=card><h3 class=title>Lamp ${index}</h3><span class=price>€${index}0</span></div>`;
    await open(`<div>${[1, 2, 3].map(card).join('')}</div>`);
    expect((await run('extract')).records).toEqual([1, 2, 3].map((id) => ({title: `Lamp ${id}`, price: `€${id}0`})));
  });

  const numbersIn = (parts) =>
    parts.flatMap(({records}) => records.map((each) => Number(/\d+/.exec(Object.values(each)))));

  test('scrolls through a virtual list, and says so when it has not', async () => {
    await open(`<div id=pane style="height: 300px; overflow: auto"><ul id=list style="height: 6000px; margin: 0; position: relative"></ul></div>
      <script>(pane.onscroll = () => {
        const first = Math.floor(pane.scrollTop / 30);
        list.innerHTML = Array.from({length: Math.min(12, 200 - first)}, (_, at) =>
          '<li style="position: absolute; height: 30px; top: ' + (first + at) * 30 + 'px">Row ' + (first + at)).join('');
      })()</script>`);

    expect((await run('extract')).subject.complete).toBe(false);
    expect(numbersIn(await allParts('extract', {scroll: true}))).toEqual(upTo(200));
  });

  test('scrolls through a list that loads more', async () => {
    await open(`<ul id=list></ul><p id=end></p><script>
      const more = () => { for (let left = 30; left-- && list.children.length < 90;)
        list.insertAdjacentHTML('beforeend', '<li style="height: 50px">Row ' + list.children.length) };
      more();
      new IntersectionObserver(([{isIntersecting}]) => isIntersecting && fetch('/api?ms=150').then(more)).observe(end)</script>`);
    expect(numbersIn(await allParts('extract', {scroll: true}))).toEqual(upTo(90));
  });
});

describe('pictures', () => {
  const page = `<body style="margin: 0"><button onclick="log.push(1)" style="margin: 50px; width: 100px; height: 40px">Top</button>
    <div style="height: 2000px"></div><div role=img aria-label=Swatch style="width: 80px; height: 60px; background: #f00"></div>`;

  test('a screenshot shows the viewport, the page or one element', async () => {
    await open(page);

    const [viewport, full, element] = [
      await run('screenshot'),
      await run('screenshot', {full: true}),
      await run('screenshot', {target: '"Swatch"'}),
    ];

    expect(await coloursIn(viewport.path, inPage)).not.toContain('255,0,0');
    expect(await coloursIn(full.path, inPage)).toContain('255,0,0');
    expect([element.width, element.height, await coloursIn(element.path, inPage)]).toEqual([80, 60, ['255,0,0']]);
  });

  test('its labels are refs, and its pixels are targets', async () => {
    await open(page);

    const {labels, path} = await run('screenshot', {labels: true});
    await run('click', {target: labels[0]});
    await run('click', {target: 'xy:100,70'});

    expect(await coloursIn(path, inPage)).toContain('194,24,91');
    expect(await inPage('log')).toEqual([1, 1]);
  });

  test('pdf writes a file', async () => {
    await open(page);
    expect(readFileSync((await run('pdf')).path, 'latin1')).toMatch(/^%PDF-[^]*%%EOF/);
  });
});

test('console and network tell what the page logged and fetched', async () => {
  await open(`<script>console.log('hello', {a: 1}); console.error('broken');
    fetch('/api/good?body=fine'); fetch('/api/bad?status=503&body=down', {method: 'POST', body: 'x=1'})</script>`);

  const {requests} = await run('network', {failed: true, filter: '/api/'});

  expect((await run('console', {filter: 'hello'})).messages).toMatchObject([
    {text: expect.stringMatching(/hello.*a.*1/)},
  ]);
  expect((await run('console', {level: 'error', filter: 'broken'})).messages).toHaveLength(1);
  expect(requests).toMatchObject([{method: 'POST', status: 503}]);
  expect((await run('network', {request: requests[0].id})).text).toMatch(/x=1[^]*503/);
});

test('eval awaits, reports what was thrown, and puts a large value in a file', async () => {
  await open('');
  expect((await run('eval', {js: 'Promise.resolve({a: [1]})'})).value).toEqual({a: [1]});
  expect((await run('eval', {js: 'missing()'})).message).toContain('missing is not defined');
  expect(readFileSync((await run('eval', {js: `'x'.repeat(3e6)`})).path, 'utf8')).toContain('x'.repeat(3e6));
});

test('matches that are all hidden are said to be', async () => {
  await open('<div hidden><button>Yes</button></div><div hidden><button>Yes</button></div>');
  expect(await run('click', {target: 'button "Yes"'})).toMatchObject({
    code: 'AMBIGUOUS',
    message: expect.stringContaining('2 hidden elements'),
  });
});
