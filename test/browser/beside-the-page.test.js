// Dialogs, tabs, downloads and uploads.
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {useIsolatedBrowser} from '../support/isolated';
import {eventually} from '../support/personal';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const go = {target: '"Go"'};

describe('dialogs', () => {
  test.each([
    ['confirm', {accept: false}, false],
    ['confirm', {accept: true}, true],
    ['prompt', {accept: true, text: 'Ann'}, 'Ann'],
  ])('a %s waits for the agent, and gets its answer %j', async (type, answer, received) => {
    await open(`<button onclick="log.push(${type}('Sure?')); this.after('Answered')">Go</button>`);

    expect(await run('click', go)).toMatchObject({reason: 'dialog_opened', dialog: {type, message: 'Sure?'}});
    expect(await run('click', go)).toMatchObject({code: 'NOT_ACTIONABLE', sent: false, next: 'dismiss'});
    expect((await run('dialog', answer)).changes).toContain('+ "Answered"');
    expect(await inPage('log')).toEqual([received]);
  });

  test.each(['open', 'reload', 'close'])('%s does not throw away an unsaved draft unasked', async (command) => {
    await open('<input id=draft aria-label=Go><script>onbeforeunload = () => true</script>');
    await run('click', go);
    await run('fill', {...go, value: 'Dear Ann'});

    const report = await run(command, command === 'open' ? {url: world.site.publish('Next')} : {});
    await run('dialog', {accept: false});

    expect(report).toMatchObject({reason: 'dialog_opened', dialog: {type: 'beforeunload'}});
    expect(await inPage('draft.value')).toBe('Dear Ann');
  });

  test('accepting the leave-page dialog goes on to the new page', async () => {
    await open('<button>Go</button><script>onbeforeunload = () => true</script>');
    await run('click', go);
    await run('open', {url: world.site.publish('Next')});
    expect(await run('dialog', {accept: true})).toMatchObject({verdict: 'navigated', view: {text: '"Next"'}});
  });
});

describe('tabs', () => {
  test.each([
    ['a link', (url) => `<a target=_blank href="${url}">Go</a>`],
    ['a popup', (url) => `<button onclick="window.open('${url}', '', 'width=400,height=300')">Go</button>`],
  ])("%s adds to the agent's tabs without switching to it", async (_, markup) => {
    await open(markup(world.site.publishCrossSite(`<button onclick="log.push('inner')">Inner</button>`)));

    const {reason, tab} = await run('click', go);
    const {tabs} = await run('tabs');
    await run('click', {tab: tab.id, target: '"Inner"'});

    expect(reason).toBe('tab_opened');
    expect(tabs.map(({id, current}) => [id === tab.id, !!current])).toEqual([
      [false, true],
      [true, false],
    ]);
    expect((await run('eval', {tab: tab.id, js: 'log'})).value).toEqual(['inner']);
  });

  test('a tab that loaded before the agent came is read, with the handlers that it already had', async () => {
    const url = world.site.publish(`<div class=card id=card>Card</div>
      <script>card.addEventListener('click', () => log.push(1)); onload = () => fetch('/api/loaded')</script>`);
    await open(`<a target=_blank rel=opener href="${url}">Go</a>`);
    const {tab} = await run('click', go);
    await eventually(() => world.site.requests.some(({path}) => path === '/api/loaded'));

    expect((await run('snapshot', {tab: tab.id})).text).toMatch(/clickable "Card"/);
  });

  test('a tab behind another keeps drawing after a navigation', async () => {
    const [{tab}] = [
      await run('open', {url: world.site.publish('')}),
      await run('open', {url: 'about:blank', new_tab: true}),
    ];
    const html = `<button onclick="let left = 9; (function step() {
      left-- ? requestAnimationFrame(step) : document.body.append('Arrived') })()">Go</button>`;
    await run('open', {tab: tab.id, url: world.site.publishCrossSite(html)});

    expect(await run('click', go)).toMatchObject({next: 'proceed', changes: ['+ "Arrived"']});
  });

  test('a tab that is busy does not hold up another', async () => {
    await open('First');
    const [{id: first}] = (await run('tabs')).tabs;
    await run('open', {url: world.site.publish('Second'), new_tab: true});

    const waiting = run('wait', {tab: first, text: 'Never', timeout_ms: 3000});
    const winner = await Promise.race([waiting, run('snapshot')]);

    expect(winner.text).toBe('"Second"');
    await waiting;
  });
});

describe('files', () => {
  test.each([
    ['a link', '<a href=/report>Go</a>'],
    ['a download link to a slow server', '<a href="/api?ms=400&body=a,b" download>Go</a>'],
    ['a link to a new tab', '<a href=/report target=_blank>Go</a>'],
    [
      'a blob',
      `<button onclick="link.href = window.URL.createObjectURL(new Blob(['a,b'])); link.click()">Go</button><a id=link download=b.csv></a>`,
    ],
  ])('a download by %s is reported with its finished file', async (_, html) => {
    world.site.route('/report', (_, response) => {
      response.writeHead(200, {'content-disposition': 'attachment; filename=report.csv'}).write('a,');
      setTimeout(() => response.end('b'), 200);
    });
    await open(html);

    const {reason, download} = await run('click', go);

    expect([reason, download.state]).toEqual(['download_started', 'complete']);
    expect(readFileSync(download.path, 'utf8')).toBe('a,b');
  });

  const picker = `<input id=picker type=file multiple aria-label=Files hidden
    onchange="for (const file of files) file.text().then((text) => log.push(file.name + ':' + text))">`;

  test.each([
    ['a hidden input', '"Files"'],
    ['the button that opens it', '"Go"'],
  ])('upload works through %s', async (_, target) => {
    const file = join(world.home, 'résumé 1.txt');
    writeFileSync(file, 'hello');
    await open(`${picker}<button onclick="picker.click()">Go</button>`);

    expect(await run('upload', {target, files: [file]})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('log')).toEqual(['résumé 1.txt:hello']);
  });

  test('upload says so when the page empties the input', async () => {
    const file = join(world.home, 'big.txt');
    writeFileSync(file, 'hello');
    await open(`<input type=file aria-label=Go onchange="value = ''">`);
    expect((await run('upload', {...go, files: [file]})).changes).toEqual([
      '+ file "big.txt"',
      expect.stringContaining('emptied'),
    ]);
  });

  test('a download that breaks off is no success', async () => {
    world.site.route('/broken', (request, response) =>
      response
        .writeHead(200, {'content-disposition': 'attachment', 'content-length': 1e6})
        .write('x'.repeat(5000), () => request.socket.end()),
    );
    await open('<a href=/broken>Go</a>');
    expect(await run('click', go)).toMatchObject({next: 'inspect', download: {state: 'interrupted'}});
  });

  test('a file that is missing is named before anything is clicked', async () => {
    await open(`${picker}<button onclick="log.push('click'); picker.click()">Go</button>`);
    const report = await run('upload', {...go, files: [join(world.home, 'missing.txt')]});
    expect(report).toMatchObject({sent: false, message: expect.stringContaining('missing.txt')});
    expect(await inPage('log')).toEqual([]);
  });
});
