// Takes hold of a tab, waking it if Chrome has put it to sleep.
import {Failure} from '../../../shared/request/failure';
import {abortable, ignore, sleep, type Deadline} from '../request/deadline';
import {noteWindows} from './focus';
import type {Tab} from './tab';

const ATTACH_MS = 2500;

const TIMER_MS = 1000;
const PRINTING = "The browser's print dialog is open";

const isLoading = async ({id}: Tab) => (await chrome.tabs.get(id)).status !== 'complete';

/** A page that printed before the hooks came is stopped until its print dialog closes. */
const isPrinting = async () => (await chrome.debugger.getTargets()).some(({url}) => url.startsWith('chrome://print/'));

const notResponding = (cause: string) =>
  new Failure('TIMEOUT', 'the page is not responding', {
    hint: `${cause}, which only the user can answer: use ask_user. Otherwise close the tab.`,
  });

async function attach(tab: Tab, signal: AbortSignal) {
  const attached = tab.session.attach().then(() => true);
  // A page that is on its way holds the debugger's commands, and is worth waiting for.
  while (!(await Promise.race([abortable(attached, signal), tab.until(() => tab.obstacle(), ATTACH_MS, signal)]))) {
    if (await isPrinting()) throw notResponding(PRINTING);
    if (!(await isLoading(tab))) throw notResponding('It may show a dialog');
  }
}

/** The debugger can get into a page under a print dialog, but none of the page's timers run. */
async function refuseIfPrinting(tab: Tab, signal: AbortSignal) {
  if (!tab.main.url.startsWith('http') || tab.obstacle() || !(await isPrinting())) return;
  const timer = {expression: 'new Promise((done) => setTimeout(done))', awaitPromise: true};
  const hasRun = tab.session.send('Runtime.evaluate', timer, {signal}).then(() => true);
  if (await Promise.race([hasRun, tab.until(ignore, TIMER_MS, signal)])) return;
  // The next call then looks again.
  await tab.session.detach();
  tab.detached();
  throw notResponding(PRINTING);
}

/** A tab that has not been shown since it was restored has no size, and so no point to click. */
async function giveSize(tab: Tab, windowId: number, signal: AbortSignal) {
  const [{width, height} = {}] = await chrome.tabs.query({windowId, active: true});
  const metrics = {width: width || 1280, height: height || 720, deviceScaleFactor: 0, mobile: false};
  await tab.session.send('Emulation.setDeviceMetricsOverride', metrics, {signal});
}

export async function takeHold(tab: Tab, deadline: Deadline) {
  noteWindows();
  if (tab.state === 'discarded') tab.state = 'open';
  else if (tab.session.isAttached && tab.main.id) return;
  const {signal} = deadline;
  const {discarded, width, windowId} = await chrome.tabs.get(tab.id);
  if (discarded) await chrome.tabs.reload(tab.id);
  await attach(tab, signal);
  await refuseIfPrinting(tab, signal);
  if (!width && !tab.session.emulated?.width && !tab.obstacle()) await giveSize(tab, windowId, signal);
  while (discarded && deadline.spareMs && (await isLoading(tab))) await sleep(20, signal);
}
