// Carries out what the user does in the popup. Nothing else can widen access, answer a question or end a stop.
import {Failure} from '../../../shared/request/failure';
import {
  withAllowance,
  withGrant,
  withoutAllowance,
  withoutGrant,
  type Allowance,
  type Grant,
} from '../../../shared/consent/policy';
import type {Orders} from '../../../shared/consent/orders';
import {describeCall, GRANTED_MINUTES, type Answer, type Question} from '../../../shared/consent/question';
import {lastingName} from '../../../shared/request/agent-names';
import {maskAddresses} from '../../../shared/secrets';
import {quote} from '../../../shared/text';
import {recordDecision} from '../record/activity';
import {ownerOf} from '../request/agents';
import {unlistBlocked} from '../consent/blocked-requests';
import {liftBlock} from '../consent/write-block';
import {policy, setPolicy} from '../consent/grants';
import {handOver, takeBack} from '../consent/ownership';
import {entryWithId, settle} from '../consent/queue';
import {resumeAgents, stopAgents} from '../consent/stop';
import {noteHandedOver} from '../consent/users-pages';

const whom = (agent?: string) => agent ?? 'every agent';

async function grant(given: Grant, changed = policy) {
  const {origin, agent, access, until} = given;
  const saved = setPolicy(withGrant(changed, given));
  const summary = `Gave ${whom(agent)} ${access === 'never' ? 'no' : access} access to ${origin}${until ? ` for ${GRANTED_MINUTES} minutes` : ''}.`;
  recordDecision({decision: 'access_set', summary, agent, origin});
  await saved;
}

function allow(allowance: Allowance) {
  const {origin, agent, power, request} = allowance;
  const summary = `Allowed ${maskAddresses(request ?? power)} on ${origin} for ${whom(agent)}.`;
  recordDecision({decision: 'access_set', summary, agent, origin});
  return setPolicy(withAllowance(policy, allowance));
}

function remember({agent: asker, origin, power, request, kind}: Question, {reach, access = 'act'}: Answer) {
  if (reach === 'harmless') return allow({origin, power: 'harmless', request});
  if (reach === 'minutes') return grant({origin, agent: asker, access, until: Date.now() + GRANTED_MINUTES * 60_000});
  const agent = reach === 'always' ? undefined : lastingName(asker);
  if (kind === 'action' && power) return allow({origin, agent, power});
  // The asker's own rule would otherwise override the answer.
  const isAskers = (each: Grant) => each.origin === origin && [asker, lastingName(asker)].includes(each.agent ?? '');
  const grants = policy.grants.map((each) => (isAskers(each) ? {...each, access} : each));
  return grant({origin, agent, access}, {...policy, grants});
}

function record(question: Question, {allow, note}: Answer) {
  const {kind, agent, origin} = question;
  const verb = kind === 'handover' ? (allow ? 'Handed back' : 'Declined') : allow ? 'Allowed' : 'Denied';
  const what = {
    site: `access to ${origin}`,
    action: `${describeCall(question)} on ${origin}`,
    write: `the page on ${origin} to ${maskAddresses(describeCall(question))}`,
    handover: `the tab on ${origin}`,
  };
  const summary = `${verb} ${what[kind]}${note ? `: ${quote(note)}` : '.'}`;
  recordDecision({decision: verb.toLowerCase().replace(' ', '_'), summary, agent, origin});
}

async function originIn(tab: number) {
  return URL.parse((await chrome.tabs.get(tab)).url ?? '')?.origin;
}

export const orders: Orders = {
  async answer({id, answer}) {
    const entry = entryWithId(id);
    if (!entry) throw new Failure('NOT_FOUND', 'that question is no longer open');
    const {question} = entry;
    const isRemembered = (answer.allow || !!answer.access) && (answer.reach ?? 'once') !== 'once';
    if (!answer.access) record(question, answer);
    // The caller wakes only after this turn, by when the new access is in force.
    settle(entry, answer);
    if (isRemembered) await remember(question, answer);
  },

  grant: (given) => grant(given),

  async forget(gone) {
    const {origin, agent} = gone;
    await setPolicy('power' in gone ? withoutAllowance(policy, gone) : withoutGrant(policy, gone));
    const summary = `Forgot ${'power' in gone ? gone.power : gone.access} on ${origin} for ${whom(agent)}.`;
    recordDecision({decision: 'access_removed', summary, agent, origin});
  },

  async allowRequest({origin, request}) {
    await allow({origin, power: 'harmless', request});
    unlistBlocked({origin, request});
  },

  dismissRequests() {
    unlistBlocked();
    return Promise.resolve();
  },

  async handOver({tab, agent}) {
    await handOver(tab, agent);
    await noteHandedOver(tab);
    const origin = await originIn(tab);
    recordDecision({decision: 'handed_over', summary: `Handed the tab on ${origin} to ${agent}.`, agent, origin});
  },

  async takeBack({tab}) {
    const [agent, origin] = [ownerOf(tab)?.name, await originIn(tab)];
    await takeBack(tab);
    recordDecision({decision: 'taken_back', summary: `Took back the tab on ${origin}.`, agent, origin});
  },

  async unblock({tab}) {
    const [agent, origin] = [ownerOf(tab)?.name, await originIn(tab)];
    await liftBlock(tab);
    recordDecision({decision: 'unblocked', summary: `Let the tab on ${origin} write again.`, agent, origin});
  },

  async show({tab, question = ''}) {
    entryWithId(question)?.show?.();
    const {windowId} = await chrome.tabs.get(tab);
    await Promise.all([chrome.tabs.update(tab, {active: true}), chrome.windows.update(windowId, {focused: true})]);
  },

  stop: () => stopAgents('the Stop button'),
  resume: resumeAgents,
};
