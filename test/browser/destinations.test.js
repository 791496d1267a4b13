// Access holds wherever a request goes.
import {createHash} from 'node:crypto';
import {pathsAt, usePersonalBrowser, writesAt} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const SEND = {target: 'button "Send"'};
const POST = `fetch('/api/save', {method: 'POST'}).catch(() => {})`;
const formTo = ({origin}, rest = '') =>
  `<form method=post action=${origin}/api/save ${rest}><input aria-label=Text name=text value=Hello><button>Send</button></form>`;

async function siteWith(access) {
  const other = await world.newSite();
  await world.popup.setAccess(other.origin, access);
  return other;
}

describe('from a page with act access', () => {
  test.each(['never', 'read', 'draft'])('a form aimed at a %s site is refused before the click', async (access) => {
    const other = await siteWith(access);
    await world.open('act', formTo(other));

    const replies = [await world.agent.click(SEND), await world.agent.press({target: 'textbox "Text"', keys: 'Enter'})];

    for (const {error} of replies) expect(error).toMatchObject({code: 'PERM_DENIED', evidence: {access, sent: false}});
    expect(await pathsAt(other)).toEqual([]);
  });

  test.each(['review', 'ask'])('a form aimed at a %s site is asked about, and sent once', async (access) => {
    const other = await siteWith(access);
    await world.open('act', formTo(other));
    const clicking = world.agent.click(SEND);

    expect(await world.popup.allow()).toMatch(new RegExp(`POST ${other.origin}/api/save[^]*Hello`));

    expect((await clicking).data.verdict).toBe('navigated');
    expect(await writesAt(other)).toHaveLength(1);
  });

  test('a link to a never site is refused before the click', async () => {
    const other = await siteWith('never');
    await world.open('act', `<a href="${other.origin}/api/in">Bank</a>`);

    expect((await world.agent.click({target: 'link "Bank"'})).error.evidence).toMatchObject({
      access: 'never',
      sent: false,
    });
    expect(await pathsAt(other)).toEqual([]);
  });

  test.each([
    ['never', 'goes there', (to) => `location = '${to}'`],
    ['never', 'opens a window there', (to) => `window.open('${to}')`],
    ['never', 'fetches from there', (to) => `fetch('${to}').catch(() => {})`],
    ['never', 'is redirected there', (to) => `location = '/away?${to}'`],
    ['draft', 'posts there', (to) => `fetch('${to}', {method: 'POST'}).catch(() => {})`],
    ['read', 'submits a form there', (to) => `document.forms[0].action = '${to}'; document.forms[0].submit()`],
  ])('nothing reaches a %s site when a script %s', async (access, _, script) => {
    const other = await siteWith(access);
    world.site.route('/away', ({url}, response) => response.writeHead(302, {location: url.split('?')[1]}).end());
    await world.open(
      'act',
      `<button onclick="${script(`${other.origin}/api/in`)}">Send</button><form method=post></form>`,
    );

    const reply = await world.agent.click(SEND);

    expect((reply.data ?? reply.error.evidence).sent).toBe(true);
    expect(await pathsAt(other)).toEqual([]);
  });

  test.each(['', 'target=_blank'])(
    'a draft page that posts as it loads is blocked, after a link %s',
    async (target) => {
      const other = await siteWith('draft');
      const url = other.publish(`<script>${POST}.then(() => log.push('over'))</script>Draft`);
      await world.open('act', `<a href="${url}" ${target}>Go</a>`);

      await world.agent.click({target: 'link "Go"'});

      const page = await world.pageAt(url);
      await eventually(() => page.evaluate('globalThis.log?.length'));
      expect(await writesAt(other)).toEqual([]);
    },
  );

  test.each([
    ['link', ({origin}) => `<a role=button href="${origin}/api/save">Send</a>`],
    ['form', formTo],
  ])('signing in through another site by a %s takes one question', async (_, markup) => {
    const {site, popup, agent} = world;
    const provider = await world.newSite();
    const home = site.publish(`<script>${POST}</script>Signed in`);
    provider.route('/api/save', (_, response) => response.writeHead(303, {location: home}).end());
    await world.open('act', markup(provider));
    const clicking = agent.click(SEND);
    await popup.questions.waitFor();
    expect(await pathsAt(provider)).toEqual([]);

    await popup.allowSite('review');

    expect((await clicking).data.view.text).toContain('Signed in');
    expect(await pathsAt(provider)).toEqual(['/api/save']);
    expect(await writesAt(site)).toHaveLength(1);
  });
});

describe('read access', () => {
  test.each([
    ['an inline guard', `<a href=/api/delete onclick="return confirm('Sure?')">Delete</a>`],
    [
      'a listener',
      `<a href=/api/delete>Delete</a><script>document.links[0].addEventListener('click', (e) => confirm() || e.preventDefault())</script>`,
    ],
    ["a library's attribute", `<a href=/api/delete data-confirm="Sure?"><b>Delete</b></a>`],
  ])('does not follow a link past %s', async (_, markup) => {
    await world.open('read', markup);

    expect((await world.agent.click({target: 'link "Delete"'})).error).toMatchObject({
      code: 'PERM_DENIED',
      evidence: {sent: false},
    });
    expect(await pathsAt(world.site)).not.toContain('/api/delete');
  });

  test('blocks a write that scrolling sets off', async () => {
    await world.open('read', `<script>onscroll = () => ${POST}</script><div style="height:4000px"></div>`);

    expect((await world.agent.scroll()).data.requests).toMatchObject([{url: '/api/save', error: 'blocked'}]);
    expect(await writesAt(world.site)).toEqual([]);
  });
});

test('under draft a GET form that carries typed text stays, and a search goes', async () => {
  const {agent, site} = world;
  await world.open(
    'draft',
    `<form action=/api/mail><input aria-label=Text name=text><button>Send</button></form>
    <form action=/api/find><input aria-label=Search name=q><input name=page value=1><button>Find</button></form>`,
  );
  await agent.fill({target: 'textbox "Text"', value: 'Dear Bob'});

  expect((await agent.click(SEND)).data).toMatchObject({reason: 'write_blocked', next: 'inspect'});

  await agent.fill({target: 'textbox "Search"', value: 'lamp'});
  expect((await agent.press({keys: 'Enter'})).data.verdict).toBe('navigated');
  expect((await pathsAt(site)).slice(1)).toEqual(['/api/find?q=lamp&page=1']);
});

test.each([
  ['form.submit()', '', 'form.submit()'],
  ['its own handler', `onsubmit="event.preventDefault(); ${POST}"`, 'form.requestSubmit()'],
])('under ask a fill that submits its form by %s is asked about', async (_, handler, submit) => {
  const {agent, popup, site} = world;
  await world.open(
    'ask',
    `<form method=post action=/api/save ${handler}><input aria-label=Amount name=amount oninput="${submit}"></form>`,
  );

  const denied = agent.fill({target: 'textbox "Amount"', value: '100'});
  expect(await popup.deny()).toContain('100');
  await denied;
  expect(await writesAt(site)).toEqual([]);

  const allowed = agent.fill({target: 'textbox "Amount"', value: '5'});
  await popup.allow();
  await allowed;
  expect(await writesAt(site)).toHaveLength(1);
});

test.each([
  ['type', 'read', {text: 'x'.repeat(900)}],
  ['press', 'never', {keys: 'x '.repeat(900).trim()}],
])('a running %s ends when the site is narrowed to %s', async (command, access, args) => {
  const {agent, popup, site} = world;
  const slowly = `for (const end = Date.now() + 30; Date.now() < end;);`;
  const page = await world.open('act', `<input aria-label=Name oninput="${POST}; ${slowly}">`);
  const typing = agent.call(command, {target: 'textbox "Name"', timeout_ms: 60_000, ...args});
  await eventually(() => site.writes().length);

  await popup.setAccess(site.origin, access);

  expect((await typing).error).toMatchObject({code: 'PERM_DENIED', evidence: {sent: true}});
  const [typed, {length: sent}] = [await page.inputValue('input'), await writesAt(site)];
  expect(typed.length).toBeLessThan(900);
  expect([await page.inputValue('input'), (await writesAt(site)).length]).toEqual([typed, sent]);
});

test('a fill on a page whose socket opened before the block is asked about', async () => {
  const {agent, popup, site} = world;
  const heard = [];
  site.server.on('upgrade', ({headers}, socket) => {
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash('sha1').update(key).digest('base64');
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    socket.on('data', (data) => heard.push(data)).on('error', () => {});
    socket.unref();
  });
  const page = await world.open(
    'act',
    `<script>socket = new WebSocket('ws://' + location.host)</script><input aria-label=Name oninput="socket.send(value)">`,
  );
  await page.waitForFunction('socket.readyState === 1');
  await popup.setAccess(site.origin, 'draft');

  const filling = agent.fill({target: 'textbox "Name"', value: 'Ann'});

  expect(await popup.deny()).toContain('open socket');
  expect((await filling).error.code).toBe('PERM_DENIED');
  expect([await page.inputValue('input'), heard]).toEqual(['', []]);
});
