// A window that a page opened, to sign in for instance, closes itself when it is done. The work goes on in its opener.
import type {Agent} from '../request/agents';
import type {Tab} from './tab';

const openers = new WeakMap<Tab, Tab>();

export const noteOpener = (opened: Tab, opener: Tab) => openers.set(opened, opener);

/** For a tab that has closed without the agent's `close`. */
export function returnToOpener(agent: Agent, closed: Tab) {
  const opener = openers.get(closed);
  if (opener && agent.current === closed.id && agent.tabs.has(opener.id)) agent.use(opener);
}
