// Where an action would take the tab, which is judged before anything is sent.
import {isCsrfToken} from '../../../shared/consent/holding';
import {accessOf, blocksWrites, isNarrower, isSite, type AccessRequest} from '../../../shared/consent/policy';
import type {Call} from '../request/call';
import type {Located} from '../view/locate';
import {approve} from './approval';
import type {Proposal} from './authorize';
import {chooseAccess} from './first-visit';
import {policy} from './grants';
import {refusalOf} from './refusal';

export interface Destination {
  origin: string;
  method: string;
  url: string;
  writes: boolean;
}

function targetOf({command, args}: Call, {href, submits}: Located) {
  const {keys = '', button} = args as {keys?: string; button?: string};
  const isClick = command === 'click' && button !== 'right';
  const isEnter = command === 'press' && /\b(enter|return)\b/i.test(keys);
  const isSpace = command === 'press' && /\bspace\b/i.test(keys);
  if (submits && (isEnter || (submits.isButton && (isClick || isSpace)))) return submits;
  return href && (isClick || isEnter) ? {method: 'GET', url: href, writes: false} : undefined;
}

const ACTS_AT_ONCE = /^(delete|destroy|remove|trash|unsubscribe|log-?out|sign-?out)(\.\w+)?$/i;

/**
 * The address that the call would open, if that probably changes something although it is a GET. The signs are a token
 * against forged requests and, in a link that is clicked, a verb such as `delete`.
 */
export function writingLinkOf(call: Call, {url, element, origin}: Proposal): string | undefined {
  const isLinkFollowed = !!element?.href && targetOf(call, element)?.url === element.href;
  const address = URL.parse(url ?? (isLinkFollowed ? (element.href ?? '') : ''));
  // A sign-in through another site has a nonce for another purpose.
  if (address?.origin !== origin || address.searchParams.has('client_id')) return undefined;
  const {pathname, searchParams} = address;
  const words = [...pathname.split('/'), ...searchParams.values()];
  const hasVerb = isLinkFollowed && words.some((word) => ACTS_AT_ONCE.test(word));
  return hasVerb || searchParams.keys().some(isCsrfToken) ? address.href : undefined;
}

/** Nothing, unless it is on another site. */
export function destinationOf(call: Call, element?: Located): Destination | undefined {
  const target = element && targetOf(call, element);
  if (!element || !target || !isSite(target.url)) return undefined;
  const {origin} = new URL(target.url);
  return origin === call.originOf(element.frame) ? undefined : {...target, origin};
}

/** A link or a form that leads to another site needs that site's access too. Returns whether the user allowed it. */
export async function authorizeDestination(call: Call, proposal: Proposal, destination: Destination): Promise<boolean> {
  const agent = call.agent.name;
  const {origin, url, writes} = destination;
  // Where writes are blocked, the form is held as it is sent, and is judged then.
  const mustJudgeForm = writes && !blocksWrites(accessOf(policy, agent, proposal.origin));
  const request: AccessRequest = {agent, origin, level: mustJudgeForm ? 'external' : 'none'};
  const there = mustJudgeForm ? {...proposal, origin} : {level: request.level, origin, url};
  for (let isApproved = false; ;) {
    const access = accessOf(policy, agent, origin);
    if (!access) isApproved = await chooseAccess(call, there, {showsForm: mustJudgeForm});
    else if (isNarrower(access, mustJudgeForm ? 'review' : 'read')) throw refusalOf(request);
    else if (!mustJudgeForm || access === 'act' || isApproved) return mustJudgeForm && isApproved;
    else
      isApproved = await approve(call, there, request, {isSettled: () => accessOf(policy, agent, origin) !== access});
  }
}
