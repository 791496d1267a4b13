import {useIsolatedBrowser} from '../support/isolated';
import {button, go} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

beforeAll(() => {
  world.site.route('/expired', (_, response) => response.writeHead(302, {location: '/api?status=401'}).end());
  world.site.route('/events', (_, response) => {
    response.writeHead(200, {'content-type': 'text/event-stream'}).write(':\n\n');
    setTimeout(() => response.end('data: Done\n\n'), 300);
  });
});

describe('a click that lands', () => {
  test.each([
    ['text appears', `out.textContent = 'Done'`, '', 'changed', 'tree_delta'],
    ['a short timer shows it', `setTimeout(() => out.textContent = 'Done', 300)`, '', 'changed', 'tree_delta'],
    ['a long timer shows it', `setTimeout(() => out.textContent = 'Done', 1300)`, '', 'changed', 'tree_delta'],
    [
      'it shows once a picture has come',
      `Object.assign(new Image(), {onload() {}, onerror: () => out.textContent = 'Done', src: '/api?ms=300'})`,
      '',
      'changed',
      'tree_delta',
    ],
    [
      'it shows once its own animation ends',
      `this.animate({scale: 2}, 200).onfinish = () => out.append('Done')`,
      '',
      'changed',
      'tree_delta',
    ],
    [
      'it shows what an event stream says',
      `new EventSource('/events').onmessage = ({data}) => out.append(data)`,
      '',
      'changed',
      'tree_delta',
    ],
    [
      'it shows once a stream ends',
      `fetch('/events').then(async ({body}) => { for await (_ of body); out.append('Done') })`,
      '',
      'changed',
      'tree_delta',
    ],
    [
      'it shows what a worker says through a port',
      'port1.postMessage(1)',
      `<script>const {port1, port2} = new MessageChannel(); port1.onmessage = () => out.append('Done');
        new Worker('data:,onmessage = ({ports: [port]}) => port.onmessage = () => setTimeout(() => port.postMessage(1), 300)').postMessage(0, [port2])</script>`,
      'changed',
      'tree_delta',
    ],
    ['its write is redirected to a refusal', `fetch('/expired', {method: 'POST'})`, '', 'changed', 'write_failed'],
    ['a script sets a value', `field.value = 'x'`, '<input id=field aria-label=Field>', 'changed', 'tree_delta'],
    [
      'a class on an ancestor shows a panel',
      `document.body.className = 'on'`,
      '<style>body:not(.on) aside {display: none}</style><aside>Panel</aside>',
      'changed',
      'tree_delta',
    ],
    [
      'a stylesheet rule hides a panel',
      `document.styleSheets[0].insertRule('aside {display: none}')`,
      '<style></style><aside>Panel</aside>',
      'changed',
      'tree_delta',
    ],
    ['rows swap', 'list.append(list.firstChild)', '<ul id=list><li>A<li>B</ul>', 'changed', 'nodes_moved'],
    ['the address changes', `history.pushState(0, '', '/next')`, '', 'changed', 'url_changed'],
    ['it only posts', `fetch('/api', {method: 'POST'})`, '', 'changed', 'request_sent'],
    ['it scrolls', 'window.scrollTo(0, 500)', '<div style="height: 4000px"></div>', 'changed', 'scrolled'],
    ['it recolours', `document.body.style.background = 'black'`, '', 'changed', 'style_only'],
    ['it animates something else', `out.animate({translate: '9px'}, {fill: 'forwards'})`, '', 'changed', 'style_only'],
    ['it focuses a field', 'field.focus()', '<input id=field aria-label=Field>', 'changed', 'focus_only'],
    ['it throws', `out.textContent = 'Done'; missing()`, '', 'changed', 'script_error'],
    ['it rejects', `out.textContent = 'Done'; Promise.reject(new Error('late'))`, '', 'changed', 'script_error'],
    [
      'its write fails behind a success message',
      `out.textContent = 'Saved'; fetch('/api?status=500', {method: 'POST'})`,
      '',
      'changed',
      'write_failed',
    ],
    ['it does nothing', '', '', 'no_effect', 'delivered_no_change'],
    ['it only stores something', `localStorage.setItem('cart', Math.random())`, '', 'unchanged', 'identical_tree'],
    ['it only sets a cookie', `document.cookie = 'consent=yes'`, '', 'unchanged', 'identical_tree'],
    [
      'it only fills a cache',
      `caches.open('a').then((cache) => cache.put('/a', new Response()))`,
      '',
      'unchanged',
      'identical_tree',
    ],
    [
      'it edits a rule',
      `document.styleSheets[0].cssRules[0].style.color = 'red'`,
      '<style>p {}</style>',
      'unchanged',
      'identical_tree',
    ],
    ['it highlights', `CSS.highlights.set('found', new Highlight())`, '', 'unchanged', 'identical_tree'],
    ['it tells other tabs', `new BroadcastChannel('a').postMessage(1)`, '', 'unchanged', 'identical_tree'],
    ['it ticks a hidden box', 'box.click()', '<input id=box type=checkbox hidden>', 'unchanged', 'identical_tree'],
    ['it calls another program', `location = 'mailto:ann@example.com'`, '', 'changed', 'browser_prompt'],
    ['it only asks for a picture', `new Image().src = '/api/like'`, '', 'unchanged', 'identical_tree'],
    ['it only reads', `fetch('/api')`, '', 'unchanged', 'identical_tree'],
    ['it draws the same again', 'list.innerHTML = list.innerHTML', '<ul id=list><li>A</ul>', 'no_effect', undefined],
    [
      'it may have drawn on a canvas',
      `art.getContext('2d').fillRect(0, 0, 9, 9)`,
      '<canvas id=art></canvas>',
      'unchanged',
      'identical_tree',
    ],
    [
      'a clock ticks beside it',
      '',
      '<p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 10)</script>',
      'no_effect',
      'delivered_no_change',
    ],
    [
      'a carousel scrolls beside it',
      '',
      `<div id=pane style="height: 50px; overflow: auto"><p style="height: 1e5px">A</div><script>setInterval(() => pane.scrollBy({top: 300, behavior: 'smooth'}), 50)</script>`,
      'unknown',
      'unattributed_churn',
    ],
    [
      'the page animates beside it',
      '',
      `<script>setInterval(() => out.animate({translate: '9px'}, 25), 20)</script>`,
      'no_effect',
      'delivered_no_change',
    ],
    [
      'the page keeps rewriting its address',
      '',
      `<script>setInterval(() => history.replaceState(0, '', '#' + Date.now()), 20)</script>`,
      'unknown',
      'unattributed_churn',
    ],
    ['it is only counted', `navigator.sendBeacon('/api/analytics')`, '', 'unchanged', 'identical_tree'],
    [
      'the page polls beside it, and fails',
      '',
      `<script>setInterval(() => fetch('/api?status=500', {method: 'POST'}), 15)</script>`,
      'no_effect',
      'delivered_no_change',
    ],
  ])('%s', async (_, script, rest, verdict, reason) => {
    await open(button(script, rest));
    if (rest.includes('setInterval')) await inPage('new Promise((done) => setTimeout(done, 150))');

    const report = await run('click', go);

    expect(report).toMatchObject({verdict, sent: true, ...(reason && {reason})});
    expect(await inPage('log')).toEqual(['go']);
  });

  test('is watched to the end of a smooth scroll, and through what that loads', async () => {
    await open(
      button(
        `far.scrollIntoView({behavior: 'smooth'})`,
        `<p id=far style="margin-top: 2000px">End</p><script>new IntersectionObserver(([{isIntersecting}]) =>
          isIntersecting && fetch('/api').then(() => out.textContent = 'More')).observe(far)</script>`,
      ),
    );
    expect(await run('click', go)).toMatchObject({next: 'proceed', changes: ['+ "More"']});
  });

  test('waits for a view transition, during which the page takes no input', async () => {
    await open(button(`out.append('Done')`));
    await inPage('document.startViewTransition().ready');
    expect(await run('click', go)).toMatchObject({changes: ['+ "Done"']});
  });

  test.each([
    ['declares', `const URL = '/api', Request = 1, Set = 2, CustomEvent = 3, performance = {}`],
    [
      'overwrites',
      `for (const name of Object.getOwnPropertyNames(window)) if (/^[A-Z]/.test(name)) window[name] = null`,
    ],
    ['breaks', `URL.parse = Promise.prototype.finally = null`],
  ])("still works in a page that %s the browser's own names", async (_, script) => {
    await open(
      button(
        `setTimeout(() => fetch('/api', {method: 'POST'}).then(() => out.append('Done')), 99)`,
        `<script>${script}</script>`,
      ),
    );
    expect(await run('click', go)).toMatchObject({reason: 'tree_delta', changes: ['+ "Done"']});
    expect(world.site.writes()).toHaveLength(1);
  });

  test("works in a form whose fields hide the form's own members", async () => {
    const fields = ['id', 'children', 'matches', 'parentNode', 'style', 'title'].map((name) => `<input name=${name}>`);
    await open(`<form onsubmit="return false">${fields.join('')}${button(`out.append('Done')`)}</form>`);
    expect(await run('click', go)).toMatchObject({changes: ['+ "Done"']});
  });

  test('is real input', async () => {
    await open(`<button onclick="log.push(event.isTrusted, navigator.userActivation.isActive)">Go</button>`);
    await run('click', go);
    expect(await inPage('log')).toEqual([true, true]);
  });

  test('is watched through its request, and the message that follows is reported', async () => {
    await open(button(`fetch('/api?ms=400', {method: 'POST'}).then(() => out.textContent = 'Order placed')`));

    const report = await run('click', go);

    expect(report).toMatchObject({next: 'proceed', changes: ['+ "Order placed"'], requests: [{status: 200}]});
  });

  test('has its own write told from polls of the same address', async () => {
    world.site.route('/graphql', (_, response, body) => response.writeHead(body === 'save' ? 500 : 200).end());
    const send = (body) => `fetch('/graphql', {method: 'POST', body: '${body}'})`;
    await open(button(send('save'), `<script>setInterval(() => ${send('poll')}, 10)</script>`));

    expect(await run('click', go)).toMatchObject({reason: 'write_failed', requests: [{status: 500}]});
  });

  test('reports a message that came and went', async () => {
    await open(button(`out.textContent = 'Card declined'; setTimeout(() => out.textContent = '', 60)`));
    expect((await run('click', go)).changes).toEqual(['+ "Card declined" (came and went)']);
  });

  test('is not held by the timer that will remove its toast', async () => {
    await open(button(`out.textContent = 'Saved'; setTimeout(() => out.textContent = '', 4000)`));
    const report = await run('click', go);
    expect(report).toMatchObject({next: 'proceed', changes: ['+ "Saved"']});
    expect(await inPage('out.textContent')).toBe('Saved');
  });

  test('is still pending when its request outlasts the call, and the effect comes as late', async () => {
    let release;
    world.site.route('/slow', (_, response) => (release = () => response.end('ok')));
    await open(button(`fetch('/slow', {method: 'POST'}).then(() => out.textContent = 'At last')`, '<button>Other'));

    const report = await run('click', {...go, timeout_ms: 1500});
    release();
    await run('wait', {text: 'At last'});
    const next = await run('click', {target: 'button "Other"'});

    expect(report).toMatchObject({verdict: 'unknown', reason: 'still_pending', next: 'wait', sent: true});
    expect(next).toMatchObject({verdict: 'no_effect'});
    expect(next.late.join()).toMatch(/slow.*200.*At last/);
  });

  test('is not called no_effect when a timer escaped the hooks', async () => {
    await open(
      button(
        `later(() => out.textContent = 'Done', 20000)`,
        `<iframe id=spare hidden></iframe><script>later = (...args) => setTimeout('0', args[1])</script>`,
      ),
    );
    expect((await run('click', {...go, timeout_ms: 1500})).verdict).not.toBe('no_effect');
  });

  test('on a page that mutates every frame is told apart from the churn', async () => {
    await open(
      button(
        `out.textContent = 'Done'`,
        `<button>Dead</button><p id=tick></p>
        <script>(function draw(at) { tick.textContent = at; requestAnimationFrame(draw) })(0)</script>`,
      ),
    );
    await inPage('new Promise((done) => setTimeout(done, 200))');

    expect(await run('click', go)).toMatchObject({reason: 'tree_delta', next: 'proceed', changes: ['+ "Done"']});
    expect(await run('click', {target: 'button "Dead"'})).toMatchObject({verdict: 'no_effect'});
  });

  test.each([
    ['a sibling selector', `flag.className = 'on'`],
    ['a new rule', `document.styleSheets[0].insertRule('aside p {display: block !important}')`],
    ['a ticked box', 'box.checked = true'],
  ])('is credited with what %s shows far off screen only if it was the cause', async (_, script) => {
    const far = `<style>aside p {display: none} .on ~ aside p, :checked ~ aside p {display: block}</style>
      <i id=flag></i><input id=box type=checkbox hidden><aside style="margin-top: 3000px; height: 50px"><p>Far</aside>`;
    await open(button(script, far));
    const own = await run('click', go);
    await open(button('', far));
    const target = await world.refOf(go.target);
    await inPage(script);

    expect(own.changes).toEqual(['+ "Far"']);
    expect(await run('click', {target})).toMatchObject({verdict: 'no_effect'});
  });

  test('reaches a button that is drawn anew every frame, once', async () => {
    await open(`<div id=bar onpointerdown="log.push(event.target.textContent)"></div>
      <script>(function draw() { bar.innerHTML = '<button>Go</button>'; requestAnimationFrame(draw) })()</script>`);
    expect(await run('click', go)).toMatchObject({sent: true});
    expect(await inPage('log')).toEqual(['Go']);
  });

  test('on a form that the browser refuses names the field', async () => {
    await open('<form action=/api method=post><input required aria-label=Email><button>Go</button></form>');

    const report = await run('click', go);

    expect(report).toMatchObject({reason: 'validation_failed', next: 'inspect'});
    expect(report.changes.join()).toContain('Email');
    expect(world.site.writes()).toEqual([]);
  });

  test('that wipes a filled field says so', async () => {
    await open(button(`note.value = ''`, '<input id=note aria-label=Note>'));
    await run('fill', {target: 'textbox "Note"', value: 'A long draft'});
    expect(await run('click', go)).toMatchObject({reason: 'values_lost', next: 'inspect'});
  });

  test('with verdict: false is sent and not judged', async () => {
    await open(button(''));
    expect(await run('click', {...go, verdict: false})).toMatchObject({verdict: 'not_checked', sent: true});
    expect(await inPage('log')).toEqual(['go']);
  });
});

describe('a click that would land elsewhere is withheld', () => {
  const cover = `<aside id=cover style="position: fixed; inset: 0" onclick="log.push('cover')">Cookies</aside>`;

  test.each([
    ['under a banner', button('', cover), 'covered'],
    [
      'under a modal dialog',
      button('', '<dialog id=box>Sure?</dialog><script>box.showModal()</script>'),
      'modal_dialog',
    ],
    [
      'under a layer that comes with the pointer',
      button('', `${cover}<script>cover.hidden = true; onpointermove = () => cover.hidden = false</script>`),
      'covered',
    ],
  ])('%s', async (_, html, reason) => {
    await open(html);

    const report = await run('click', go);

    expect(report).toMatchObject({
      code: 'NOT_ACTIONABLE',
      verdict: 'intercepted',
      reason,
      sent: false,
      next: 'dismiss',
    });
    expect(await inPage('log')).toEqual([]);
  });

  test.each([
    ['disabled', '<button disabled>Go</button>', 'NOT_ACTIONABLE'],
    ['hidden', '<button hidden>Go</button>', 'NOT_ACTIONABLE'],
    ['inert', '<p inert><button>Go</button>', 'NOT_ACTIONABLE'],
    [
      'for the keyboard alone',
      '<button style="all: unset; position: absolute; width: 1px; clip: rect(0, 0, 0, 0)">Go</button>',
      'NOT_ACTIONABLE',
    ],
    ['missing', '<button>Stop</button>', 'NOT_FOUND'],
    ['only the end of a word', '<button>Undergo</button>', 'NOT_FOUND'],
    ['one of two', '<button>Go</button><button>Go</button>', 'AMBIGUOUS'],
  ])('when its target is %s', async (_, html, code) => {
    await open(`${html}<script>onpointerdown = () => log.push('down')</script>`);

    const report = await run('click', go);

    expect(report).toMatchObject({code, sent: false});
    expect(report.verdict).toBeUndefined();
    expect(await inPage('log')).toEqual([]);
  });
});
