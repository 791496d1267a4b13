// Chrome lets the user limit the sites that an extension may use. On any other, a script that is put in never answers.
import {SITE_ACCESS_FIX} from '../../../shared/browser/site-access';
import {Failure} from '../../../shared/request/failure';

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
