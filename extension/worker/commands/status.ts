import {describeCommands} from '../../../shared/commands/describe';
import {VERSION} from '../../../shared/product';
import {summariseTab} from '../action/observe';
import type {Handler} from '../request/call';
import {isIsolated} from '../consent/authorize';
import {stopped} from '../consent/stop';
import {hasEverySite} from '../tab/site-access';

export const tabs: Handler<'tabs'> = async (call) => {
  const {agent, args} = call;
  if (args.use !== undefined) agent.use(agent.tab(args.use));
  const open = await Promise.all([...agent.tabs.keys()].map((id) => summariseTab(call, id)));
  return {tabs: open.flatMap((tab) => (tab ? {...tab, current: tab.id === agent.current || undefined} : []))};
};

export const status: Handler<'status'> = async (call) => {
  const {name, current = 0, tabs: own} = call.agent;
  const tab = own.has(current) ? await summariseTab(call, current) : undefined;
  const limited_site_access = !(await hasEverySite()) || undefined;
  return {
    version: VERSION,
    agent: name,
    isolated: await isIsolated(),
    stopped: stopped && true,
    tab,
    limited_site_access,
  };
};

export const commands: Handler<'commands'> = ({args}) => Promise.resolve(describeCommands(args.name));
