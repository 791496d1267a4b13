// Keeps the guards true as tabs navigate, open other tabs and close.
import {hostOf} from '../../../shared/consent/block-rules';
import {isSite} from '../../../shared/consent/policy';
import {ownerOf} from '../request/agents';
import {ignore} from '../request/deadline';
import {blockedHosts, guards, isBlocked, type Guard} from './guards';
import {forgetMode, tellNewPage} from './hold-scripts';
import {blocksRestored, enforce, enforceSoon, otherTabs} from './write-block';

/** A service worker outlives its last page by this long. */
const LINGER_MS = 30_000;

type Commit = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

/** Runs the listener once the guards have been read back, and only if there are any. */
function whenRestored<Args extends unknown[]>(listener: (...args: Args) => unknown) {
  const run = async (args: Args) => {
    await blocksRestored;
    if (guards.size) await listener(...args);
  };
  return (...args: Args) => void run(args).catch(ignore);
}

function inherit(from: number, tab: number, opener?: number) {
  const guard = guards.get(from);
  if (guard && (isBlocked(from) || ownerOf(tab)))
    guards.set(tab, {...guard, tab, opener, isActing: false, expectsWindow: false, leftHosts: undefined});
  enforceSoon({tabsChanged: true});
}

/** A closed tab's last requests go out after it has gone. */
function dropLater(tabId: number) {
  setTimeout(() => {
    guards.delete(tabId);
    forgetMode(tabId);
    enforceSoon();
  }, LINGER_MS);
}

function keepWorkersBlocked(guard: Guard) {
  const hosts = blockedHosts(guard);
  if (!hosts.length) return;
  const left = (guard.leftHosts = [...new Set([...(guard.leftHosts ?? []), ...hosts])]);
  setTimeout(() => {
    if (guard.leftHosts === left) guard.leftHosts = undefined;
    enforceSoon();
  }, LINGER_MS);
}

function arrive(guard: Guard, {url, timeStamp, transitionQualifiers}: Commit) {
  if (!isSite(url)) return;
  const {origin} = new URL(url);
  if (origin !== guard.site) keepWorkersBlocked(guard);
  // The user has taken the tab somewhere else.
  if (transitionQualifiers.includes('from_address_bar')) guard.blockedSite = undefined;
  const isSealed = timeStamp > (guard.since ?? Infinity);
  Object.assign(guard, {site: origin, isSealed, frameSite: undefined, frameHosts: [], holdsForms: false});
}

async function hearCommit(commit: Commit) {
  const {tabId, frameId, url} = commit;
  const guard = guards.get(tabId);
  if (!guard) {
    if (frameId === 0) await enforce({tabsChanged: true});
    return;
  }
  if (frameId === 0) arrive(guard, commit);
  else if (isSite(url)) guard.frameHosts = [...new Set([...guard.frameHosts, hostOf(url)])];
  await enforce();
  tellNewPage(guard, frameId);
}

/** A socket that opened while the tab was not blocked cannot be stopped later. */
export function hearSocket({tabId}: {tabId: number}) {
  const guard = guards.get(tabId);
  if (guard) guard.isSealed = false;
  enforceSoon();
}

export function followTabs() {
  const {onCreatedNavigationTarget, onBeforeNavigate, onCommitted} = chrome.webNavigation;
  onCreatedNavigationTarget.addListener(
    whenRestored(({sourceTabId, tabId}) => inherit(sourceTabId, tabId, sourceTabId)),
  );
  onBeforeNavigate.addListener(
    whenRestored(({tabId}) => {
      const isNew = !guards.has(tabId) && !otherTabs().includes(tabId);
      if (isNew) enforceSoon({tabsChanged: true});
    }),
  );
  onCommitted.addListener(whenRestored(hearCommit));
  chrome.tabs.onRemoved.addListener(
    whenRestored((tabId) => (guards.has(tabId) ? dropLater(tabId) : enforce({tabsChanged: true}))),
  );
  chrome.tabs.onRemoved.addListener(forgetMode);
  chrome.tabs.onReplaced.addListener(
    whenRestored((newId, oldId) => {
      inherit(oldId, newId);
      dropLater(oldId);
    }),
  );
  whenRestored(() => {
    for (const tabId of guards.keys()) chrome.tabs.get(tabId).catch(() => dropLater(tabId));
  })();
}
