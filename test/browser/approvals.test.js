import {setTimeout as sleep} from 'node:timers/promises';
import {ORDER_FORM, usePersonalBrowser} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const ORDER = {target: 'button "Place order"'};
const PAY = `<button onclick="fetch('/api/pay', {method: 'POST'})">Pay</button>`;

describe("a site's first visit", () => {
  test('reaches no server until the user answers, nor after Deny', async () => {
    const {agent, site, popup} = world;
    const url = site.publish('Private');

    const unanswered = await agent.open({url, timeout_ms: 300});
    expect(unanswered.error).toMatchObject({code: 'TIMEOUT', evidence: {approval: 'pending', sent: false}});
    await popup.deny('Not today');
    const denied = await agent.open({url});

    expect(denied.error).toMatchObject({code: 'PERM_DENIED', evidence: {note: 'Not today', sent: false}});
    expect(denied.error.message).toContain('Not today');
    expect(site.requests).toEqual([]);
    expect((await agent.tabs()).data.tabs).toEqual([]);
  });

  test('is one question, whose answer holds for that agent alone', async () => {
    const {agent, site, popup, name} = world;
    const opening = agent.open({url: site.publish('Hello')});

    expect(await popup.allowSite('read', 'agent')).toContain(`${name} on ${site.origin}`);

    expect((await opening).data.view.text).toContain('Hello');
    expect((await agent.open({url: `${site.publish('Again')}?q=1`})).data.view.text).toContain('Again');
    const other = await world.newAgent().open({url: site.publish('Other'), timeout_ms: 300});
    expect(other.error.evidence.approval).toBe('pending');
  });

  test("answered for always, settles another agent's question too", async () => {
    const url = world.site.publish('Hello');
    const openings = [world.agent.open({url}), world.newAgent().open({url})];
    await eventually(async () => (await world.popup.questions.count()) === 2);

    await world.popup.allowSite('read', 'always');

    expect((await Promise.all(openings)).map(({ok}) => ok)).toEqual([true, true]);
  });

  test('after a click whose script led there says that the click was made, and is not to be repeated', async () => {
    const {agent, site, popup} = world;
    await world.open(
      'act',
      `<a href=# onclick="location = '${site.publishCrossSite('Elsewhere')}'; return false">Away</a>`,
    );

    const {error} = await agent.click({target: 'link "Away"', timeout_ms: 3000});

    expect(error.evidence).toEqual({
      approval: 'pending',
      verdict: 'navigated',
      reason: 'document_replaced',
      url: site.otherOrigin,
      sent: true,
      next: 'inspect',
    });
    expect(error.hint).toContain('do not repeat it');
    await popup.allowSite('read');
    expect((await agent.snapshot()).data.text).toContain('Elsewhere');
  });

  test('answered with never, is not asked again', async () => {
    const url = world.site.publish('Private');
    const opening = world.agent.open({url});
    await world.popup.allowSite('never');

    expect((await opening).error.code).toBe('PERM_DENIED');
    expect((await world.agent.open({url})).error).toMatchObject({code: 'PERM_DENIED', evidence: {access: 'never'}});
    expect(world.site.requests).toEqual([]);
  });
});

describe('ask access', () => {
  test('shows the target and its values, and sends once after Allow', async () => {
    const {agent, site, popup, browser} = world;
    const page = await world.open('ask', ORDER_FORM);
    expect((await agent.fill({target: 'textbox "Item"', value: 'Desk'})).data.verdict).toBe('changed');

    const clicking = agent.click(ORDER);
    await popup.questions.waitFor();
    await page.waitForFunction(() => getComputedStyle(document.querySelector('button')).outlineWidth === '3px');
    expect(await browser.inWorker('chrome.action.getBadgeText({})')).toBe('1');
    await eventually(async () => (await browser.inWorker('chrome.notifications.getAll()')).question);
    expect(site.writes()).toEqual([]);
    const card = await popup.allow();

    for (const words of ['click button', 'Place order', 'external', 'Desk', '••••', `POST ${site.origin}/api/order`])
      expect(card).toContain(words);
    expect(card).not.toContain('hunter2');
    expect((await clicking).data.verdict).toBe('navigated');
    expect(site.writes().map(({body}) => body)).toEqual(['item=Desk&password=hunter2-secret&price=10']);
    expect(await browser.inWorker('chrome.action.getBadgeText({})')).toBe('');
  });

  test('the outline is not taken for an effect', async () => {
    await world.open('ask', '<button>Dead</button>');
    const clicking = world.agent.click({target: 'button "Dead"'});
    await world.popup.allow();

    expect((await clicking).data.verdict).toBe('no_effect');
  });

  test('sends nothing after Deny, and passes the reason on', async () => {
    await world.open('ask', ORDER_FORM);
    const clicking = world.agent.click(ORDER);
    await world.popup.deny('Too dear');

    expect((await clicking).error).toMatchObject({
      code: 'PERM_DENIED',
      evidence: {note: 'Too dear', sent: false, next: 'stop'},
    });
    expect(world.site.writes()).toEqual([]);
  });

  test('with no answer sends nothing; a later yes runs nothing by itself, and serves one call', async () => {
    const {agent, site, popup} = world;
    await world.open('ask', PAY);
    const pay = (timeout_ms) => agent.click({target: 'button "Pay"', timeout_ms});

    expect((await pay(600)).error).toMatchObject({code: 'TIMEOUT', evidence: {approval: 'pending', sent: false}});
    await pay(600);
    expect(await popup.questions.count()).toBe(1);
    await popup.allow();
    await sleep(200);
    expect(site.writes()).toEqual([]);

    expect((await pay()).data.reason).toBe('request_sent');
    expect((await pay(600)).error.evidence.approval).toBe('pending');
    expect(site.writes()).toHaveLength(1);
  });

  test.each([
    ['a value', () => (document.forms[0].item.value = 'Yacht')],
    ['a hidden value', () => (document.forms[0].price.value = '9000')],
    ["the form's address", () => document.forms[0].setAttribute('action', '/api/other')],
    ["the form's text", () => document.forms[0].append('Renews every month')],
    ['the node', () => document.querySelector('button').replaceWith(document.querySelector('button').cloneNode(true))],
  ])('sends nothing when %s changed while the user was asked', async (_, change) => {
    const page = await world.open('ask', ORDER_FORM);
    const clicking = world.agent.click(ORDER);
    await world.popup.questions.waitFor();

    await page.evaluate(change);
    await world.popup.allow();

    expect((await clicking).error.evidence).toMatchObject({approval: 'void', sent: false});
    expect(world.site.writes()).toEqual([]);
  });

  test('withdraws the question when its document goes', async () => {
    const page = await world.open('ask', ORDER_FORM);
    const clicking = world.agent.click(ORDER);
    await world.popup.questions.waitFor();

    await page.reload();

    expect((await clicking).error.evidence).toMatchObject({approval: 'void', sent: false});
    await world.popup.questions.waitFor({state: 'detached'});
    expect(world.site.writes()).toEqual([]);
  });

  test('a kept yes does not cover values that the agent changed afterwards', async () => {
    const {agent, popup, site} = world;
    await world.open('ask', ORDER_FORM);
    await agent.click({...ORDER, timeout_ms: 600});
    await popup.allow();

    await agent.fill({target: 'textbox "Item"', value: 'Yacht'});

    expect((await agent.click({...ORDER, timeout_ms: 600})).error.evidence.approval).toBe('pending');
    expect(site.writes()).toEqual([]);
  });

  test('a call that is made again with other values replaces its earlier question', async () => {
    const {agent, popup} = world;
    await world.open('ask', ORDER_FORM);
    await agent.click({...ORDER, timeout_ms: 600});
    await agent.fill({target: 'textbox "Item"', value: 'Yacht'});
    await agent.click({...ORDER, timeout_ms: 600});

    await popup.questions.getByText('Yacht').waitFor();
    expect(await popup.questions.count()).toBe(1);
  });

  test('is judged again if the user narrows it meanwhile', async () => {
    await world.open('ask', ORDER_FORM);
    const clicking = world.agent.click(ORDER);
    await world.popup.questions.waitFor();

    await world.popup.setAccess(world.site.origin, 'read');

    expect((await clicking).error.code).toBe('PERM_DENIED');
    expect(world.site.writes()).toEqual([]);
  });

  test.each(['minutes', 'agent', 'always'])('a yes that reaches "%s" is not asked for again', async (reach) => {
    await world.open('ask', PAY);
    const clicking = world.agent.click({target: 'button "Pay"'});
    await world.popup.allow(reach);
    await clicking;

    await world.agent.click({target: 'button "Pay"'});

    expect(world.site.writes()).toHaveLength(2);
  });

  test('asks before Enter, select, check and accepting a dialog', async () => {
    const {agent, popup} = world;
    const page = await world.open(
      'ask',
      `<input aria-label=Name onkeydown="log.push(event.key)"><input type=checkbox aria-label=Gift onclick="log.push('gift')">
      <select aria-label=Size onchange="log.push('size')"><option>S<option>L</select>`,
    );
    const calls = [
      ['press', {target: 'textbox "Name"', keys: 'Enter'}],
      ['check', {target: 'checkbox "Gift"'}],
      ['select', {target: 'combobox "Size"', value: 'L'}],
    ];
    for (const [command, args] of calls) {
      const reply = agent.call(command, args);
      expect(await popup.deny()).toContain('external');
      expect((await reply).error.code).toBe('PERM_DENIED');
    }
    expect(await page.evaluate('log')).toEqual([]);

    await page.evaluate(() => void setTimeout(() => window.log.push(confirm('Delete all?'))));
    await eventually(async () => (await agent.snapshot()).error?.evidence?.dialog);
    const accepting = agent.dialog({accept: true});
    expect(await popup.deny()).toContain('Delete all?');
    await accepting;
    await agent.dialog({accept: false});
    expect(await page.evaluate('log')).toEqual([false]);
  });
});

describe('act access', () => {
  test('asks before a script, warns of its reach, and can remember the answer', async () => {
    await world.open('act', PAY);
    const running = world.agent.eval({js: '6 * 7'});

    expect(await world.popup.allow('agent')).toMatch(/6 \* 7[^]*passwords/);

    expect((await running).data.value).toBe(42);
    expect((await world.agent.eval({js: '1 + 1'})).data.value).toBe(2);
    expect((await world.agent.network({request: 1, timeout_ms: 400})).error.evidence.approval).toBe('pending');
  });

  test('never offers to remember an upload', async () => {
    const page = await world.open('act', '<input type=file aria-label=File>');
    const uploading = world.agent.upload({target: 'css:input', files: [`${process.cwd()}/manifest.json`]});

    const card = await world.popup.allow();

    expect(card).toContain('manifest.json');
    expect(card).not.toMatch(/Always|For this agent/);
    expect((await uploading).ok).toBe(true);
    expect(await page.evaluate(() => document.querySelector('input').files.length)).toBe(1);
  });
});

test('the queue holds 256, and the call that is pushed out is denied', async () => {
  const {agent, popup, site} = world;
  const first = world.newAgent().open({url: site.publish('First')});
  await popup.questions.waitFor();

  // None of these is ever opened: each stops at its question.
  await Promise.all(
    Array.from({length: 256}, (_, index) =>
      agent.open({url: `http://s${index}.localhost:${site.server.address().port}`, timeout_ms: 5}),
    ),
  );

  expect((await first).error).toMatchObject({code: 'PERM_DENIED', message: expect.stringContaining('256')});
  await popup.page.getByRole('heading', {name: 'Needs you (256)'}).waitFor();
  expect(site.requests).toEqual([]);
});
