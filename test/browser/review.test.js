import {ORDER_FORM, pathsAt, usePersonalBrowser, writesAt} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const SEND = {target: 'button "Send"'};
const button = (script) => `<script>function send() { ${script} }</script><button onclick="send()">Send</button>`;
const post = (path, body) => `fetch('${path}', {method: 'POST', body: JSON.stringify(${JSON.stringify(body)})})`;
const SAVE = button(`${post('/api/save', {title: 'Hello'})}.then(() => log.push('saved'), (e) => log.push(e.name))`);
const bodies = async () => (await writesAt(world.site)).map(({body}) => body);

/** Clicks Send with too little time for an answer, which leaves the write held and its question open. */
async function holdSave() {
  const page = await world.open('review', SAVE);
  const {data} = await world.agent.click({...SEND, timeout_ms: 2000});
  await world.popup.questions.waitFor();
  return {page, data};
}

test('a first visit suggests review, under which menus, links and typing go unasked', async () => {
  const {agent, popup, site} = world;
  const next = site.publish('Second page');
  const opening = agent.open({
    url: site.publish(`<details><summary>Menu</summary><a href="${next}">Next</a></details><input aria-label=Name>`),
  });
  expect(await popup.questions.getByRole('radio', {name: 'Review'}).isChecked()).toBe(true);
  await popup.answer('Always');
  await opening;

  expect((await agent.fill({target: 'textbox "Name"', value: 'Ann'})).data.next).toBe('proceed');
  expect((await agent.click({target: '"Menu"'})).data.next).toBe('proceed');
  expect((await agent.click({target: 'link "Next"'})).data.view.text).toContain('Second page');
});

const form = (attributes, inside = '') =>
  `<form method=post action=/api/save ${attributes}><input name=title value=Hello><button name=do value=send ${inside}>Send</button></form>`;

test.each([
  ['fetch', SAVE, '{"title":"Hello"}'],
  [
    'a Request with form data that the page goes on to change',
    button(`const data = new FormData(); data.set('title', 'Hello');
      fetch(new Request('/api/save', {method: 'PUT', body: data})); data.set('title', 'Other')`),
    'Hello',
  ],
  [
    'XMLHttpRequest',
    button(`const x = new XMLHttpRequest(), data = new URLSearchParams('title=Hello');
      x.open('POST', '/api/save'); x.send(data); data.set('title', 'Other')`),
    'title=Hello',
  ],
  ['a beacon', button(`navigator.sendBeacon('/api/save', 'Hello')`), 'Hello'],
  ['a form', form(''), 'title=Hello&do=send'],
  ['a multipart form', form('enctype=multipart/form-data'), 'name="title"\r\n\r\nHello'],
  ['form.submit()', form('', 'type=button onclick="form.submit()"'), 'title=Hello'],
  ['a form that hides its submit event', form('onsubmit="event.stopPropagation()"'), 'title=Hello&do=send'],
  ['a form that is submitted twice', form('onsubmit="this.submit()"'), 'title=Hello'],
  ...['open', 'closed'].map((mode) => [
    `a form in a shadow root that is ${mode}`,
    `<div id=host></div><script>host.attachShadow({mode: '${mode}'}).innerHTML = '${form('')}'</script>`,
    'title=Hello&do=send',
  ]),
  [
    'a form in a frame that the page wrote',
    `<iframe id=frame></iframe><script>frame.contentDocument.write('${form('')}'); frame.contentDocument.close()</script>`,
    'title=Hello&do=send',
  ],
  ['a form for a new window', form('target=_blank'), 'title=Hello&do=send'],
  [
    'a form for a frame',
    `${form('target=sink', 'type=button onclick="form.submit()"')}<iframe name=sink></iframe>`,
    'title=Hello',
  ],
])('%s is held, shown as it will be sent, and sent once after a yes', async (_, markup, body) => {
  await world.open('review', markup);
  const clicking = world.agent.click(SEND);
  await world.popup.questions.waitFor();
  expect(await bodies()).toEqual([]);

  expect(await world.popup.allow()).toMatch(new RegExp(`click[^]*Send[^]*${world.site.origin}/api/save[^]*Hello`));

  expect((await clicking).data.next).toBe('proceed');
  await eventually(() => world.site.writes().length);
  expect(await bodies()).toEqual([expect.stringContaining(body)]);
});

test("a frame that is made for a form's answer tells the page of no load before that answer", async () => {
  const page = await world.open(
    'review',
    `<form method=post action=/api/save?body=Stored target=sink></form>` +
      button(`const frame = Object.assign(document.createElement('iframe'), {name: 'sink', srcdoc: ''});
        document.body.append(frame);
        frame.onload = () => log.push(frame.contentDocument.body.textContent);
        document.forms[0].submit()`),
  );
  const clicking = world.agent.click(SEND);
  await world.popup.allow();
  await clicking;

  await eventually(() => page.evaluate('log.length'));
  expect(await page.evaluate('log')).toEqual(['Stored']);
  expect(await bodies()).toHaveLength(1);
});

test('a yes covers one request: the rule is closed again behind it', async () => {
  const page = await world.open('review', SAVE);
  const clicking = world.agent.click(SEND);
  await world.popup.answer('Allow once', {note: 'Then stop'});
  expect((await clicking).data).toMatchObject({note: 'Then stop', requests: [{url: '/api/save', status: 200}]});

  const script = `fetch('${world.site.origin}/api/save', {method: 'POST'}).then(() => postMessage('sent'), () => postMessage('failed'))`;
  const fromWorker = (source) =>
    new Promise((done) => (new Worker(URL.createObjectURL(new Blob([source]))).onmessage = ({data}) => done(data)));
  expect(await page.evaluate(fromWorker, script)).toBe('failed');

  const again = world.agent.click(SEND);
  expect(await world.popup.deny()).toContain('very same request');
  await again;
  expect(await bodies()).toHaveLength(1);
});

test.each([
  ['fetch', SAVE, ['TypeError']],
  [
    'XMLHttpRequest',
    button(
      `const x = new XMLHttpRequest(); x.onerror = () => log.push('error'); x.open('POST', '/api/save'); x.send()`,
    ),
    ['error'],
  ],
  ['a form', form(''), []],
])('a no to %s sends nothing, and the page hears of it as of a network error', async (_, markup, log) => {
  const page = await world.open('review', markup);
  const clicking = world.agent.click(SEND);
  await world.popup.deny('Wrong title');

  expect((await clicking).data).toMatchObject({next: 'stop', note: 'Wrong title', requests: [{error: 'blocked'}]});
  expect(await page.evaluate('log')).toEqual(log);
  expect(await bodies()).toEqual([]);
});

test('with no answer the agent is told to wait, cannot click again, and learns of a late yes', async () => {
  const {page, data} = await holdSave();
  expect(data).toMatchObject({next: 'wait', sent: true});

  const again = await world.agent.click(SEND);
  expect(again.error.evidence).toMatchObject({approval: 'pending', next: 'wait', sent: false});
  expect(await world.popup.questions.count()).toBe(1);
  await world.popup.allow();

  await eventually(() => page.evaluate('log.length'));
  expect((await world.agent.scroll()).data.late.join()).toContain('allowed by the user, and sent: 200');
  expect(await bodies()).toHaveLength(1);
});

describe('a held write is never sent after', () => {
  test.each([
    ['a stop', () => world.popup.button('Stop').click()],
    ['a stopped worker', () => world.restartWorker()],
    ['the site is narrowed', () => world.popup.setAccess(world.site.origin, 'draft')],
    [
      'the user takes the tab back',
      () => world.popup.view('Agents').then(() => world.popup.button('Take back and unblock').click()),
    ],
  ])('%s', async (_, interrupt) => {
    const {page} = await holdSave();

    await interrupt();

    await eventually(() => page.evaluate('log.length'));
    expect(await page.evaluate('log')).toEqual(['TypeError']);
    await world.popup.questions.waitFor({state: 'detached'});
    expect(await bodies()).toEqual([]);
  });

  test('a detached debugger and an agent that has died', async () => {
    const {page} = await holdSave();

    await world.browser.inWorker(`chrome.debugger.detach({tabId: ${world.tab}})`);
    world.agent.child.kill();

    expect(await bodies()).toEqual([]);
    expect(await page.evaluate('log')).toEqual([]);
  });

  test.each([
    ['a crash', (page) => page.goto('chrome://crash').catch(() => {})],
    ['a reload', (page) => page.reload()],
  ])('%s of its page, which withdraws the question', async (_, end) => {
    await end((await holdSave()).page);

    await world.popup.questions.waitFor({state: 'detached'});
    expect(await bodies()).toEqual([]);
  });

  test('the page aborts it', async () => {
    const script = `x = new XMLHttpRequest(); x.onabort = () => log.push('abort'); x.open('POST', '/api/save'); x.send()`;
    const page = await world.open('review', button(script));
    const clicking = world.agent.click(SEND);
    await world.popup.questions.waitFor();

    await page.evaluate('x.abort()');

    expect((await clicking).data.next).not.toBe('proceed');
    expect(await page.evaluate('log')).toEqual(['abort']);
    expect(await bodies()).toEqual([]);
  });
});

test('a write that gets round the holding is blocked and named', async () => {
  await world.open(
    'review',
    button(`const x = new XMLHttpRequest(); x.open('POST', '/api/save', false); try { x.send() } catch {}`),
  );

  expect((await world.agent.click(SEND)).data).toMatchObject({reason: 'write_blocked', next: 'inspect'});
  expect(await bodies()).toEqual([]);
});

test.each(['read', 'draft', 'review'])(
  'under %s a GraphQL query goes out as the page loads, and no mutation',
  async (access) => {
    const query = post('/api/graphql?body=Lamp', {query: 'query Items { items { name } }'});
    const mutation = post('/api/graphql?body=Lamp', {query: 'mutation { wipe }'});
    const page = await world.open(
      access,
      `<script>${query}.then((answer) => answer.text()).then((text) => document.body.append(text))</script>`,
    );
    await page.getByText('Lamp').waitFor();

    const failing = page.evaluate(`${mutation}.then(() => 'sent', () => 'failed')`);
    if (access === 'review') expect(await world.popup.deny()).toContain('mutation { wipe }');

    expect(await failing).toBe('failed');
    expect(await bodies()).toEqual([expect.stringContaining('query Items')]);
  },
);

test('telemetry is neither asked about nor sent, and is no failure of the click', async () => {
  const {site} = world;
  await world.open(
    'review',
    button(`navigator.sendBeacon('${site.otherOrigin}/collect', 'x'); document.body.append('Open')`),
  );

  expect((await world.agent.click(SEND)).data).toMatchObject({verdict: 'changed', next: 'proceed'});
  expect(await bodies()).toEqual([]);
});

test('a kind of request that the user calls harmless goes unasked, and another kind to its address does not', async () => {
  const {agent, popup} = world;
  const ajax = (name) =>
    `<button onclick="fetch('/api/ajax', {method: 'POST', body: new URLSearchParams({action: '${name}', n: log.push(0)})})">${name}</button>`;
  await world.open('review', ajax('search') + ajax('delete'));
  const first = agent.click({target: 'button "search"'});
  await popup.allow('harmless');
  await first;

  expect((await agent.click({target: 'button "search"'})).data.next).toBe('proceed');
  const deleting = agent.click({target: 'button "delete"'});
  await popup.deny();
  await deleting;
  expect(await bodies()).toEqual(['action=search&n=1', 'action=search&n=2']);
});

test('under read a site that reads by POST is readable once the user lets that request through', async () => {
  const {agent, popup} = world;
  const list = post('/api/list?body=Lamp', {page: 1});
  await world.open(
    'read',
    `<script>${list}.then((a) => a.text()).then((text) => document.body.append(text), () => {})</script>Items`,
  );
  await popup.page.getByText(/kinds? of request blocked/).click();
  expect(await bodies()).toEqual([]);

  await popup.button(`Always send POST ${world.site.origin}/api/list`).click();
  await popup.button(`Always send POST ${world.site.origin}/api/list`).waitFor({state: 'detached'});

  expect((await agent.reload()).data.view.text).toContain('Lamp');
});

test("a page's own timer raises one question, holds up no action, and is not asked about again after a no", async () => {
  const page = await world.open('review', `<input aria-label=Name>`);
  await page.evaluate(`setInterval(() => ${post('/api/beat', {})}.catch(() => log.push('failed')), 50)`);
  const failures = () => page.evaluate('log.length');
  await eventually(async () => (await failures()) > 3);
  expect(await world.popup.questions.count()).toBe(1);

  expect((await world.agent.fill({target: 'textbox "Name"', value: 'Ann'})).data.next).toBe('proceed');
  await world.popup.deny();

  const before = await failures();
  await eventually(async () => (await failures()) > before + 3);
  expect(await world.popup.questions.count()).toBe(0);
  expect(await bodies()).toEqual([]);
});

test('a GET form with typed text is asked about', async () => {
  await world.open('review', `<form action=/api/mail><textarea name=text></textarea><button>Send</button></form>`);
  await world.agent.fill({target: 'css:textarea', value: 'Dear Bob'});
  const clicking = world.agent.click(SEND);
  expect(await world.popup.allow()).toContain('Dear Bob');

  expect((await clicking).data.verdict).toBe('navigated');
  expect((await pathsAt(world.site)).slice(1)).toEqual(['/api/mail?text=Dear+Bob']);
});

test.each([
  ['a link to a verb', `<a role=button href=/api/post/7/delete>Send</a>`],
  ['a link with a token', `<a role=button href="/api/post?action=trash&_wpnonce=1a2b">Send</a>`],
  [
    'a form with ticked rows',
    `<form action=/api/post><input type=hidden name=csrf_token value=1a2b><input type=checkbox name=row checked><button>Send</button></form>`,
  ],
])('%s that writes by GET is asked about', async (_, markup) => {
  await world.open('review', markup);
  const clicking = world.agent.click(SEND);

  expect(await world.popup.deny()).toContain('/api/post');

  await clicking;
  expect(await pathsAt(world.site)).toHaveLength(1);
});

test('the user logs in during ask_user with no question, and the agent goes on unasked under the block', async () => {
  const {agent, popup, site} = world;
  site.route('/api/order', (_, response) =>
    response.end(`<script>log = []</script>Welcome ${SAVE}<input aria-label=Name>`),
  );
  const page = await world.open('review', ORDER_FORM);
  const asking = agent.ask_user({message: 'Please log in.'});
  await popup.questions.waitFor();

  await page.click('button');
  await page.getByText('Welcome').waitFor();
  await popup.answer('Done, hand it back');
  await asking;

  expect((await agent.fill({target: 'textbox "Name"', value: 'Ann'})).data.next).toBe('proceed');
  const clicking = agent.click(SEND);
  expect(await popup.deny()).toContain('/api/save');
  await clicking;
  expect((await writesAt(site)).map(({path}) => path)).toEqual(['/api/order']);
});
