import {parseAddress} from '../../../shared/request/address';
import {Failure, messageOf} from '../../../shared/request/failure';
import {clip, quote} from '../../../shared/text';
import type {Action} from '../action/action';
import {defineAction} from '../action/pipeline';
import type {Call} from '../request/call';
import {guardNewTab, isIsolated} from '../consent/authorize';
import {canRead} from '../consent/reading';
import {abortable, ignore, sleep} from '../request/deadline';
import {documentRequest} from '../tab/document-requests';
import type {Method, Params} from '../tab/protocol';
import {WarningPage} from '../tab/refusals';
import {requireSiteAccess} from '../tab/site-access';

function webAddress(written: string): URL {
  const url = parseAddress(written);
  if (!url) {
    throw new Failure('PROTOCOL', `open: ${quote(clip(written, 80))} is not an address`, {
      hint: 'Give a whole one, such as https://example.com/path.',
    });
  }
  if (/^https?:$/.test(url.protocol) || url.href === 'about:blank') return url;
  throw new Failure('PERM_DENIED', `agents may not open ${url.protocol} addresses`, {
    hint: 'Only http and https pages can be opened.',
  });
}

const withoutFragment = (url: string) => url.replace(/#.*/s, '');

const history = ({tab, signal}: Call) => tab.session.send('Page.getNavigationHistory', undefined, {signal});

/** On a Mac, Chrome often runs with no window. */
async function newBlankTab(): Promise<number> {
  const [url, inFront] = ['about:blank', await isIsolated()];
  const tab = await chrome.tabs.create({url, active: inFront}).catch(async (error: unknown) => {
    if (!messageOf(error).includes('No current window')) throw error;
    return (await chrome.windows.create({url, focused: inFront}))?.tabs?.[0];
  });
  return tab?.id ?? 0;
}

/** The old page gets a baseline only when it may stay, as it does on a step within one document. */
async function leave<Name extends Method>(
  action: Action,
  method: Name,
  params: Params<Name>,
  to: string,
  mayStay: boolean,
) {
  const {tab, signal, agent} = action.call;
  const origin = action.call.originOf(tab.main);
  const isReadable =
    origin.startsWith('http') && !tab.main.failed && !tab.main.stuck && tab.state === 'open' && canRead(agent, origin);
  const watch = await action.begin(undefined, {page: mayStay && isReadable, patient: true});
  action.call.markSent();
  tab.frames.expectNavigation(tab.main.id, to);
  const before = tab.main;
  // A crashed tab takes the same commands. The answer comes only with the new page, which the watch waits for.
  const answered = tab.session.send(method, params, {signal}).then(() => true);
  const hasStarted = () => tab.main !== before || !!tab.dialog || tab.state === 'closed' || undefined;
  await tab.race(Promise.race([answered, tab.until(ignore, 100, signal)]), signal, hasStarted);
  if (tab.state === 'crashed') await tab.until(hasStarted, action.call.deadline.spareMs, signal);
  if (!watch.frames.length) watch.blindSpots.push('the page, which stayed');
}

/** The address of the warning that a call left for a blank page. */
const steppedOff = new WeakMap<Call, string>();

/** Takes the tab to a blank page without the debugger, which Chrome refuses on a warning. */
async function stepOff(call: Call) {
  const {tab, signal} = call;
  steppedOff.set(call, (await chrome.tabs.get(tab.id)).url ?? '');
  await chrome.tabs.update(tab.id, {url: 'about:blank'});
  const isBlank = ({url, status}: chrome.tabs.Tab) => url === 'about:blank' && status === 'complete';
  while (!isBlank(await chrome.tabs.get(tab.id))) await sleep(10, signal);
  await call.attach();
}

async function holdTab(call: Call): Promise<undefined> {
  try {
    await call.attach();
    // A debugger that was there before the warning stays attached, and only its commands are refused.
    if (call.tab.main.failed) await history(call);
  } catch (error) {
    // Stepping off would drop the pages that lie ahead.
    if (!(error instanceof WarningPage) || call.command === 'forward') throw error;
    await stepOff(call);
  }
  const obstacle = call.tab.state === 'crashed' ? undefined : call.tab.obstacle();
  if (obstacle) throw obstacle;
  return undefined;
}

export async function goTo(action: Action, url: string) {
  const mayStay = url.includes('#') && withoutFragment(url) === withoutFragment(action.call.tab.main.url);
  await leave(action, 'Page.navigate', {url}, url, mayStay);
}

export const open = defineAction<'open', undefined>({
  async subject(call) {
    await requireSiteAccess(webAddress(call.args.url).origin);
    if (call.ownTab || (call.args.tab !== undefined && !call.args.new_tab)) await holdTab(call);
    return undefined;
  },
  level(_, {args}) {
    const {href, origin} = webAddress(args.url);
    return {level: 'none', url: href, origin: href === 'about:blank' ? href : origin};
  },
  async perform({action, args, call}) {
    if (!call.ownTab) {
      await abortable(call.recorded, call.signal);
      // It starts blank so that the debugger is there before the page's first script.
      const id = await newBlankTab();
      call.ownTab = call.agent.adopt(id);
      await guardNewTab(call, webAddress(args.url).origin);
      action.contribute({report: {tab: {id, url: webAddress(args.url).href}}});
    }
    call.agent.use(call.tab);
    await call.attach();
    await goTo(action, webAddress(args.url).href);
  },
});

async function historyEntry(call: Call, step: number) {
  const {currentIndex, entries} = await history(call);
  const ahead = step > 0 ? entries.slice(currentIndex + 1) : entries.slice(0, currentIndex).reverse();
  const entry = ahead.find(({url}) => url !== 'about:blank' && url !== steppedOff.get(call));
  if (entry?.url.startsWith('http')) return entry;
  throw new Failure('NOT_ACTIONABLE', `there is no page to go ${step < 0 ? 'back' : 'forward'} to`, {
    hint: 'Use open.',
  });
}

const stepThroughHistory = <Name extends 'back' | 'forward'>(step: number) =>
  defineAction<Name, undefined>({
    subject: holdTab,
    level: async (_, call) => ({level: 'none', origin: new URL((await historyEntry(call, step)).url).origin}),
    async perform({action, call}) {
      const {id, url} = await historyEntry(call, step);
      await leave(
        action,
        'Page.navigateToHistoryEntry',
        {entryId: id},
        url,
        url.startsWith(call.originOf(call.tab.main)),
      );
    },
  });

export const back = stepThroughHistory<'back'>(-1);
export const forward = stepThroughHistory<'forward'>(1);

export const reload = defineAction<'reload', undefined>({
  subject: holdTab,
  level: (_, call) => ({level: 'none', origin: URL.parse(steppedOff.get(call) ?? '')?.origin}),
  async perform({action, call}) {
    const {url} = call.tab.main;
    const left = steppedOff.get(call);
    if (left) await leave(action, 'Page.navigate', {url: left}, left, false);
    // Reloading the answer to a form would send the form again. Unless that is ruled out, the address is opened afresh.
    else if (documentRequest(call.tab)?.method === 'GET') await leave(action, 'Page.reload', {}, url, false);
    else await leave(action, 'Page.navigate', {url: withoutFragment(url)}, url, false);
  },
});
