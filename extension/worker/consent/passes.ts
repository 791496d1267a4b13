// Opens the blocking rule for one request, and closes it again as soon as that request has started.
import {NO_TAB} from '../../../shared/consent/block-rules';
import type {Write} from '../../../shared/consent/holding';
import {ignore} from '../request/deadline';
import {otherTabs} from './write-block';

type Rule = chrome.declarativeNetRequest.Rule;
type Request = Pick<Write, 'method' | 'url' | 'opensWindow'>;

interface Pass extends Request {
  tab: number;
  ruleIds: number[];
}

/** Above the ids of the blocking rules. */
let lastRuleId = 1_000_000;
const passes = new Set<Pass>();

const withoutFragment = (url: string) => url.replace(/#.*/s, '');

function close(pass: Pass) {
  if (!passes.delete(pass)) return;
  chrome.declarativeNetRequest.updateSessionRules({removeRuleIds: pass.ruleIds}).catch(ignore);
}

export function closePasses() {
  passes.forEach(close);
}

/** Hears of each request that has got past the rules. */
export function usePass({tabId, method, url}: {tabId: number; method: string; url: string}) {
  const isFor = (pass: Pass) =>
    pass.method === method &&
    withoutFragment(pass.url) === withoutFragment(url) &&
    (!!pass.opensWindow || tabId === pass.tab || tabId === NO_TAB);
  const used = passes.values().find(isFor);
  if (used) close(used);
}

/** Resolves once the request can go out. A pass that is not used is closed by `expired`. */
export async function openPass(tab: number, {method, url, opensWindow}: Request, expired: AbortSignal) {
  if (method === 'GET') return;
  const {RequestMethod, ResourceType} = chrome.declarativeNetRequest;
  const requestMethod = Object.values(RequestMethod).find((each) => (each as string) === method.toLowerCase());
  // A service worker may send the page's request on, and a new window has no id yet.
  const where = opensWindow ? {excludedTabIds: otherTabs()} : {tabIds: [tab, NO_TAB]};
  const addRules = [...new Set([url, withoutFragment(url)])].map((address): Rule => ({
    id: ++lastRuleId,
    priority: 2,
    action: {type: 'allow'},
    condition: {
      ...where,
      urlFilter: `|${address}|`,
      isUrlFilterCaseSensitive: true,
      requestMethods: [requestMethod ?? RequestMethod.OTHER],
      resourceTypes: Object.values(ResourceType),
    },
  }));
  expired.throwIfAborted();
  const pass = {tab, method, url, opensWindow, ruleIds: addRules.map(({id}) => id)};
  passes.add(pass);
  expired.addEventListener('abort', () => close(pass));
  await chrome.declarativeNetRequest.updateSessionRules({addRules});
}
