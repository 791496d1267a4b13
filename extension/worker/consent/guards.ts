// What is known of each tab that an agent has used, and whether its writes are blocked.
import {hostOf, type TabRules} from '../../../shared/consent/block-rules';
import type {HoldMode} from '../../../shared/consent/holding';
import {accessOf, blocksWrites, isSite, sitesOf} from '../../../shared/consent/policy';
import {policy} from './grants';

export interface Guard {
  tab: number;
  agent: string;
  /** The origin of the tab's document. */
  site: string;
  /** The last such site whose writes are blocked. The block goes on into a site whose access is not chosen yet. */
  blockedSite?: string;
  /** The site of the frame that the agent last acted in. */
  frameSite?: string;
  frameHosts: string[];
  /** Since when its requests have been under the rules. */
  since?: number;
  /** Its document loaded after that, and has opened no socket. */
  isSealed?: boolean;
  /** The user has let it write, until the agent comes back to it. */
  isLifted?: boolean;
  /** The agent has typed under ask access, so a form that is submitted now has not been asked about. */
  holdsForms?: boolean;
  /** The hosts of a blocked page that the tab has just left, whose workers are still running. */
  leftHosts?: string[];
  /** An agent's input is on its way to it. */
  isActing?: boolean;
  expectsWindow?: boolean;
  /** The tab whose page opened this one. */
  opener?: number;
}

export const guards = new Map<number, Guard>();

export const accessIn = ({agent}: Guard, site: string) => accessOf(policy, agent, site);

function mayWrite(guard: Guard, site: string): boolean {
  const access = accessIn(guard, site);
  return !!access && !blocksWrites(access);
}

/** The sites for whose sake all of the tab's writes are blocked. */
export function blockingSites(guard: Guard): string[] {
  if (guard.isLifted) return [];
  return [guard.blockedSite ?? [], guard.frameSite ?? []].flat().filter((site) => !mayWrite(guard, site));
}

export function isBlocked(tabId: number): boolean {
  const guard = guards.get(tabId);
  return !!guard && blockingSites(guard).length > 0;
}

export function holdMode(tabId: number): HoldMode {
  if (isBlocked(tabId)) return 'writes';
  const guard = guards.get(tabId);
  return guard?.holdsForms && !guard.isLifted && accessIn(guard, guard.site) !== 'act' ? 'forms' : 'off';
}

/** Call it when the tab's site, or the site's access, may have changed. */
export function followAccess(guard: Guard) {
  if (mayWrite(guard, guard.site)) Object.assign(guard, {blockedSite: undefined, isSealed: false});
  else if (accessIn(guard, guard.site)) guard.blockedSite = guard.site;
}

export function sitesUnder(guard: Guard) {
  const sites = guard.isLifted ? [] : [...sitesOf(policy, guard.agent)];
  return {
    restricted: sites.flatMap(([site, access]) => (blocksWrites(access) && access !== 'never' ? site : [])),
    forbidden: sites.flatMap(([site, access]) => (access === 'never' ? site : [])),
    free: sites.flatMap(([site, access]) => (blocksWrites(access) ? [] : site)),
  };
}

/** The hosts of the documents whose writes are blocked now. */
export const blockedHosts = (guard: Guard) =>
  isBlocked(guard.tab) ? [...new Set([...blockingSites(guard).map(hostOf), ...guard.frameHosts])] : [];

/**
 * Chrome cannot tell whose a worker is, nor which tab is opening a window. So where the user has the same host open,
 * in `usersHosts`, those are blocked only as far as the agent's input could reach them.
 */
export function rulesFor(guard: Guard, usersHosts: Set<string>): TabRules {
  const {tab, site, isActing, leftHosts = []} = guard;
  const {restricted, forbidden, free} = sitesUnder(guard);
  const ownHosts = isSite(site) ? [hostOf(site)] : [];
  const blocked = blockedHosts(guard);
  const operated = blockingSites(guard).flatMap((each) => (accessIn(guard, each) === 'read' ? [] : hostOf(each)));
  const left = guard.isLifted ? [] : leftHosts.filter((host) => !ownHosts.includes(host));
  const hasRules = blocked.length + restricted.length + forbidden.length > 0;
  const openers = hasRules ? [...new Set([...ownHosts, ...blocked])] : [];
  return {
    tab,
    isBlocked: blocked.length > 0,
    restricted,
    forbidden,
    freeHosts: [...new Set([...ownHosts, ...free.map(hostOf)])],
    expectsWindow: hasRules && !!guard.expectsWindow,
    openerHosts: openers.filter((host) => !!isActing || !usersHosts.has(host)),
    workerHosts: [...new Set([...blocked, ...left])].filter((host) => operated.includes(host) || !usersHosts.has(host)),
  };
}
