// The conditions on which Chrome itself blocks a request of an agent's tab, as declarativeNetRequest takes them.

export interface TabRules {
  tab: number;
  /** All of its writes are blocked, wherever they go. */
  isBlocked: boolean;
  /** No write may go to these sites, or come from their documents. */
  restricted: string[];
  /** No request at all may go to these sites. */
  forbidden: string[];
  /** The hosts whose documents may write. Chrome tells who made a request by host alone, with its subdomains. */
  freeHosts: string[];
  /** Its page may open a window now, whose first requests can be quicker than the news of its id. */
  expectsWindow: boolean;
  /** The hosts from which a page in a new window is taken to be this tab's doing. */
  openerHosts: string[];
  /** The hosts whose service workers and shared workers are blocked. These belong to no tab. */
  workerHosts: string[];
}

export interface Condition {
  resourceTypes: string[];
  excludedRequestMethods?: string[];
  urlFilter?: string;
  tabIds?: number[];
  excludedTabIds?: number[];
  initiatorDomains?: string[];
  excludedInitiatorDomains?: string[];
}

export const NO_TAB = -1;

export const hostOf = (origin: string) => new URL(origin).hostname;

/** `otherTabs` are the open tabs that no rule is for. `types` are all the resource types that Chrome knows. */
export function blockConditions(tabs: TabRules[], otherTabs: number[], types: string[]): Condition[] {
  const withinPage = types.filter((type) => type !== 'main_frame');
  const newWindows = {excludedTabIds: [NO_TAB, ...otherTabs, ...tabs.map(({tab}) => tab)]};
  const writes = (resourceTypes: string[]) => ({resourceTypes, excludedRequestMethods: ['get', 'head', 'options']});
  const conditions: Condition[] = [];

  const blockWrites = (where: Partial<Condition>, resourceTypes = types) => {
    conditions.push({...where, ...writes(resourceTypes)}, {...where, resourceTypes: ['websocket', 'webtransport']});
  };
  const blockSite = (origin: string, isForbidden: boolean, where: Partial<Condition>, resourceTypes: string[]) => {
    const what = isForbidden ? {resourceTypes} : writes(resourceTypes);
    conditions.push({...where, ...what, urlFilter: `|${origin}/`});
    if (resourceTypes.includes('websocket'))
      conditions.push({...where, resourceTypes: ['websocket'], urlFilter: `|${origin.replace('http', 'ws')}/`});
  };

  for (const {tab, isBlocked, restricted, freeHosts, expectsWindow, openerHosts, workerHosts} of tabs) {
    if (isBlocked) blockWrites({tabIds: [tab]});
    // This holds for a page that the tab has only just reached or left, and for another site's frame.
    else if (restricted.length) {
      const initiatorDomains = [...new Set(restricted.map(hostOf))];
      blockWrites({tabIds: [tab], initiatorDomains, excludedInitiatorDomains: freeHosts});
    }
    if (workerHosts.length) {
      blockWrites({tabIds: [NO_TAB], initiatorDomains: workerHosts});
      blockWrites({...newWindows, initiatorDomains: workerHosts}, withinPage);
    }
    if (isBlocked && expectsWindow) blockWrites(newWindows, withinPage);
    if (isBlocked && openerHosts.length)
      conditions.push({...newWindows, ...writes(['main_frame']), initiatorDomains: openerHosts});
  }

  // There may be hundreds of sites, and Chrome takes 5,000 rules, so the tabs share each site's.
  for (const list of ['restricted', 'forbidden'] as const) {
    for (const origin of new Set(tabs.flatMap((each) => each[list]))) {
      const concerned = tabs.filter((each) => each[list].includes(origin));
      const isForbidden = list === 'forbidden';
      blockSite(origin, isForbidden, {tabIds: concerned.map(({tab}) => tab)}, types);
      const opening = concerned.filter(({expectsWindow}) => expectsWindow);
      const initiatorDomains = [...new Set(opening.flatMap(({openerHosts}) => openerHosts))];
      if (opening.length) blockSite(origin, isForbidden, newWindows, withinPage);
      if (initiatorDomains.length) blockSite(origin, isForbidden, {...newWindows, initiatorDomains}, ['main_frame']);
    }
  }
  return conditions;
}
