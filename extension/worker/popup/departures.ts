// Cleans up after an agent whose program has ended. Its tabs stay open, as they may hold work that the user wants.
import {isSessionName} from '../../../shared/request/agent-names';
import {policy, setPolicy} from '../consent/grants';
import {withdrawQuestionsOf} from '../consent/queue';
import {isBlocked} from '../consent/write-block';
import type {Agent} from '../request/agents';

const BLOCKED_GROUP = {title: 'writes blocked', color: 'grey'} as const;

/** A tab whose writes are blocked must not pass for one of the user's own, so all such tabs share one group. */
async function leaveGroup(agent: Agent) {
  await agent.grouping;
  if (agent.group === undefined) return;
  for (const {id = 0, windowId} of await chrome.tabs.query({groupId: agent.group})) {
    if (!agent.tabs.has(id)) continue;
    if (!isBlocked(id)) {
      await chrome.tabs.ungroup(id);
      continue;
    }
    const [shared] = await chrome.tabGroups.query({...BLOCKED_GROUP, windowId});
    const place = shared ? {groupId: shared.id} : {createProperties: {windowId}};
    agent.group = await chrome.tabs.group({tabIds: id, ...place});
    await chrome.tabGroups.update(agent.group, BLOCKED_GROUP);
  }
}

async function forgetRules(name: string) {
  const isOthers = ({agent}: {agent?: string}) => agent !== name;
  const {grants, allowances} = policy;
  if ([...grants, ...allowances].every(isOthers)) return;
  await setPolicy({...policy, grants: grants.filter(isOthers), allowances: allowances.filter(isOthers)});
}

/** An agent with a name of its own may come back, and then finds its tabs, rules and questions as they were. */
export async function cleanUpAfter(agent: Agent) {
  if (!isSessionName(agent.name)) return;
  withdrawQuestionsOf(agent.name);
  // Without its rule, a blocked tab could fall under a wider one for every agent, and send what it has queued.
  if (!agent.tabs.keys().some(isBlocked)) await forgetRules(agent.name);
  await leaveGroup(agent);
}
