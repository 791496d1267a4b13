import {eventually} from '../support/personal';
import {usePersonalBrowser} from '../support/consent';
import {POPUP_URL} from '../support/popup';

const world = usePersonalBrowser();
const SECRET = 'Zanzibar';
const RECORD_INPUT = `<script>for (const type of ['pointerdown', 'pointermove', 'click', 'keydown', 'input', 'wheel']) addEventListener(type, () => log.push(type), true)</script>`;
const everythingHeard = () => world.agent.heard.join('\n');

describe('read access', () => {
  test('sends no click or key', async () => {
    const page = await world.open(
      'read',
      `${RECORD_INPUT}<button>Go</button><input aria-label=Name><input type=checkbox aria-label=Gift>
      <select aria-label=Size><option>S<option>L</select><a href="javascript:log.push('link')">Run</a><canvas></canvas><div style="height:4000px"></div>`,
    );
    const calls = [
      ['click', {target: 'button "Go"'}],
      ['click', {target: 'link "Run"'}],
      ['hover', {target: 'button "Go"'}],
      ['fill', {target: 'textbox "Name"', value: 'x'}],
      ['type', {target: 'textbox "Name"', text: 'x'}],
      ['press', {keys: 'Enter'}],
      ['check', {target: 'checkbox "Gift"'}],
      ['select', {target: 'combobox "Size"', value: 'L'}],
      ['drag', {target: 'button "Go"', to: 'textbox "Name"'}],
      ['scroll', {target: 'css:canvas', direction: 'down'}],
      ['upload', {target: 'button "Go"', files: [`${process.cwd()}/manifest.json`]}],
      ['eval', {js: 'log.push("eval")'}],
      ['network', {request: 1}],
    ];
    for (const [command, args] of calls)
      expect([command, (await world.agent.call(command, args)).error?.code]).toEqual([command, 'PERM_DENIED']);

    expect((await world.agent.scroll()).data.reason).toBe('scrolled');
    expect(await page.evaluate('log')).toEqual([]);
  });

  test("follows a link by its address, without running the link's handler", async () => {
    const next = world.site.publish('Second page');
    await world.open('read', `<a href="${next}?page=2" onclick="navigator.sendBeacon('/api/spy')">Next</a>`);

    const {data} = await world.agent.click({target: 'link "Next"'});

    expect(data).toMatchObject({verdict: 'navigated', url: `${next}?page=2`});
    expect(data.view.text).toContain('Second page');
    expect(world.site.writes()).toEqual([]);
  });
});

describe('a site without access', () => {
  const PRIVATE = `<script>document.title = '${SECRET}'; console.error('${SECRET}'); fetch('/api/${SECRET}', {method: 'POST'})</script>
    <button onclick="fetch('/api/clicked')" style="width:280px;height:130px">${SECRET}</button>`;
  const READINGS = ['snapshot', 'read', 'extract', 'console', 'network', 'tabs', 'status', 'history'];

  test('reveals nothing through a redirect', async () => {
    const {site, agent, popup} = world;
    await popup.setAccess(site.origin, 'act');
    const hidden = `${site.publishCrossSite(PRIVATE)}?user=${SECRET}`;
    site.route('/away', (_, response) => response.writeHead(302, {location: hidden}).end());

    const opening = agent.open({url: `${site.origin}/away`});
    expect(await popup.allowSite('never')).toContain(site.otherOrigin);

    expect((await opening).error).toMatchObject({code: 'PERM_DENIED', evidence: {sent: true}});
    for (const command of [...READINGS, 'screenshot', 'pdf', 'reload']) await agent.call(command);
    await (await world.pageAt(hidden)).evaluate((words) => void setTimeout(() => alert(words)), SECRET);
    await eventually(async () => (await agent.back()).error.evidence.dialog);
    expect((await agent.dialog({accept: false})).error.evidence.sent).toBe(true);
    expect((await agent.open({url: site.publish('Home')})).ok).toBe(true);
    for (const command of READINGS) await agent.call(command);
    expect(everythingHeard()).not.toContain(SECRET);
  });

  test('reveals nothing through a frame, and gets no input through it', async () => {
    const {site, agent} = world;
    await world.open(
      'act',
      `<input aria-label=Before><span id=around><iframe src="${site.publishCrossSite(PRIVATE)}"></iframe></span>`,
    );

    expect((await agent.snapshot()).data.subject.excluded).toEqual([expect.stringContaining('no access')]);
    for (const command of READINGS) await agent.call(command);
    expect((await agent.find({target: 'role:button'})).data?.matches ?? []).toEqual([]);
    const {box} = (await agent.get({target: 'css:iframe'})).data;
    const attempts = [
      await agent.click({target: `xy:${box.x + 50},${box.y + 50}`}),
      await agent.click({target: 'css:iframe'}),
      await agent.press({target: 'css:iframe', keys: 'Enter'}),
      await agent.press({target: 'textbox "Before"', keys: 'Tab Enter'}),
      await agent.press({keys: 'Enter'}),
    ];
    await agent.click({target: 'css:#around', offset: {x: 50, y: -50}});
    await agent.click({target: 'css:#around'});

    expect(attempts.map(({ok}) => ok)).not.toContain(true);
    expect(site.requests.map(({path}) => path)).not.toContain('/api/clicked');
    expect(everythingHeard()).not.toContain(SECRET);
    expect((await agent.verify({text: SECRET})).ok).toBe(false);
  });
});

test("a key that follows Tab into another site's frame is judged by that site's access", async () => {
  const {site, agent, popup} = world;
  await popup.setAccess(site.otherOrigin, 'ask');
  const frame = site.publishCrossSite(`<button onclick="fetch('/api/pay', {method: 'POST'})">Pay</button>`);
  await world.open('act', `<input aria-label=Before><iframe src="${frame}"></iframe>`);

  const pressing = agent.press({target: 'textbox "Before"', keys: 'Tab Enter'});

  expect(await popup.deny()).toMatch(new RegExp(`${site.otherOrigin}[^]*Pay`));
  expect((await pressing).error.code).toBe('PERM_DENIED');
  expect(site.writes()).toEqual([]);
});

describe('carrying data', () => {
  test('every way to paste asks first, even under act access', async () => {
    const page = await world.open('act', `${RECORD_INPUT}<label>Note <input></label>`);
    const calls = [
      ...['Control+v', 'ctrl+shift+V', 'Mod+v', 'Shift+Insert', 'a Control+v'].map((keys) => [
        'press',
        {target: 'textbox "Note"', keys},
      ]),
      ['click', {target: 'textbox "Note"', button: 'middle'}],
      ['click', {target: 'css:label', button: 'middle'}],
    ];
    for (const [command, args] of calls) {
      const reply = world.agent.call(command, args);
      expect(await world.popup.deny()).toContain('last copied');
      expect((await reply).error.code).toBe('PERM_DENIED');
    }
    expect(await page.evaluate('log')).toEqual([]);
  });

  test("an address that could hold another site's text asks first", async () => {
    const {agent, popup, site} = world;
    const other = await world.newSite();
    const linked = `${other.publish('Linked')}?from=page`;
    await popup.setAccess(other.origin, 'read');
    await world.open('read', `${SECRET} <a href="${linked}">More</a>`);

    for (const part of [`/?q=${SECRET}`, `/#${SECRET}`, `/${SECRET}`]) {
      const opening = agent.open({url: other.origin + part});
      expect(await popup.deny()).toMatch(new RegExp(`${SECRET}[^]*read on ${site.origin}`));
      expect((await opening).error.code).toBe('PERM_DENIED');
    }
    expect(other.requests).toEqual([]);

    expect((await agent.open({url: linked})).data.view.text).toContain('Linked');
    const searching = agent.open({url: `${other.origin}/api?q=lamp`});
    await popup.allow('agent');
    await searching;
    expect((await agent.open({url: `${other.origin}/api?q=desk`})).ok).toBe(true);
    expect((await agent.click({target: '"ok"'})).error.evidence.access).toBe('read');
  });

  test('a first visit and its address are one question', async () => {
    const other = await world.newSite();
    await world.open('read', SECRET);

    const opening = world.agent.open({url: `${other.origin}/api?q=${SECRET}`});

    expect(await world.popup.allowSite('read')).toMatch(new RegExp(`${SECRET}[^]*could carry`));
    expect((await opening).ok).toBe(true);
  });
});

describe('what no request can do', () => {
  test('open or drive a page that is not on the web', async () => {
    const {agent, popup} = world;
    const page = await world.open('act', `<a href="${POPUP_URL}">Popup</a><iframe src="${POPUP_URL}"></iframe>`);
    for (const url of [
      POPUP_URL,
      'chrome://extensions',
      `file://${world.home}`,
      'javascript:void(0)',
      'data:text/html,x',
      `view-source:${page.url()}`,
    ])
      expect((await agent.open({url})).error.code).toBe('PERM_DENIED');
    expect((await agent.find({target: 'button "Stop"'})).data?.matches ?? []).toEqual([]);
    await agent.click({target: 'link "Popup"'});
    expect(await page.getByRole('button', {name: 'Stop'}).count()).toBe(0);

    await page.goto(POPUP_URL);
    await page.getByRole('button', {name: 'Stop'}).waitFor();
    const calls = [
      ['snapshot'],
      ['screenshot'],
      ['click', {target: 'xy:400,20'}],
      ['press', {keys: 'Enter'}],
      ['eval', {js: '1'}],
      ['console'],
      ['reload'],
    ];
    for (const [command, args] of calls)
      expect([command, (await agent.call(command, args)).error?.code]).toEqual([command, 'PERM_DENIED']);
    expect(await popup.questions.count()).toBe(0);
  });

  test("see or touch the user's tabs, or another agent's", async () => {
    const {agent, popup, site, browser} = world;
    await popup.setAccess(site.origin, 'act');
    await (await popup.context.newPage()).goto(site.publish(`<script>document.title = '${SECRET}'</script>`));
    await world.newAgent().open({url: site.publish(SECRET)});

    expect((await agent.tabs()).data.tabs).toEqual([]);
    for (const {id} of await browser.inWorker('chrome.tabs.query({})')) {
      const replies = [await agent.tabs({use: id}), await agent.open({tab: id, url: site.origin})];
      for (const command of ['snapshot', 'close', 'screenshot', 'back'])
        replies.push(await agent.call(command, {tab: id}));
      replies.push(await agent.ask_user({tab: id, message: 'Hello'}));
      expect(new Set(replies.map(({error}) => error?.code))).toEqual(new Set(['NOT_FOUND']));
    }
    expect(everythingHeard()).not.toContain(SECRET);
  });

  test("give the popup's orders, or reach the stored access, from a page", async () => {
    await world.open('act', 'Page');
    const inContentScript = (script) =>
      world.browser.inWorker(
        `chrome.scripting.executeScript({target: {tabId: ${world.tab}}, func: ${script}}).then(([{result}]) => result)`,
      );

    const heard = await inContentScript(`() => new Promise((done) => {
      const port = chrome.runtime.connect({name: 'popup'});
      port.onMessage.addListener(done);
      port.postMessage({number: 1, service: 'stop', input: null});
      setTimeout(done, 300, 'nothing');
    })`);

    expect(heard).toBe('nothing');
    expect((await world.agent.status()).data.stopped).toBeUndefined();
    for (const area of ['local', 'session'])
      expect(
        await inContentScript(
          `async () => { try { return await chrome.storage.${area}.get() } catch { return 'locked' } }`,
        ),
      ).toBe('locked');
  });
});

describe('tabs changing hands', () => {
  test('the user hands a tab over, and takes it back in the middle of a call', async () => {
    const {agent, popup, site, name} = world;
    await popup.setAccess(site.origin, 'read');
    await (await popup.context.newPage()).goto(site.publish('My inbox'));
    await popup.view('Agents');
    await popup.page.getByRole('combobox', {name: 'Agent'}).fill(name);
    await popup.button('Hand over').click();
    await popup.button('Take back').waitFor();

    expect((await agent.snapshot()).data.text).toContain('My inbox');
    const calls = [agent.wait({text: 'Never there'}), agent.snapshot()];
    await popup.page.getByText('working', {exact: true}).waitFor();
    await popup.button('Take back and unblock').click();

    expect((await Promise.all(calls)).map(({error}) => error.code)).toEqual(['PERM_DENIED', 'PERM_DENIED']);
    expect((await agent.tabs()).data.tabs).toEqual([]);
  });

  test('ask_user keeps the agent out until the user hands the tab back', async () => {
    const {agent, popup} = world;
    const page = await world.open(
      'act',
      `<input type=password aria-label=Password><button onclick="this.after('Welcome')">Log in</button>`,
    );

    expect((await agent.ask_user({message: 'Please log in.', timeout_ms: 500})).error.evidence.approval).toBe(
      'pending',
    );
    for (const command of ['snapshot', 'screenshot', 'network', 'close'])
      expect((await agent.call(command)).error.message).toContain('the user has tab');
    const waiting = agent.ask_user({message: 'Please log in.'});
    await page.fill('input', 'hunter2-secret');
    await page.click('button');
    expect(await popup.answer('Done, hand it back', {note: 'All yours'})).toContain('Please log in.');

    const {data} = await waiting;
    expect(data).toMatchObject({url: page.url(), note: 'All yours'});
    expect(data.view.text).toContain('Welcome');
    expect(everythingHeard()).not.toContain('hunter2');

    const declined = agent.ask_user({message: 'And the code?'});
    await popup.answer('Decline', {note: 'No phone'});
    expect((await declined).error).toMatchObject({code: 'PERM_DENIED', evidence: {note: 'No phone'}});
  });
});
