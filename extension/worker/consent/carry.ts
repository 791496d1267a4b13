// An address can carry what an agent read on one site to another. This knows what it has read, and what is harmless.
import browser from 'webextension-polyfill';
import {hasRoomForData, isSite} from '../../../shared/consent/policy';
import type {Call} from '../request/call';
import {ignore} from '../request/deadline';

const KNOWN_ADDRESSES = 500;
const sitesRead = new Map<string, Set<string>>();
const knownAddresses = new Map<string, Set<string>>();

export const carryRestored = browser.storage.session.get('sitesRead').then((stored) => {
  for (const [agent, origins] of (stored.sitesRead ?? []) as [string, string[]][])
    sitesRead.set(agent, new Set(origins));
});

export function noteRead(agent: string, origin: string) {
  const origins = sitesRead.get(agent) ?? new Set();
  if (origins.has(origin) || !isSite(origin)) return;
  sitesRead.set(agent, origins.add(origin));
  void browser.storage.session.set({sitesRead: [...sitesRead].map(([name, each]) => [name, [...each]])});
}

/** An address that has been opened or approved tells the site nothing new. */
export function knowAddress(agent: string, url: string) {
  const urls = knownAddresses.get(agent) ?? new Set();
  knownAddresses.set(agent, urls.add(url));
  if (urls.size > KNOWN_ADDRESSES) urls.delete(urls.values().next().value ?? '');
}

/** The other sites whose text the address could hold. */
export function sitesCarried(agent: string, url: string): string[] {
  const address = new URL(url);
  if (!isSite(address.origin) || !hasRoomForData(address) || knownAddresses.get(agent)?.has(url)) return [];
  return [...(sitesRead.get(agent) ?? [])].filter((origin) => origin !== address.origin);
}

/** An address that the page itself links to was not composed by the agent. Ask only of a page that it may read. */
export async function isLinkedTo({tab, page}: Call, url: string): Promise<boolean> {
  if (tab.obstacle() || tab.main.failed || tab.main.stuck) return false;
  return url === tab.main.url || !!(await page(tab.main).linksTo(url).catch(ignore));
}
