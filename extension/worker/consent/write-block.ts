// Draft access: Chrome itself refuses a tab's writing requests.
// It releases paused requests when the debugger detaches, so Fetch cannot hold a write safely. These rules fail closed.
import browser from 'webextension-polyfill';
import {isSite} from '../../../shared/consent/policy';
import {ignore} from '../request/deadline';
import type {Tab} from '../tab/tab';
import {announceChange} from './changes';

export interface Block {
  tab: number;
  /** Of every document that the tab has held. Their workers are blocked too. */
  hosts: string[];
  /** When Chrome began to enforce it. */
  since?: number;
  /** The tab's document loaded after that. */
  isSealed?: boolean;
  /** The blocked tab whose page opened this one. */
  opener?: number;
}

type Condition = chrome.declarativeNetRequest.RuleCondition;

/** A service worker outlives its last page by this long. */
const LINGER_MS = 30_000;
/** A page may open a window for five seconds after a click or a key. */
const OPENING_MS = 7000;
export const blocks = new Map<number, Block>();
/** The tabs that the rules know to be the user's own. */
let freeTabs: number[] = [];
/** Runs while a page may open a window on the agent's account. */
let opening: ReturnType<typeof setTimeout> | undefined;
let enforced: Promise<unknown> = Promise.resolve();

function conditions(): Condition[] {
  if (!blocks.size) return [];
  const initiatorDomains = [...new Set([...blocks.values()].flatMap(({hosts}) => hosts))];
  // A worker has no tab, and a new window sends its form before anyone learns its id. So the rest are named instead.
  const places: Condition[] = [{tabIds: [...blocks.keys()]}, {initiatorDomains, excludedTabIds: freeTabs}];
  // Another site's page in such a window may be as quick. A form from one of the user's tabs must still open its own.
  const unknownTabs: Condition = {excludedTabIds: [...freeTabs, chrome.tabs.TAB_ID_NONE]};
  const resourceTypes = Object.values(chrome.declarativeNetRequest.ResourceType);
  const writes: Condition[] = [
    {resourceTypes, excludedRequestMethods: ['get', 'head', 'options']},
    {resourceTypes: ['websocket', 'webtransport']},
  ];
  const withinPages = writes.map((write) => ({
    ...unknownTabs,
    ...write,
    resourceTypes: write.resourceTypes?.filter((type) => type !== 'main_frame'),
  }));
  return [...places.flatMap((place) => writes.map((write) => ({...place, ...write}))), ...(opening ? withinPages : [])];
}

async function writeRules() {
  const open = await chrome.tabs.query({});
  freeTabs = open.flatMap(({id}) => (id === undefined || blocks.has(id) ? [] : id));
  const covered = [...blocks.values()];
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [1, 2, 3, 4, 5, 6],
    addRules: conditions().map((condition, index) => ({id: index + 1, action: {type: 'block'}, condition})),
  });
  for (const block of covered) block.since ??= Date.now();
  await save();
  announceChange();
}

const save = () => browser.storage.session.set({blocks: [...blocks.values()]});
const enforce = () => (enforced = enforced.then(writeRules, writeRules));

/** Returns whether any was new. */
function addHosts(block: Block, urls: string[]): boolean {
  const {length} = block.hosts;
  block.hosts = [...new Set([...block.hosts, ...urls.filter(isSite).map((url) => new URL(url).hostname)])];
  return block.hosts.length > length;
}

/** Settles once Chrome enforces the block, and fails if it does not. */
export function blockWrites({id, frames}: Tab, origin: string): Promise<unknown> {
  const block = blocks.get(id) ?? {tab: id, hosts: []};
  blocks.set(id, block);
  const origins = [...frames.byId.values()].map((frame) => frames.originOf(frame));
  return addHosts(block, [origin, ...origins]) ? enforce() : enforced.catch(enforce);
}

/** Before input to a blocked tab. For a few seconds a new tab cannot write until it is known to be the user's. */
export async function expectWindows({id}: Tab) {
  if (!blocks.has(id)) return;
  const wasExpected = !!opening;
  clearTimeout(opening);
  opening = setTimeout(() => {
    opening = undefined;
    enforce().catch(ignore);
  }, OPENING_MS);
  await (wasExpected ? enforced : enforce());
}

export const isBlocked = (tabId: number) => blocks.has(tabId);

export const isSealed = ({id}: Tab) => !!blocks.get(id)?.isSealed;

export async function liftBlock(tabId: number) {
  if (blocks.delete(tabId)) await enforce();
}

const liftLater = (tabId: number) => blocks.has(tabId) && setTimeout(() => void liftBlock(tabId), LINGER_MS);

export const blocksRestored = Promise.all([browser.storage.session.get('blocks'), chrome.tabs.query({})]).then(
  ([stored, open]) => {
    for (const block of (stored.blocks ?? []) as Block[]) blocks.set(block.tab, block);
    for (const tabId of blocks.keys()) if (!open.some(({id}) => id === tabId)) liftLater(tabId);
    if (blocks.size) enforce().catch(ignore);
    announceChange();
  },
);

function inherit(from: number, tab: number, opener?: number) {
  const {hosts} = blocks.get(from) ?? {};
  if (!hosts) return;
  blocks.set(tab, {tab, hosts, opener});
  enforce().catch(ignore);
}

export function keepBlocksCurrent() {
  const whenRestored =
    <Args extends unknown[]>(listener: (...args: Args) => unknown) =>
    (...args: Args) =>
      void blocksRestored.then(() => listener(...args)).catch(ignore);
  const {onCreatedNavigationTarget, onBeforeNavigate, onCommitted} = chrome.webNavigation;

  onCreatedNavigationTarget.addListener(
    whenRestored(({sourceTabId, tabId}) => inherit(sourceTabId, tabId, sourceTabId)),
  );
  onBeforeNavigate.addListener(
    whenRestored(({tabId, url}) => {
      const block = blocks.get(tabId);
      const isNews = block ? addHosts(block, [url]) : blocks.size && !freeTabs.includes(tabId);
      return isNews && enforce();
    }),
  );
  onCommitted.addListener(
    whenRestored(async ({tabId, frameId, url, timeStamp}) => {
      const block = blocks.get(tabId);
      if (!block) return;
      if (frameId === 0) block.isSealed = timeStamp > (block.since ?? Infinity);
      await (addHosts(block, [url]) ? enforce() : save());
    }),
  );
  chrome.tabs.onRemoved.addListener(whenRestored((tabId) => liftLater(tabId)));
  chrome.tabs.onReplaced.addListener(
    whenRestored((newId, oldId) => {
      inherit(oldId, newId);
      liftLater(oldId);
    }),
  );
}
