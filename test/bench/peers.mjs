// Two jobs, for tabwitness, each peer and a bare debugger: open a page and see it; click and learn what came of it.
import {setTimeout as sleep} from 'node:timers/promises';
import {startWaysIn} from './support/drivers.mjs';
import {median, saying, timed, tokensIn} from './support/measure.mjs';
import {COUNTER} from '../support/site.js';
import {PAGES, startBenchSite} from './support/pages.mjs';
import {PEERS, startChromium} from './support/peers.mjs';
import {FLOOR, OURS} from './support/tables.mjs';

const [TURNS, ROUNDS] = [3, 5];
/** For a browser to finish drawing and tidying before the next one is timed. */
const COOLING_MS = 500;

async function tabwitness() {
  const {ways, stop} = await startWaysIn();
  return {
    stop,
    refPattern: /(@e\d+) button \\"Add to cart/,
    see: (url) => ways.stdio.call('open', {url}),
    act: (target) => ways.stdio.call('click', {target}),
  };
}

/** No extension and no view: a page load, and a click whose text is read in the page's next task. */
async function floor() {
  const {send, stop} = await startChromium();
  const {targetId} = await send('Target.createTarget', {url: 'about:blank'});
  const {sessionId} = await send('Target.attachToTarget', {targetId, flatten: true});
  async function read(expression) {
    const {result} = await send('Runtime.evaluate', {expression, awaitPromise: true}, sessionId);
    return {ok: true, text: result.value};
  }
  return {
    stop,
    refPattern: /at (\S+)/,
    async see(url) {
      await send('Page.navigate', {url}, sessionId);
      return read(`new Promise((done) => (document.readyState === 'complete' ? done() : addEventListener('load', done))).then(() => {
        const button = total.previousElementSibling, {x, y} = button.getBoundingClientRect();
        return button.textContent + ' at ' + [x + 5, y + 5];
      })`);
    },
    async act(point) {
      const [x, y] = point.split(',').map(Number);
      const mouse = (type) => send('Input.dispatchMouseEvent', {type, x, y, button: 'left', clickCount: 1}, sessionId);
      await Promise.all(['mousePressed', 'mouseReleased'].map(mouse));
      return read('scheduler.postTask(() => total.textContent)');
    },
  };
}

/** One tool's turn at a page: the times of both jobs, and their last replies. */
async function turnAt(driver, address) {
  const see = await timed(ROUNDS, async () => saying('Add to cart', await driver.see(address())));
  const [, ref] = driver.refPattern.exec(see.text.split('\n').find((line) => line.includes('Add to cart')));
  await driver.act(ref);
  const act = await timed(ROUNDS, async (round) => saying(`Items in cart ${round + 1}`, await driver.act(ref)));
  return {see, act};
}

/** The tools take turns, so that a machine whose speed drifts favours none of them. */
export default async function peers() {
  const site = await startBenchSite();
  const drivers = [];
  for (const [tool, start] of Object.entries({[FLOOR]: floor, [OURS]: tabwitness, ...PEERS}))
    drivers.push({tool, ...(await start())});

  // A browser that has just started is busy for a while.
  await sleep(10 * COOLING_MS);

  const results = [];
  for (const [page, markup] of Object.entries(PAGES)) {
    const html = COUNTER + markup();
    const turns = drivers.map(() => []);
    for (let turn = 0; turn < TURNS; turn++) {
      for (const [index, driver] of drivers.entries()) {
        turns[index].push(await turnAt(driver, () => site.publish(html)));
        await sleep(COOLING_MS);
      }
    }
    for (const [index, {tool}] of drivers.entries()) {
      for (const job of ['see', 'act']) {
        const taken = turns[index].map((each) => each[job]);
        results.push({job, page, tool, ms: median(taken.map(({ms}) => ms)), tokens: tokensIn(taken.at(-1).text)});
      }
    }
  }
  for (const {stop} of drivers) await stop();
  site.stop();
  return results;
}
