// Whether an agent may do something. Every command passes through here before it reads or sends.
import {COMMANDS} from '../../../shared/commands';
import type {Level} from '../../../shared/commands/define';
import {Failure} from '../../../shared/request/failure';
import {accessOf, blocksWrites, rule, type Power, type AccessRequest} from '../../../shared/consent/policy';
import type {Agent} from '../request/agents';
import type {Call} from '../request/call';
import {approve} from './approval';
import {isLinkedTo, knowAddress, noteRead, sitesCarried} from './carry';
import {authorizeDestination, destinationOf, writingLinkOf} from './destination';
import {chooseAccess} from './first-visit';
import {grantsRestored, isolated, policy, refuseUnreadablePolicy} from './grants';
import {guards} from './guards';
import {waitForEarlierWrites} from './held-writes';
import {noteAction} from './last-action';
import {refuseGuardedLink} from './link-guard';
import {noteAllowed} from './narrowing';
import {openPass} from './passes';
import {canRead} from './reading';
import {refusalOf} from './refusal';
import {authorizeLeaving} from './users-pages';
import {guardTab} from './write-block';
import type {Located} from '../view/locate';

export interface Proposal {
  level: Level;
  /** The live origin of the frame that is read or acted in, or of the address to be opened. */
  origin: string;
  /** The address to be opened. With `element`, it is that link's. */
  url?: string;
  element?: Located;
  /** Where a drag ends. */
  destination?: Located;
}

const POWERS: Partial<Record<string, Power>> = {eval: 'eval', network: 'network', upload: 'upload'};

export const isIsolated = () => grantsRestored.then(() => isolated);

export const onlyReads = ({name}: Agent, origin: string) => !isolated && accessOf(policy, name, origin) === 'read';

/** For a tab that the call has just made. The rules must be there before the site's page loads. */
export async function guardNewTab(call: Call, origin: string) {
  if (isolated) return;
  await call.attach();
  noteAction(call);
  await guardTab(call, origin, 'none');
}

async function composedAddress(call: Call, {url, element}: Proposal): Promise<string | undefined> {
  if (!url || element) return undefined;
  const isReadable = call.ownTab && canRead(call.agent, call.originOf(call.tab.main));
  const mayCarry = sitesCarried(call.agent.name, url).length > 0;
  return mayCarry && !(isReadable && (await isLinkedTo(call, url))) ? url : undefined;
}

export async function authorize(call: Call, proposal: Proposal): Promise<void> {
  // Declining a dialog neither reads nor sends, and is the only way out of a tab that one has frozen.
  if (isolated || (call.command === 'dialog' && proposal.level === 'none' && !call.sent)) return;
  refuseUnreadablePolicy();
  const {level, origin, url, element} = proposal;
  const agent = call.agent.name;
  // Input to a frame as a whole would reach a document that has not been judged.
  if (level !== 'none' && [element, proposal.destination].some((each) => each?.role === 'frame'))
    throw new Failure('NOT_ACTIONABLE', 'the target is a frame', {hint: 'Aim at an element inside it.'});
  if (level !== 'none') await waitForEarlierWrites(call, element);
  if (url && element) await refuseGuardedLink(call, element);

  const composed = await composedAddress(call, proposal);
  const carriedSites = () => (composed ? sitesCarried(agent, composed) : []);
  const writingLink = writingLinkOf(call, proposal);
  const requestNow = (): AccessRequest => ({
    agent,
    origin,
    level,
    isSealed: guards.get(call.ownTab?.id ?? 0)?.isSealed,
    writesByGet: !!writingLink,
    power: level === 'process' ? (POWERS[call.command] ?? 'clipboard') : carriedSites().length ? 'address' : undefined,
  });

  const elsewhere =
    level === 'none' || rule(policy, requestNow()) === 'deny' ? undefined : destinationOf(call, element);
  const isFormAllowed = !!elsewhere && (await authorizeDestination(call, proposal, elsewhere));
  // The user may change the site's access while they are asked, so it is judged again after each answer.
  for (let isApproved = isFormAllowed && level === 'external'; ;) {
    const request = requestNow();
    const ruling = rule(policy, request);
    if (ruling === 'deny') throw refusalOf(request);
    if (ruling === 'allow' || (ruling === 'ask' && isApproved)) break;
    const carriesFrom = request.power === 'address' ? carriedSites().slice(-5) : undefined;
    if (ruling === 'choose') await chooseAccess(call, proposal, {carriesFrom});
    else {
      const predatesBlock = level !== 'none' && !request.isSealed && blocksWrites(accessOf(policy, agent, origin));
      const isSettled = () => rule(policy, requestNow()) !== 'ask';
      isApproved = await approve(call, proposal, request, {carriesFrom, predatesBlock, writingLink, isSettled});
    }
  }
  noteAllowed(call, requestNow());
  const {acts, group} = COMMANDS[call.command];
  if (!call.sent && (url || group === 'Go')) await authorizeLeaving(call, proposal);

  if (acts || level !== 'none') noteAction(call, element);
  await guardTab(call, origin, level);
  if (isFormAllowed) await openPass(call.tab.id, {...elsewhere, opensWindow: true}, call.signal);
  noteRead(agent, origin);
  if (url) knowAddress(agent, url);
}
