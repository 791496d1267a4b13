// How soon the popup shows its timeline with 10,000 actions recorded, and how soon a stop ends a running call.
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {appendToLedger, records} from '../support/ledger.js';
import {eventually, inPersonalBrowser, openPopup, POPUP_URL} from './support/personal.mjs';

const ACTIONS = 10_000;
const OPENINGS = 11;
const PAGE = `<button onclick="this.title = log.push(1)">Add</button><textarea aria-label=Note></textarea>`;
const WORK = {
  batch: {steps: Array(200).fill({command: 'click', args: {target: 'button "Add"'}})},
  wait: {text: 'Never there'},
  type: {target: 'textbox "Note"', text: 'x'.repeat(50_000), timeout_ms: 50_000},
};
/** When the timeline was painted, from the start of the popup's navigation. Its lines are the largest text there.
Those of a first look at a long ledger have been replaced since, and so have no element. */
const FIRST_ROW = `new Promise((done, fail) => {
  const hear = (list) => done(list.getEntries().find(({element}) => !element || element.closest('.timeline'))?.startTime);
  new PerformanceObserver(hear).observe({type: 'largest-contentful-paint', buffered: true});
  setTimeout(fail, 5000, new Error('nothing was painted'));
})`;

const row = (figure, ms) => ({figure, value: Math.round(ms), unit: 'ms'});

/** The toolbar's own popup, with nothing attached to it until it has been drawn. */
async function openOnce(browser) {
  await browser.inWorker('chrome.action.openPopup()');
  await sleep(1000);
  const find = async () => (await browser.targets()).find(({url}) => url === POPUP_URL);
  const target = await eventually(find);
  const ms = await browser.evaluateIn(target, FIRST_ROW);
  if (!ms) throw new Error('the timeline was not painted');
  await browser.send('Target.closeTarget', {targetId: target.targetId});
  await eventually(async () => !(await find()));
  await sleep(300);
  return ms;
}

async function stopTimes({home, site, browser, agent}) {
  const popup = await openPopup(browser);
  await popup.setAccess(site.origin, 'act');
  await agent.open({url: site.publish(PAGE)});
  const sources = {
    button: () => popup.page.evaluate(() => document.querySelector('header .danger').click()),
    command: () => agent.call('stop'),
    file: () => writeFileSync(join(home, 'stop'), ''),
  };
  const times = [];
  for (const stop of Object.values(sources)) {
    for (const [command, args] of Object.entries(WORK)) {
      const running = agent.call(command, args);
      await sleep(300);
      const started = performance.now();
      const [{error}] = await Promise.all([running, stop()]);
      times.push(performance.now() - started);
      if (error?.code !== 'ABORTED') throw new Error(`${command} was not stopped: ${JSON.stringify(error)}`);
      await popup.button('Resume').click();
      await popup.button('Resume').waitFor({state: 'detached'});
    }
  }
  await popup.close();
  return times;
}

export default function popupAndStop() {
  return inPersonalBrowser({}, async (world) => {
    const {profileId: profile} = await world.browser.inWorker(`chrome.storage.local.get('profileId')`);
    appendToLedger(
      world.home,
      Array.from({length: ACTIONS}, () => records.click({profile})),
    );
    const openings = [];
    while (openings.length < OPENINGS) openings.push(await openOnce(world.browser));
    return [
      row(
        'Popup: timeline painted, 10,000 actions recorded, median',
        openings.toSorted((a, b) => a - b)[OPENINGS >> 1],
      ),
      row('Popup: the same, first opening after the browser starts', openings[0]),
      row(
        'Stop to `ABORTED` in a batch, a wait and a `type`, by button, command and file, worst',
        Math.max(...(await stopTimes(world))),
      ),
    ];
  });
}
