// Two jobs, for tabwitness, each peer and a bare debugger: open a page and see it; click and learn what came of it.
import {startWaysIn} from './support/drivers.mjs';
import {saying, timed, tokensIn} from './support/measure.mjs';
import {COUNTER} from '../support/site.js';
import {PAGES, startBenchSite} from './support/pages.mjs';
import {PEERS, startChromium} from './support/peers.mjs';
import {FLOOR, OURS} from './support/tables.mjs';

const ROUNDS = 7;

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

export default async function peers() {
  const site = await startBenchSite();
  const results = [];
  for (const [tool, start] of Object.entries({[FLOOR]: floor, [OURS]: tabwitness, ...PEERS})) {
    const driver = await start();
    for (const [page, markup] of Object.entries(PAGES)) {
      const html = COUNTER + markup();
      const see = await timed(ROUNDS, async () => saying('Add to cart', await driver.see(site.publish(html))));
      const [, ref] = driver.refPattern.exec(see.text.split('\n').find((line) => line.includes('Add to cart')));
      await driver.act(ref);
      const act = await timed(ROUNDS, async (round) => saying(`Items in cart ${round + 1}`, await driver.act(ref)));
      for (const [job, {ms, text}] of Object.entries({see, act}))
        results.push({job, page, tool, ms, tokens: tokensIn(text)});
    }
    await driver.stop();
  }
  site.stop();
  return results;
}
