// The user's site access. It lives in the extension's storage, and only the popup's orders change it.
import browser from 'webextension-polyfill';
import {Failure} from '../../../shared/request/failure';
import {NO_POLICY, POLICY_VERSION, type Policy} from '../../../shared/consent/policy';
import {ignore} from '../request/deadline';
import {announceChange} from './changes';
import {dropMootQuestions} from './queue';

export let policy = NO_POLICY;
/** Set only through the debugging pipe of a browser that `--isolated` started. */
export let isolated = false;
/** Why the stored access cannot be used, if it cannot. */
export let policyProblem: string | undefined;

async function restore() {
  browser.storage.session.onChanged.addListener((changes) => {
    if ('isolated' in changes) isolated = changes.isolated.newValue === true;
  });
  // The observer runs as a content script, in processes that web pages share. Older Chromes cannot lock this area.
  void chrome.storage.local.setAccessLevel({accessLevel: 'TRUSTED_CONTEXTS'}).catch(ignore);
  const [local, session] = await Promise.all([
    browser.storage.local.get('siteAccess'),
    browser.storage.session.get('isolated'),
  ]);
  isolated ||= session.isolated === true;
  const stored = (local.siteAccess ?? NO_POLICY) as Policy;
  if (stored.version === POLICY_VERSION) policy = stored;
  else policyProblem = `site access was saved in format ${stored.version}, and this extension reads ${POLICY_VERSION}`;
}

export const grantsRestored = restore();

export function refuseUnreadablePolicy() {
  if (policyProblem) throw new Failure('PERM_DENIED', policyProblem, {hint: 'The user must update the extension.'});
}

export async function setPolicy(changed: Policy) {
  refuseUnreadablePolicy();
  policy = changed;
  dropMootQuestions();
  announceChange();
  await browser.storage.local.set({siteAccess: changed});
}
