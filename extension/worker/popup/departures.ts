// Cleans up after an agent whose program has ended. Its tabs stay open, as they may hold work that the user wants.
import {isSessionName} from '../../../shared/request/agent-names';
import {policy, setPolicy} from '../consent/grants';
import {withdrawQuestionsOf} from '../consent/queue';
import type {Agent} from '../request/agents';

async function ungroup({group, tabs}: Agent) {
  if (group === undefined) return;
  const grouped = await chrome.tabs.query({groupId: group});
  for (const {id = 0} of grouped) if (tabs.has(id)) await chrome.tabs.ungroup(id);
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
  await Promise.all([forgetRules(agent.name), ungroup(agent)]);
}
