// A very long page, a very long text, many frames, and a page that never holds still.
import {setTimeout as sleep} from 'node:timers/promises';
import {COUNTER, orderTable, startSite} from '../support/site.js';
import {startWaysIn} from './support/drivers.mjs';
import {median, saying, timed, tokensIn} from './support/measure.mjs';

const ROUNDS = 5;
const SAMPLE_MS = 2000;
const TICKER = `<button onclick="fetch('/api?ms=${SAMPLE_MS}')">Slow</button><button>Dead</button><p id=prices>${'<b>0</b> '.repeat(20)}</p>
  <script>(function draw(at) {
    for (const price of prices.children) price.textContent = Math.round(at * Math.random());
    requestAnimationFrame(draw);
  })(0)</script>`;

const refTo = async (call, target) => (await call('find', {target})).envelope.data.matches[0].ref;

async function longPage(call, site) {
  const rows = [];
  for (const length of [5000, 10_000, 20_000]) {
    await call('open', {url: site.publish(COUNTER + orderTable(length))});
    const {ms} = await timed(1, async () => {
      let reply = await call('snapshot');
      while (reply.envelope.data.cursor) reply = await call('snapshot', {cursor: reply.envelope.data.cursor});
      return saying(`Order ${length - 1}`, reply);
    });
    rows.push({figure: `Paging through all of ${length.toLocaleString('en')} rows`, value: ms, unit: 'ms'});
  }
  const jobs = {
    '`snapshot`': async () => saying('Order 1', await call('snapshot')),
    '`find` by role and name': async () => saying('Order 19999', await call('find', {target: 'link "Order 19999"'})),
    '`click` by role and name': async () => saying('Items in', await call('click', {target: 'button "Add to cart"'})),
  };
  for (const [name, job] of Object.entries(jobs)) {
    const {ms, text} = await timed(ROUNDS, job);
    rows.push({figure: `${name} in 20,000 rows`, value: ms, unit: `ms, ${tokensIn(text).toLocaleString('en')} tokens`});
  }
  return rows;
}

async function manyFrames(call, site) {
  const rows = [];
  const frame = `<iframe width=60 height=40 src="${site.publish('<button>In</button>')}"></iframe>`;
  for (const count of [10, 100]) {
    const open = () => call('open', {url: site.publish(COUNTER + frame.repeat(count))});
    const jobs = {
      '`open`': async () => saying('Add to cart', await open()),
      '`click`': async () => saying('Items in', await call('click', {target: 'button "Add to cart"'})),
    };
    for (const [name, job] of Object.entries(jobs))
      rows.push({figure: `${name} with ${count} frames`, value: (await timed(ROUNDS, job)).ms, unit: 'ms'});
  }
  return rows;
}

async function longText(call, site) {
  const rows = [];
  for (const length of [200, 2000, 20_000]) {
    const text = Array.from({length}, (_, index) => `Line ${index} of a long text`).join('\n');
    await call('open', {url: site.publish('<textarea></textarea>')});
    let round = 0;
    const fill = () => call('fill', {target: 'role:textbox', value: `${text} ${round++}`});
    const {ms} = await timed(ROUNDS, async () => saying('value_kept', await fill()));
    rows.push({figure: `\`fill\` with ${length.toLocaleString('en')} lines`, value: ms, unit: 'ms'});
  }
  return rows;
}

/** Resolves to a function that reads how many milliseconds the page's main thread has worked. */
async function meterOf({send, targets}, url) {
  const {targetId} = (await targets()).find((target) => target.url === url);
  const {sessionId} = await send('Target.attachToTarget', {targetId, flatten: true});
  await send('Performance.enable', {timeDomain: 'threadTicks'}, sessionId);
  return async () =>
    (await send('Performance.getMetrics', {}, sessionId)).metrics.find(({name}) => name === 'TaskDuration').value *
    1000;
}

/** In per cent of the time that `during` takes. Both pages run at once, so the machine's speed is the same for each. */
async function busyShares(meters, during) {
  const read = () => Promise.all(meters.map((meter) => meter()));
  const samples = [];
  while (samples.length < ROUNDS) {
    const [before, started] = [await read(), performance.now()];
    await during();
    samples.push((await read()).map((ms, at) => (100 * (ms - before[at])) / (performance.now() - started)));
  }
  return {alone: median(samples.map(([alone]) => alone)), added: median(samples.map(([alone, held]) => held - alone))};
}

async function restlessPage(call, site, browser) {
  const html = COUNTER + TICKER + orderTable(200);
  const [unwatched, url] = [site.publishCrossSite(html), site.publish(html)];
  await call('open', {url});
  const {targetId} = await browser.send('Target.createTarget', {url: unwatched, newWindow: true});
  await sleep(1000);
  const meters = await Promise.all([unwatched, url].map((each) => meterOf(browser, each)));
  const [add, slow, dead] = await Promise.all(['"Add to cart"', '"Slow"', '"Dead"'].map((name) => refTo(call, name)));
  const held = await busyShares(meters, () => sleep(SAMPLE_MS));
  const watched = await busyShares(meters, () => call('click', {target: slow}));
  await browser.send('Target.closeTarget', {targetId});

  const click = async (target, verdict) =>
    (await timed(ROUNDS, async () => saying(verdict, await call('click', {target})))).ms;
  const restless = 'A page that mutates every frame';
  return [
    {figure: `${restless}: a click, to \`changed\``, value: await click(add, 'Items in'), unit: 'ms'},
    {figure: `${restless}: a dead click, to \`no_effect\``, value: await click(dead, 'no_effect'), unit: 'ms'},
    {figure: `${restless}: its main thread, left alone`, value: held.alone, unit: '% busy'},
    {figure: `${restless}: added between an agent's calls`, value: held.added, unit: '% of the thread'},
    {figure: `${restless}: added while a click is watched`, value: watched.added, unit: '% of the thread'},
  ];
}

export default async function scale() {
  const site = await startSite();
  const {ways, browser, stop} = await startWaysIn();
  try {
    const {call} = ways.stdio;
    return [
      ...(await restlessPage(call, site, browser)),
      ...(await longPage(call, site)),
      ...(await longText(call, site)),
      ...(await manyFrames(call, site)),
    ];
  } finally {
    await stop();
    site.stop();
  }
}
