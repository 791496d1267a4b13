// One whole job in a back office, and what an agent has to read to do it with each tool.
import assert from 'node:assert/strict';
import {load, startWaysIn} from './support/drivers.mjs';
import {tokensIn} from './support/measure.mjs';
import {ORDERS, PASSWORD, startOffice} from './support/office.mjs';
import {PEERS} from './support/peers.mjs';

const {shellWord} = await load('shared/request/shell.ts');

const fill = (name, value) => ({role: 'textbox', name, value});
const button = (name) => ({role: 'button', name});
const link = (name) => ({role: 'link', name});
const ordersFrom = (first, last) => ORDERS.slice(first, last).flatMap(({name, total}) => [name, total]);

/** A stage is what an agent can foresee. `says` is what it must then be told, to know the outcome and to go on. */
const stagesAt = (url) => [
  {actions: [{url}], says: ['Username', 'Password', 'Log in']},
  {
    actions: [fill('Username', 'ann'), fill('Password', 'wrong-one'), button('Log in')],
    says: ['is not right'],
    isRefused: true,
  },
  {
    actions: [fill('Username', 'ann'), fill('Password', PASSWORD), button('Log in')],
    says: ['Orders', 'Customers', 'Settings'],
  },
  {actions: [link('Orders')], says: []},
  {pages: [ordersFrom(0, 20), ordersFrom(20, 40), ordersFrom(40, 60)]},
  {actions: [link('Customers')], says: ['Name', 'City', 'Add customer']},
  {
    actions: [fill('Name', 'Ann Berg'), fill('City', 'Oslo'), button('Add customer')],
    says: ['is taken'],
    isRefused: true,
  },
  {actions: [fill('Name', 'Hal Ito'), fill('City', 'Oslo'), button('Add customer')], says: ['Added Hal Ito']},
  {actions: [link('Settings')], says: ['Tagline', 'Save changes']},
  {actions: [fill('Tagline', 'Fresh daily'), button('Save changes')], says: ['Settings saved']},
];

/** From the most narrow. An agent that knew the pages could pick any. */
const PARTS = ['#notice', 'table', 'form', 'main', 'nav', 'body'];
const line = (...words) => words.map(shellWord).join(' ');
const joined = (replies) => ({ok: replies.every(({ok}) => ok), text: replies.map(({text}) => text).join('\n')});

async function inTurn(items, call) {
  const replies = [];
  for (const item of items) replies.push(await call(item));
  return joined(replies);
}

/** `act` does a stage's actions. `looks` are the ways to read the page afterwards. */
async function tabwitness({isBatched, choosesLook}) {
  const {ways, stop} = await startWaysIn();
  const call = async (command, args) => {
    const {ok, text} = await ways.mcp.call(command, args);
    return {ok: ok && !text.includes('next: inspect'), text};
  };
  const wordsOf = ({url, role, name, value}) =>
    url ? ['open', url] : [value ? 'fill' : 'click', `${role} "${name}"`, ...(value ? [value] : [])];
  const alone = ({url, role, name, value}) =>
    url ? call('open', {url}) : call(value ? 'fill' : 'click', {target: `${role} "${name}"`, value});
  const stepOf = (action) => line(...wordsOf(action), ...(choosesLook ? ['--no-view'] : []));
  const lookAt = (part) => ['snapshot', 'read'].map((command) => () => call(command, {target: `css:${part}`}));
  return {
    stop,
    act: (actions) => (isBatched ? call('batch', {steps: actions.map(stepOf)}) : inTurn(actions, alone)),
    looks: choosesLook ? PARTS.flatMap(lookAt) : [],
    collect: () => call('extract', {next: 'link "Next page"'}),
  };
}

async function agentBrowser() {
  const {batch, stop} = await PEERS['agent-browser']();
  const stepOf = ({url, role, name, value}) => {
    if (url) return `open ${url}`;
    return value ? `find label "${name}" fill "${value}"` : `find role ${role} click --name "${name}" --exact`;
  };
  const lookAt = (part) => [`get text ${part}`, `snapshot -i -s ${part}`, `snapshot -c -s ${part}`];
  return {
    stop,
    act: (actions) => batch(...actions.map(stepOf)),
    looks: PARTS.flatMap(lookAt).map((step) => () => batch(step)),
  };
}

/** Its replies only link to a snapshot, and this agent does not follow the link. */
async function playwright() {
  const {call, stop} = await PEERS['Playwright MCP']();
  const targetOf = ({role, name}) => `role=${role}[name="${name}"]`;
  async function act(actions) {
    const last = actions.at(-1);
    if (last.url) return call('browser_navigate', {url: last.url});
    const fields = actions
      .slice(0, -1)
      .map((each) => ({...each, role: undefined, target: targetOf(each), type: 'textbox'}));
    const filled = fields.length ? [await call('browser_fill_form', {fields})] : [];
    return joined([...filled, await call('browser_click', {target: targetOf(last)})]);
  }
  return {stop, act, looks: PARTS.map((target) => () => call('browser_snapshot', {target}))};
}

/** It aims only by the ids in a snapshot, which is always of the whole page. */
async function devtools() {
  const {call, stop} = await PEERS['chrome-devtools-mcp']();
  let snapshot = '';
  const uidOf = ({role, name}) => new RegExp(`uid=(\\w+) ${role} "${name} ?"`).exec(snapshot)[1];
  async function act(actions) {
    const last = actions.at(-1);
    const elements = actions.slice(0, -1).map((each) => ({uid: uidOf(each), value: each.value}));
    const replies = elements.length ? [await call('fill_form', {pageId: 1, elements})] : [];
    if (last.url) replies.push(await call('navigate_page', {pageId: 1, type: 'url', url: last.url}));
    else replies.push(await call('click', {pageId: 1, uid: uidOf(last)}));
    replies.push(await call('take_snapshot', {pageId: 1}));
    snapshot = replies.at(-1).text;
    return joined(replies);
  }
  return {stop, act, looks: []};
}

const TOOLS = {
  'tabwitness, a call for each action': () => tabwitness({}),
  'tabwitness, batches': () => tabwitness({isBatched: true}),
  'tabwitness, batches and the cheapest look': () => tabwitness({isBatched: true, choosesLook: true}),
  'agent-browser, batches and the cheapest look': agentBrowser,
  'Playwright MCP, the cheapest look': playwright,
  'chrome-devtools-mcp': devtools,
};

/** The shortest reading that tells what `told` lacks. All are tried, and only that one is counted. */
async function cheapestLook({looks}, says, told) {
  const missing = says.filter((words) => !told.includes(words));
  if (!missing.length) return '';
  const texts = [];
  for (const look of looks) {
    const {ok, text} = await look();
    if (ok && missing.every((words) => text.includes(words))) texts.push(text);
  }
  assert.ok(texts.length, `nothing says ${missing.slice(0, 3)}: ${told}`);
  return texts.sort((a, b) => tokensIn(a) - tokensIn(b))[0];
}

async function doJob(driver, url) {
  const read = [];
  let refusalsTold = 0;
  async function doStage({actions, says, isRefused}, told = '') {
    const {ok, text} = actions ? await driver.act(actions) : {ok: true, text: ''};
    assert.ok(ok || isRefused, text);
    if (!ok) refusalsTold++;
    read.push([text, await cheapestLook(driver, says, told + text)].filter(Boolean).join('\n'));
  }
  for (const stage of stagesAt(url)) {
    if (!stage.pages) await doStage(stage);
    else if (driver.collect) {
      read.push((await driver.collect()).text);
      await doStage({says: stage.pages.flat()}, read.at(-1));
    } else {
      const [first, ...rest] = stage.pages;
      await doStage({says: first}, read.at(-1));
      for (const says of rest) await doStage({actions: [link('Next page')], says});
    }
  }
  if (process.env.SHOW_REPLIES) console.log(read.join('\n'));
  return {tokens: tokensIn(read.join('\n')), refusalsTold};
}

export default async function jobs() {
  const results = [];
  for (const [tool, start] of Object.entries(TOOLS)) {
    const [office, driver] = [await startOffice(), await start()];
    try {
      results.push({tool, ...(await doJob(driver, office.url))});
      assert.deepEqual([office.stored.customers.slice(7), office.stored.tagline], [['Hal Ito'], 'Fresh daily']);
    } finally {
      await driver.stop();
      office.stop();
    }
  }
  return results;
}
