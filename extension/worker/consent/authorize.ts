// Whether an agent may do something. Every command passes through here before it reads or sends.
import type {Level} from '../../../shared/commands/define';
import {Failure} from '../../../shared/request/failure';
import {accessOf, isSite, rule, type Power, type AccessRequest} from '../../../shared/consent/policy';
import type {Agent} from '../request/agents';
import type {Call} from '../request/call';
import {approve, questionAbout} from './approval';
import {isLinkedTo, knowAddress, noteRead, sitesCarried} from './carry';
import {blockWrites, expectWindows, isSealed} from './write-block';
import {grantsRestored, isolated, policy, refuseUnreadablePolicy} from './grants';
import {ask, denial} from './queue';
import {canRead} from './reading';
import {abortable} from '../request/deadline';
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

/** Puts the block in place if the site has draft access. It must be there before the site's page loads. */
export async function blockIfDraft({agent, ownTab, signal}: Call, origin: string) {
  if (ownTab && !isolated && accessOf(policy, agent.name, origin) === 'draft')
    await abortable(blockWrites(ownTab, origin), signal);
}

function refusalOf({agent, origin, level}: AccessRequest): Failure {
  const access = accessOf(policy, agent, origin);
  if (!isSite(origin))
    return new Failure('PERM_DENIED', 'agents may use only http and https pages', {hint: 'Open one with open.'});
  const allowed = access === 'never' ? 'no access' : `${access} access`;
  const wanted = access === 'never' ? '' : `, which does not allow a call of level ${level}`;
  return new Failure('PERM_DENIED', `the user gave ${allowed} to ${origin}${wanted}`, {evidence: {access, level}});
}

async function composedAddress(call: Call, {url, element}: Proposal): Promise<string | undefined> {
  if (!url || element) return undefined;
  const isReadable = call.ownTab && canRead(call.agent, call.originOf(call.tab.main));
  const mayCarry = sitesCarried(call.agent.name, url).length > 0;
  return mayCarry && !(isReadable && (await isLinkedTo(call, url))) ? url : undefined;
}

/** One question covers a first visit: the address is shown with it, and is not asked about again. */
async function chooseAccess(call: Call, proposal: Proposal, carriesFrom?: string[]) {
  const {name} = call.agent;
  const {origin, url} = proposal;
  const answer = await ask(call, {
    key: JSON.stringify(['site', name, origin]),
    question: {...questionAbout(call, proposal), kind: 'site', reaches: ['agent', 'always'], carriesFrom},
    isMoot: () => !!accessOf(policy, name, origin),
    onAllow: () => url && knowAddress(name, url),
  });
  if (answer && !answer.allow) throw denial(answer, `the user denied access to ${origin}`);
}

export async function authorize(call: Call, proposal: Proposal): Promise<void> {
  // Declining a dialog neither reads nor sends, and is the only way out of a tab that one has frozen.
  if (isolated || (call.command === 'dialog' && proposal.level === 'none' && !call.sent)) return;
  refuseUnreadablePolicy();
  const {level, origin, url, element, destination} = proposal;
  const agent = call.agent.name;
  // Input to a frame as a whole would reach a document that has not been judged.
  if (level !== 'none' && [element, destination].some((each) => each?.role === 'frame'))
    throw new Failure('NOT_ACTIONABLE', 'the target is a frame', {hint: 'Aim at an element inside it.'});

  const composed = await composedAddress(call, proposal);
  const carriedSites = () => (composed ? sitesCarried(agent, composed) : []);
  const requestNow = (): AccessRequest => ({
    agent,
    origin,
    level,
    isSealed: !!call.ownTab && isSealed(call.ownTab),
    power: level === 'process' ? (POWERS[call.command] ?? 'clipboard') : carriedSites().length ? 'address' : undefined,
  });

  // The user may change the site's access while they are asked, so it is judged again after each answer.
  for (let isApproved = false; ;) {
    await blockIfDraft(call, origin);
    const request = requestNow();
    const ruling = rule(policy, request);
    if (ruling === 'deny') throw refusalOf(request);
    if (ruling === 'allow' || (ruling === 'ask' && isApproved)) break;
    const carriesFrom = request.power === 'address' ? carriedSites().slice(-5) : undefined;
    if (ruling === 'choose') await chooseAccess(call, proposal, carriesFrom);
    else {
      const predatesBlock = level === 'external' && accessOf(policy, agent, origin) === 'draft';
      const isSettled = () => rule(policy, requestNow()) !== 'ask';
      isApproved = await approve(call, proposal, request, {carriesFrom, predatesBlock, isSettled});
    }
  }
  if (level !== 'none' && call.ownTab) await abortable(expectWindows(call.ownTab), call.signal);
  noteRead(agent, origin);
  if (url) knowAddress(agent, url);
}

export const guardNewTab = blockIfDraft;
