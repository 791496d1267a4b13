// Chrome lets the user limit the sites that an extension may use. On any other, a script that is put in never answers.
import {Failure} from '../../../shared/request/failure';

export const SITE_ACCESS_FIX =
  'Open chrome://extensions, choose Details under tabwitness, and set Site access to "On all sites".';

const allows = (...origins: string[]) => chrome.permissions.contains({origins});
let allowsEverySite: Promise<boolean> | undefined;

export const hasEverySite = () => (allowsEverySite ??= allows('http://*/*', 'https://*/*'));

export function followSiteAccess() {
  const forget = () => (allowsEverySite = undefined);
  chrome.permissions.onAdded.addListener(forget);
  chrome.permissions.onRemoved.addListener(forget);
}

export async function requireSiteAccess(origin: string) {
  if (!origin.startsWith('http') || (await hasEverySite()) || (await allows(`${origin}/*`))) return;
  throw new Failure('PERM_DENIED', `Chrome's "Site access" setting keeps the extension out of ${origin}`, {
    hint: `Tell the user: ${SITE_ACCESS_FIX}`,
  });
}
