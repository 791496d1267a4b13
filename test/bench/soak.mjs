// npm run soak: 10,000 mixed actions over 500 navigations. It fails on a wrong verdict, or if memory keeps growing.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fc from 'fast-check';
import {reportOf} from '../support/agent.js';
import {COUNTER, orderTable, startSite} from '../support/site.js';
import {startWaysIn} from './support/drivers.mjs';

const [ACTIONS_A_PAGE, SAMPLES] = [20, 10];
/** For a shorter run, give another multiple of ten as the argument. */
const NAVIGATIONS = Number(process.argv[2] ?? 500);
/** How much more the second half of the run may hold than the first. */
const SLACK = {ratio: 1.15, mb: 1};
const PAGE = `${COUNTER}<button onclick="log.push(0)">Dead</button>
  <button onclick="log.push(0); fetch('/api?status=500', {method: 'POST'})">Save</button>
  <button onclick="log.push(0); setTimeout(() => list.innerHTML = ('<li><button>Item ' + log.length + '</button>').repeat(5), 10)">Refresh</button>
  <span style="position: relative"><button onclick="log.push('covered')">Pay</button><b style="position: absolute; inset: -9px"></b></span>
  <input aria-label=Note><input aria-label=Stuck oninput="value = ''"><select aria-label=Size><option>0<option>1</select>
  <input type=checkbox aria-label=Gift><ul id=list></ul><p id=clock></p>${orderTable(20)}
  <script>setInterval(() => clock.textContent = Date.now(), 100)</script>`;

/** Each gives a command, its arguments and the right reason, and counts its clicks in what is known of the page. */
const clicking = (name, reason) => (page) => (page.clicks++, ['click', {target: `button "${name}"`}, reason]);
const ACTIONS = [
  clicking('Add to cart', 'tree_delta'),
  clicking('Dead', 'delivered_no_change'),
  clicking('Save', 'write_failed'),
  clicking('Refresh', 'tree_delta'),
  () => ['click', {target: 'button "Pay"'}, 'covered'],
  (_, turn) => ['fill', {target: '"Note"', value: `Note ${turn}`}, 'value_kept'],
  () => ['type', {target: '"Stuck"', text: 'a'}, 'value_reverted'],
  (page) => ['select', {target: '"Size"', value: `${(page.size = 1 - page.size)}`}, 'value_kept'],
  (page) => ['check', {target: '"Gift"', checked: (page.gift = !page.gift)}, 'value_kept'],
];

const site = await startSite();
const {ways, browser, stop} = await startWaysIn();
const run = async (command, args) => reportOf((await ways.stdio.call(command, args)).envelope);
const addresses = [site.publish(PAGE), site.publishCrossSite(PAGE)];
const lastingAddress = site.publish(PAGE);
const fresh = (tab) => ({tab, clicks: 0, size: 0, gift: false});

async function heapMb(target) {
  await browser.sendTo(target, 'HeapProfiler.collectGarbage');
  const {usedSize, embedderHeapUsedSize} = await browser.sendTo(target, 'Runtime.getHeapUsage');
  return (usedSize + embedderHeapUsedSize) / 2 ** 20;
}

async function memory(address) {
  const pageAt = async (wanted) => (await browser.targets()).find(({url}) => url === wanted);
  const host = execFileSync('pgrep', ['-P', `${browser.child.pid}`, '-f', 'native'], {encoding: 'utf8'}).trim();
  return {
    host: Number(execFileSync('ps', ['-o', 'rss=', '-p', host])) / 1024,
    worker: await heapMb(await browser.worker()),
    'navigating page': await heapMb(await pageAt(address)),
    'lasting page': await heapMb(await pageAt(lastingAddress)),
  };
}

// Half of the actions go to a page that is never left, as in a single-page app.
const lasting = fresh((await run('open', {url: lastingAddress})).tab.id);
const {tab} = await run('open', {url: addresses[0], new_tab: true});
const choices = fc.sample(fc.noBias(fc.constantFrom(...ACTIONS)), {seed: 1, numRuns: NAVIGATIONS * ACTIONS_A_PAGE});
const samples = [];
let [wrong, undecided] = [0, 0];
for (let navigation = 1; navigation <= NAVIGATIONS; navigation++) {
  const url = addresses[navigation % 2];
  assert.equal((await run('open', {tab: tab.id, url})).reason, 'document_replaced');
  const pages = [fresh(tab.id), lasting];
  for (let left = ACTIONS_A_PAGE; left; left--) {
    const page = pages[left % 2];
    const [command, args, reason] = choices.pop()(page, choices.length);
    const report = await run(command, {tab: page.tab, ...args});
    // The first ticks of a new page's clock could be the click's doing, for all that can be known then.
    if (reason === 'delivered_no_change' && report?.reason === 'unattributed_churn' && page !== lasting) undecided++;
    else if (report?.reason !== reason)
      console.error(`wrong verdict ${++wrong}, not ${reason}:`, command, args, report);
  }
  for (const page of pages) assert.equal((await run('eval', {tab: page.tab, js: 'log.length'})).value, page.clicks);
  if (navigation % (NAVIGATIONS / SAMPLES)) continue;
  samples.push(await memory(url));
  const held = Object.entries(samples.at(-1)).map(([name, mb]) => `${name} ${mb.toFixed(1)} MB`);
  console.log(`${navigation * ACTIONS_A_PAGE} actions, ${wrong} wrong, ${undecided} unknown: ${held.join(', ')}`);
}
await stop();
site.stop();

assert.equal(wrong, 0);
for (const name of Object.keys(samples[0])) {
  const most = (from, to) => Math.max(...samples.slice(from, to).map((sample) => sample[name]));
  assert.ok(most(SAMPLES / 2) <= most(0, SAMPLES / 2) * SLACK.ratio + SLACK.mb, `the ${name} keeps growing`);
}
