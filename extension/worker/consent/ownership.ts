// Tabs changing hands: for good, by the user's order, or for a while, by `ask_user`.
import {Failure} from '../../../shared/request/failure';
import {isSite} from '../../../shared/consent/policy';
import {agentNamed, ownerOf} from '../request/agents';
import type {Call} from '../request/call';
import {ignore} from '../request/deadline';
import {release} from '../tab/release';
import type {Tab} from '../tab/tab';
import {liftBlock} from './write-block';
import {forgetAnswer, isAsked} from './queue';
import {runningCalls} from './stop';

export const handoverKey = ({id}: Tab) => `handover ${id}`;

const takenBack = ({id}: Tab) => new Failure('PERM_DENIED', `the user took tab ${id} back`);

/** Checked when a call's turn comes, which may be long after it was made. */
export function refuseIfUserHasTab({agent, command, ownTab: tab}: Call) {
  if (!tab) return;
  if (tab.state !== 'closed' && agent.tabs.get(tab.id) !== tab) throw takenBack(tab);
  if (command === 'ask_user') return;
  if (isAsked(handoverKey(tab))) {
    throw new Failure('NOT_ACTIONABLE', `the user has tab ${tab.id}, and has not handed it back yet`, {
      hint: 'Call ask_user again to wait for them.',
    });
  }
  // The agent has moved on, so its next ask_user is a new question.
  forgetAnswer(handoverKey(tab));
}

export async function handOver(tabId: number, name: string) {
  const {url = ''} = await chrome.tabs.get(tabId);
  if (!isSite(url)) throw new Failure('PERM_DENIED', 'only http and https pages can be handed over');
  if (ownerOf(tabId)) throw new Failure('NOT_ACTIONABLE', 'an agent already has that tab');
  const agent = agentNamed(name);
  agent.use(agent.adopt(tabId, {group: false}));
}

/** The tab is the user's again, and may write again. */
export async function takeBack(tabId: number) {
  const agent = ownerOf(tabId);
  const tab = agent?.tabs.get(tabId);
  if (agent && tab) {
    agent.disown(tabId);
    for (const call of runningCalls) if (call.ownTab === tab) call.deadline.abort(takenBack(tab));
    await tab.enqueue(() => release(tab));
    if ((await chrome.tabs.get(tabId).catch(ignore))?.groupId === agent.group) await chrome.tabs.ungroup(tabId);
  }
  await liftBlock(tabId);
}
