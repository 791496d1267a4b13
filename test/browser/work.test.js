import {createHash} from 'node:crypto';
import {eventually} from '../support/personal';
import {useIsolatedBrowser} from '../support/isolated';
import {button, go} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const OTHER = {target: 'button "Other"'};
const WITH_OTHER = `<button onclick="this.after('Clicked')">Other</button>`;
const SOCKET =
  '<script>socket = new WebSocket(`ws://${location.host}`); socket.onmessage = ({data}) => out.append(data)</script>';

/** Answers each message of "ask" with "Answer", once the test lets it. */
let answerSocket;
/** Sends a short message on the latest socket. */
let say;

beforeAll(() => {
  world.site.server.on('upgrade', ({headers}, socket) => {
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash('sha1').update(key).digest('base64');
    socket.on('error', () => {}).unref();
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    say = (text = 'Answer') => socket.write(Buffer.from([129, text.length, ...Buffer.from(text)]));
    socket.once('data', () => answerSocket?.(say));
  });
  world.site.route('/file', (_, response) =>
    setTimeout(() => response.setHeader('content-disposition', 'attachment; filename=a.csv').end('a,b'), 300),
  );
});

async function openSocketPage() {
  await open(button(`out.append('Asked'); socket.send('ask')`, SOCKET));
  await eventually(() => inPage('socket.readyState'));
}

describe('work is followed to its end', () => {
  test("a socket's slow answer", async () => {
    answerSocket = (answer) => setTimeout(answer, 900);
    await openSocketPage();
    const {next, changes} = await run('click', go);
    expect([next, changes[0]]).toEqual(['proceed', '+ "AskedAnswer"']);
  });

  const SHOWING = `<script>socket = new WebSocket('ws://' + location.host);
    socket.onmessage = ({data}) => (data.length > 4 ? (out.innerHTML = data) : log.push(data))</script>`;
  const acknowledgeThen = (result) => (answer) => {
    answer('ack');
    setTimeout(answer, 600, result);
  };

  test('a refusal that follows an acknowledgement, on a socket with a heartbeat', async () => {
    answerSocket = acknowledgeThen('<p role=alert class=error>Out of stock</p>');
    await open(button(`socket.send('ask')`, SHOWING));
    await eventually(() => inPage('socket.readyState'));
    for (const beat of ['hi', 'ping']) say(beat);
    await eventually(() => inPage(`log.includes('ping')`));
    await run('hover', go);

    expect(await run('click', go)).toMatchObject({reason: 'refused', refusal: ['Out of stock']});
  });

  test('a blank page that a socket fills', async () => {
    answerSocket = acknowledgeThen('<h1>Orders</h1>');
    const {text} = await open(`<div id=out></div>${SHOWING}<script>socket.onopen = () => socket.send('ask')</script>`);
    expect(text).toContain('heading "Orders"');
  });

  test('an event stream with named events', async () => {
    world.site.route('/stream', async (_, response) => {
      response.writeHead(200, {'content-type': 'text/event-stream'});
      for (const [index, word] of ['a', 'b', 'c'].entries())
        setTimeout(() => response.write(`event: step\ndata: ${word}\n\n`), 600 * index);
      setTimeout(() => response.end(), 1300);
    });
    await open(button(`new EventSource('/stream').addEventListener('step', ({data}) => out.append(data))`));
    const {next, changes} = await run('click', go);
    expect([next, changes[0]]).toEqual(['proceed', '+ "abc"']);
  });

  test('a page that refreshes to another', async () => {
    const between = world.site.publish('<meta http-equiv=refresh content="1; url=/api?body=Arrived">One moment');
    await open(`<a href="${between}">Go</a>`);
    expect(await run('click', {target: 'link "Go"'})).toMatchObject({next: 'proceed', view: {text: '"Arrived"'}});
  });

  test('a save on a long timer', async () => {
    await open(button(`out.append('Saved'); setTimeout(() => fetch('/api?status=503', {method: 'POST'}), 1100)`));
    expect(await run('click', go)).toMatchObject({reason: 'write_failed'});
  });

  test('a busy sign', async () => {
    await open(
      button(
        `out.ariaBusy = true; out.append('Sums'); setTimeout(() => { out.ariaBusy = null; out.append(': 7') }, 1100)`,
      ),
    );
    const {next, changes} = await run('click', go);
    expect([next, changes[0]]).toEqual(['proceed', '+ "Sums: 7"']);
  });

  test.each([
    ['a confirm', `if (confirm('Sure?')) location = '/file'`],
    ['a leave-page dialog', `onbeforeunload = (event) => event.preventDefault(); location = '/file'`],
  ])('a download after %s', async (_, script) => {
    await open(button(script));
    await run('click', go);
    expect(await run('dialog', {accept: true})).toMatchObject({download: {state: 'complete', bytes: 3}});
  });
});

describe('work that does not end is pending', () => {
  test('a socket that stays silent, but only until that is known of it', async () => {
    answerSocket = undefined;
    await openSocketPage();
    expect(await run('click', go)).toMatchObject({next: 'wait', pending: ['the answer on a socket']});
    expect(await run('click', go)).toMatchObject({next: 'proceed'});
  });

  test.each([
    ['a deferred request', `out.append('Saved'); fetchLater('/api', {method: 'POST'})`, '', 'deferred'],
    [
      'a spinner',
      `out.className = 'spinner'`,
      '<style>.spinner {height: 9px; animation: turn 1s infinite} @keyframes turn {to {rotate: 1turn}}</style>',
      'busy',
    ],
    ['words of work', `out.append('Saving…')`, '', 'Saving'],
  ])('%s', async (_, script, rest, words) => {
    await open(button(script, rest));
    const report = await run('click', {...go, timeout_ms: 1200});
    expect(report).toMatchObject({next: 'wait', pending: [expect.stringContaining(words)]});
  });

  test('a slow refresh', async () => {
    await open(`<a href="${world.site.publish('<meta http-equiv=refresh content="20;url=/api">One moment')}">Go</a>`);
    expect(await run('click', {target: 'link "Go"'})).toMatchObject({verdict: 'navigated', next: 'wait'});
  });

  test("but not a protocol's acknowledgement of an answer", async () => {
    answerSocket = (answer) => answer();
    await openSocketPage();
    await inPage(`socket.addEventListener('message', () => socket.send('ack'))`);
    const {next, pending} = await run('click', go);
    expect([next, pending]).toEqual(['proceed', undefined]);
  });

  test("but not the next turn of a long poll, though it is sent from the action's own work", async () => {
    let waiting;
    world.site.route('/events', (_, response) => (waiting = response));
    world.site.route('/scan', (_, response) => setTimeout(() => (waiting.end('news'), response.end('ok')), 1100));
    const scan = `Promise.all([polled, fetch('/scan', {method: 'POST'})]).then(() => { out.append('Done'); poll() })`;
    await open(button(scan, `<script>poll = () => (polled = fetch('/events?since=' + log.length))</script>`));
    await inPage('void poll()');
    await eventually(() => waiting);

    const {next, pending} = await run('click', go);
    expect([next, pending]).toEqual(['proceed', undefined]);
  });

  test('but not a timer that only polls', async () => {
    await open(button(`out.append('Open'); const poll = () => setTimeout(() => poll(), 200); poll()`));
    const {next, pending} = await run('click', go);
    expect([next, pending]).toEqual(['proceed', undefined]);
  });
});

describe('a failure after the reply', () => {
  const LATER = '<script>later = (work) => setTimeout(() => { work(); log.push(1) }, 1100)</script>';
  const lastFailure = async () =>
    (await run('history', {kind: 'action', search: 'button', limit: 5})).entries.find((entry) => entry.failed_late);

  test.each([
    ['a write', `fetch('/api?status=503', {method: 'POST'}).then(() => log.push(2))`, 'write_failed', '503'],
    ['a message', `{ out.innerHTML = '<b class=error>Too late for that</b>'; log.push(2) }`, 'refused', 'Too late'],
  ])('of %s amends the action, and leads the next reply', async (_, script, reason, words) => {
    await open(button(`out.append('Saved'); later(() => ${script})`, LATER + WITH_OTHER));
    expect(await run('click', go)).toMatchObject({next: 'proceed'});
    await eventually(async () => (await world.agent.eval({js: 'log.includes(2)'})).data.value);

    const next = await run('click', OTHER);

    const told = world.agent.heard.map((line) => JSON.parse(line).data).filter((data) => data?.failed_late);
    expect(told).toHaveLength(1);
    expect(Object.keys(told[0]).slice(0, 2)).toEqual(['failed_late', 'late']);
    expect(told[0].late[0]).toMatch(new RegExp(`^click button "Go" FAILED.*${words}`));
    expect(next.next).toBe(next.failed_late ? 'inspect' : 'proceed');
    expect(await lastFailure()).toMatchObject({reason, next: 'inspect'});
  });

  test('stops a batch', async () => {
    let fail;
    world.site.route('/slow', (_, response) => (fail = () => response.writeHead(500).end()));
    world.site.route('/other', (_, response) => {
      fail();
      setTimeout(() => response.end(), 200);
    });
    await open(
      button(`fetch('/slow', {method: 'POST'})`, `<button onclick="this.after('Hi'); fetch('/other')">Other</button>`),
    );
    await run('click', {...go, timeout_ms: 1000});

    const report = await run('batch', {steps: [`click 'button "Other"'`, `click 'button "Go"'`]});

    expect(report).toMatchObject({next: 'inspect', skipped: 1});
    expect(await inPage('log')).toEqual(['go']);
  });
});

describe('no_effect is not said of a click that worked', () => {
  const loop = (code, ms = 300) => `<script>let state = 0, x = 0; setInterval(() => { ${code} }, ${ms})</script>`;

  test.each([
    ['storage written as a property', 'localStorage.theme = Math.random()', ''],
    ['a queue that an interval sends', 'state = 1', loop(`if (state) fetch('/api', {method: 'POST'}); state = 0`)],
    [
      'a queue that an interval stores',
      'state = 1',
      loop(`if (state) localStorage.setItem('a', Math.random()); state = 0`),
    ],
    ['a hidden box that is ticked', 'box.checked = !box.checked', '<input type=checkbox id=box hidden>'],
    ['a hidden list', 'list.selectedIndex ^= 1', '<select id=list hidden><option>a<option>b</select>'],
    ['the speed of a player', 'player.playbackRate += 0.5', '<audio id=player></audio>'],
    ['a number that a loop draws', 'state++', loop('out.textContent = state', 50)],
    ['something that a loop moves', 'state++', loop(`out.style.marginLeft = state + 'px'`, 50)],
  ])('%s, each time', async (_, script, rest) => {
    await open(button(script, rest));
    const verdicts = [];
    for (let times = 0; times < 3; times++) verdicts.push((await run('click', go)).verdict);
    expect(verdicts).not.toContain('no_effect');
  });

  test.each([
    ['password', `field.value = 'tulip-9912-zebra'`, '<input id=field type=password value=tulip-4471-zebra>'],
    ['key', `key.textContent = 'ghp_' + 'b1C2'.repeat(9)`, `<p id=key>ghp_${'a1B2'.repeat(9)}</p>`],
  ])('a new %s, which is masked as the old one was, and only the first time', async (_, script, rest) => {
    await open(button(script, rest));
    expect(await run('click', go)).toMatchObject({next: 'proceed', changes: ['~ a masked value changed']});
    expect(await run('click', go)).toMatchObject({verdict: 'no_effect'});
  });

  test('a clock that it stops', async () => {
    await open(button('state = 1', loop('if (!state) out.textContent = ++x', 40)));
    await eventually(async () => (await inPage('x')) > 8);
    expect((await run('click', go)).verdict).toBe('unknown');
  });

  test('a hover that moves something', async () => {
    await open(
      button('', '<style>button {margin: 99px} button:hover + p {translate: 50px}</style>').replace(
        '</p>',
        'Arrow</p>',
      ),
    );
    expect(await run('hover', go)).toMatchObject({verdict: 'changed', reason: 'style_only'});
  });

  test.each(['text', 'email'])('a selection by keys in a field of type %s', async (type) => {
    await open(`<input type=${type} aria-label=To value=ann@example.com>`);
    expect(await run('press', {target: 'textbox "To"', keys: 'Mod+a'})).toMatchObject({reason: 'selection_changed'});
  });

  test('a request for a permission', async () => {
    await open(button('Notification.requestPermission()'));
    expect((await run('click', go)).verdict).not.toBe('no_effect');
  });

  test.each([
    ['no style uses', '', 'no_effect'],
    ['a style uses', '<style>[data-seen] {color: red}</style>', 'changed'],
  ])('and an attribute that %s counts accordingly', async (_, style, verdict) => {
    await open(button('dataset.seen = 1', style));
    expect((await run('click', go)).verdict).toBe(verdict);
  });
});
