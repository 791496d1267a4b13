// A tab that the user handed over may hold work of theirs, which closing or leaving its page would lose.
import browser from 'webextension-polyfill';
import {accessOf, isNarrower} from '../../../shared/consent/policy';
import {Failure} from '../../../shared/request/failure';
import type {Call} from '../request/call';
import {abortable, ignore} from '../request/deadline';
import {approve} from './approval';
import type {Proposal} from './authorize';
import {isolated, policy} from './grants';

/** By tab: whether it still shows the page that was handed over. */
const handedOver = new Map<number, boolean>();

const restored = browser.storage.session.get('handedOver').then((stored) => {
  for (const [tab, isSamePage] of (stored.handedOver ?? []) as [number, boolean][]) handedOver.set(tab, isSamePage);
});

const save = () => browser.storage.session.set({handedOver: [...handedOver]});

export async function noteHandedOver(tabId: number) {
  handedOver.set(tabId, true);
  await save();
}

export function followUsersPages() {
  const hearCommit = async (tabId: number) => {
    await restored;
    if (!handedOver.get(tabId)) return;
    handedOver.set(tabId, false);
    await save();
  };
  const hearClose = async (tabId: number) => {
    await restored;
    if (handedOver.delete(tabId)) await save();
  };
  chrome.webNavigation.onCommitted.addListener(({tabId, frameId}) => frameId === 0 && void hearCommit(tabId));
  chrome.tabs.onRemoved.addListener((tabId) => void hearClose(tabId));
}

/** Runs in the page. Frameworks keep a field's default in step with its value, so any longer text counts. */
function holdsTypedText(): boolean {
  const isEdited = (element: Element) => {
    if (element instanceof HTMLInputElement)
      return (
        !/^(hidden|search|checkbox|radio|range|color)$/.test(element.type) && element.value !== element.defaultValue
      );
    return !!(element instanceof HTMLTextAreaElement ? element.value : element.textContent).trim();
  };
  const fields = document.querySelectorAll('input, textarea, [contenteditable]:not([contenteditable=false])');
  return [...fields].some((field) => field.checkVisibility() && isEdited(field));
}

async function siteAndAccess({tab, agent}: Call) {
  const origin = URL.parse((await chrome.tabs.get(tab.id)).url ?? '')?.origin ?? '';
  return {origin, access: accessOf(policy, agent.name, origin)};
}

async function askToLeave(call: Call, proposal: Proposal) {
  const request = {agent: call.agent.name, origin: proposal.origin, level: 'external'} as const;
  const isSettled = () => accessOf(policy, request.agent, request.origin) === 'act';
  await approve(call, proposal, request, {leavesUsersPage: true, isSettled});
}

export async function authorizeClosing(call: Call) {
  await restored;
  if (isolated || !handedOver.has(call.tab.id)) return;
  const {origin, access} = await siteAndAccess(call);
  if (!access || isNarrower(access, 'draft')) {
    throw new Failure(
      'PERM_DENIED',
      `the user handed this tab over, and the access to ${origin} does not allow closing it`,
      {
        hint: 'Leave it open.',
        evidence: {access},
      },
    );
  }
  if (access !== 'act') await askToLeave(call, {level: 'external', origin});
}

/** For a call that loads another page, or the same one afresh. */
export async function authorizeLeaving(call: Call, {url}: Proposal) {
  await restored;
  if (!call.ownTab || !handedOver.get(call.tab.id)) return;
  const {origin, access} = await siteAndAccess(call);
  if (access === 'act') return;
  const looking = chrome.scripting.executeScript({target: {tabId: call.tab.id, allFrames: true}, func: holdsTypedText});
  const frames = await abortable(looking.catch(ignore), call.signal);
  if (frames?.some(({result}) => result)) await askToLeave(call, {level: 'none', origin, url});
}
