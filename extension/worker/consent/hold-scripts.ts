// Tells a tab's documents what to hold back, and puts in the scripts that do so.
import {holdEvent, type HoldMode} from '../../../shared/consent/holding';
import relayFile from '../../page/consent/relay.ts?file';
import holdFile from '../../page/hooks/hold-alone.ts?file';
import {tabWithId} from '../request/agents';
import {ignore} from '../request/deadline';
import {guards, holdMode, isBlocked, sitesUnder, type Guard} from './guards';

interface Preload {
  source: string;
  identifier?: Promise<string | undefined>;
}

/** A frozen frame never answers. Past this the call goes on, with the blocking rule alone. */
const PATIENCE_MS = 2000;
const toldModes = new Map<number, HoldMode>();
const telling = new Map<number, Promise<unknown>>();
/** By the debugger's attachment, with which a preloaded script ends. */
const preloads = new WeakMap<Promise<void>, Preload>();

export const whenPagesAreTold = (tabId: number) => telling.get(tabId) ?? Promise.resolve();

export function forgetMode(tabId: number) {
  toldModes.delete(tabId);
  telling.delete(tabId);
}

function track(tabId: number, work: Promise<unknown>) {
  const timeUp = new Promise((done) => setTimeout(done, PATIENCE_MS));
  telling.set(tabId, Promise.all([whenPagesAreTold(tabId), Promise.race([work.catch(ignore), timeUp])]).then(ignore));
}

async function inject(tabId: number, frameId?: number) {
  const target = frameId === undefined ? {tabId, allFrames: true} : {tabId, frameIds: [frameId]};
  const where = {target, injectImmediately: true};
  if (holdMode(tabId) !== 'off') {
    await Promise.all([
      chrome.scripting.executeScript({...where, files: [holdFile], world: 'MAIN'}),
      chrome.scripting.executeScript({...where, files: [relayFile]}),
    ]);
  }
  const func = (type: string, detail: HoldMode) => performance.dispatchEvent(new CustomEvent(type, {detail}));
  await chrome.scripting.executeScript({...where, func, args: [holdEvent('mode'), holdMode(tabId)]});
}

/** Tells the documents that the tab has now, if their mode has changed. */
export function tellMode(tabId: number) {
  const mode = holdMode(tabId);
  if (mode === (toldModes.get(tabId) ?? 'off')) return;
  if (mode === 'off') toldModes.delete(tabId);
  else toldModes.set(tabId, mode);
  track(tabId, inject(tabId));
}

/** A new document may have begun to hold its writes, and waits to hear whether it must. */
export function tellNewPage(guard: Guard, frameId: number) {
  const mayBeHolding = holdMode(guard.tab) !== 'off' || !!guard.leftHosts || !!preloadFor(guard);
  if (mayBeHolding) track(guard.tab, inject(guard.tab, frameId));
}

function preloadFor(guard: Guard): string {
  const hold = `performance.dispatchEvent(new CustomEvent(${JSON.stringify(holdEvent('mode'))}, {detail: 'writes'}))`;
  if (isBlocked(guard.tab)) return hold;
  const {restricted} = sitesUnder(guard);
  const topOrigin = '[location.origin, ...location.ancestorOrigins].at(-1)';
  return restricted.length ? `if (${JSON.stringify(restricted)}.includes(${topOrigin})) ${hold}` : '';
}

/** Makes the tab's next documents hold their writes from their first script on, before the worker has heard of them. */
export function prepareNextPages(guard: Guard) {
  const session = tabWithId(guard.tab)?.session;
  if (!session?.isAttached) return;
  const attachment = session.attach();
  const source = guards.has(guard.tab) ? preloadFor(guard) : '';
  const earlier = preloads.get(attachment) ?? {source: ''};
  if (source === earlier.source) return;
  const replace = async () => {
    const added = source ? await session.send('Page.addScriptToEvaluateOnNewDocument', {source}) : undefined;
    const identifier = await earlier.identifier;
    if (identifier) await session.send('Page.removeScriptToEvaluateOnNewDocument', {identifier});
    return added?.identifier;
  };
  const identifier = replace().catch(ignore);
  preloads.set(attachment, {source, identifier});
  track(guard.tab, identifier);
}
