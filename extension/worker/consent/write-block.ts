// Chrome itself refuses the requests that a tab's access forbids.
// It releases paused requests when the debugger detaches, so Fetch cannot hold a write safely. These rules fail closed.
import browser from 'webextension-polyfill';
import {blockConditions, hostOf} from '../../../shared/consent/block-rules';
import type {Level} from '../../../shared/commands/define';
import {blocksWrites, isSite} from '../../../shared/consent/policy';
import {agentsRestored, ownerOf} from '../request/agents';
import type {Call} from '../request/call';
import {abortable, ignore} from '../request/deadline';
import {announceChange} from './changes';
import {grantsRestored} from './grants';
import {accessIn, followAccess, guards, isBlocked, rulesFor, type Guard} from './guards';
import {prepareNextPages, tellMode, whenPagesAreTold} from './hold-scripts';
import {dropMootQuestions} from './queue';

export {isBlocked};

type Condition = chrome.declarativeNetRequest.RuleCondition;

/** A page may open a window for five seconds after a click or a key. */
const OPENING_MS = 7000;
const openingTimers = new WeakMap<Guard, ReturnType<typeof setTimeout>>();
let openTabs: chrome.tabs.Tab[] | undefined;
let written = {ruleIds: [] as number[], inputs: ''};
let published = {guards: '', blocks: ''};
let enforced: Promise<unknown> = Promise.resolve();

/** The open tabs that no agent has used. */
export const otherTabs = () => (openTabs ?? []).flatMap(({id}) => (id === undefined || guards.has(id) ? [] : id));

async function writeRules() {
  const usersTabs = (openTabs ?? []).filter(({id = 0}) => !guards.has(id) && !ownerOf(id));
  const usersHosts = new Set(usersTabs.map(({url = ''}) => URL.parse(url)?.hostname ?? ''));
  const tabs = [...guards.values()].map((guard) => rulesFor(guard, usersHosts));
  const inputs = JSON.stringify([tabs, otherTabs()]);
  if (inputs === written.inputs) return;
  const conditions = blockConditions(tabs, otherTabs(), Object.values(chrome.declarativeNetRequest.ResourceType));
  const addRules = conditions.map((condition, index) => ({
    id: index + 1,
    action: {type: 'block' as const},
    condition: condition as Condition,
  }));
  if (addRules.length || written.ruleIds.length)
    await chrome.declarativeNetRequest.updateSessionRules({removeRuleIds: written.ruleIds, addRules});
  written = {inputs, ruleIds: addRules.map(({id}) => id)};
}

/** Saves the guards for the next worker, and tells the popup if a tab's block has come or gone. */
function publishChanges() {
  const lasting = [...guards.values()].map(({isActing, expectsWindow, leftHosts, ...rest}) => rest);
  const before = published;
  published = {guards: JSON.stringify(lasting), blocks: [...guards.keys()].map((id) => [id, isBlocked(id)]).join()};
  if (published.guards !== before.guards) void browser.storage.session.set({guards: lasting});
  if (published.blocks === before.blocks) return;
  dropMootQuestions();
  announceChange();
}

async function applyGuards(tabsChanged: boolean) {
  const known = [...guards.values()];
  known.forEach(followAccess);
  // A block outlasts its agent. The other rules are for an agent's tabs only.
  for (const {tab} of known) if (!ownerOf(tab) && !isBlocked(tab)) guards.delete(tab);
  if (!guards.size) openTabs = undefined;
  else if (tabsChanged || !openTabs) openTabs = await chrome.tabs.query({});
  await writeRules();
  for (const guard of known) {
    guard.since ??= Date.now();
    tellMode(guard.tab);
    prepareNextPages(guard);
  }

  publishChanges();
}

/** Brings Chrome's rules in line with the guards, and fails if Chrome refuses them. It costs little if they are. */
export function enforce({tabsChanged = false} = {}): Promise<unknown> {
  const apply = () => applyGuards(tabsChanged);
  return (enforced = enforced.then(apply, apply));
}

export const enforceSoon = (options?: {tabsChanged: boolean}) => void enforce(options).catch(ignore);

function noteInput(guard: Guard, {signal}: Call, site: string, level: Level) {
  const access = accessIn(guard, site);
  guard.frameSite = blocksWrites(access) ? site : undefined;
  guard.holdsForms = access === 'ask' && level === 'local_state';
  guard.isActing = guard.expectsWindow = true;
  clearTimeout(openingTimers.get(guard));
  const afterOpening = () => {
    guard.expectsWindow = false;
    enforceSoon();
  };
  const afterCall = () => {
    guard.isActing = false;
    clearTimeout(openingTimers.get(guard));
    openingTimers.set(guard, setTimeout(afterOpening, OPENING_MS));
    enforceSoon();
  };
  signal.addEventListener('abort', afterCall);
}

function newGuard({tab, agent, originOf}: Call): Guard {
  const frameHosts = [...tab.frames.byId.values()].map(originOf).filter(isSite).map(hostOf);
  return {tab: tab.id, agent: agent.name, site: originOf(tab.main), frameHosts};
}

/** Puts the call's tab under the rules, before the call reads `site`, opens it or sends input to it. */
export async function guardTab(call: Call, site: string, level: Level) {
  const {ownTab: tab, agent, signal} = call;
  if (!tab) return;
  signal.throwIfAborted();
  const guard = guards.get(tab.id) ?? newGuard(call);
  guards.set(tab.id, Object.assign(guard, {agent: agent.name, isLifted: false}));
  // A blank tab has no page to protect from the block, which can so be there before the site is.
  if (!isSite(guard.site) && tab.main.url === 'about:blank') guard.site = site;
  if (level !== 'none') noteInput(guard, call, site, level);
  await abortable(enforce(), signal);
  if (level !== 'none' || call.command === 'open') await abortable(whenPagesAreTold(tab.id), signal);
}

/** Lets the tab write until an agent next uses it. */
export async function liftBlock(tabId: number) {
  const guard = guards.get(tabId);
  if (!guard) return;
  guard.isLifted = true;
  await enforce();
}

async function restore() {
  const [stored, rules] = await Promise.all([
    browser.storage.session.get('guards'),
    chrome.declarativeNetRequest.getSessionRules(),
    grantsRestored,
    agentsRestored,
  ]);
  for (const guard of (stored.guards ?? []) as Guard[]) guards.set(guard.tab, guard);
  // These include any pass that was open when the last worker stopped.
  written.ruleIds = rules.map(({id}) => id);
  await enforce().catch(ignore);
}

export const blocksRestored = restore();
