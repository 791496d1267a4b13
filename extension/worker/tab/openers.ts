// A window that a page opened, to sign in for instance, closes itself when it is done. The work goes on in its opener.
import {putBackLate} from '../action/late';
import {runningCalls} from '../consent/stop';
import type {Agent} from '../request/agents';
import type {Tab} from './tab';

const openers = new WeakMap<Tab, Tab>();

export const noteOpener = (opened: Tab, opener: Tab) => openers.set(opened, opener);

/** For a tab that has just closed. After `close` the agent chooses its next tab itself. */
export function returnToOpener(agent: Agent, closed: Tab) {
  const opener = openers.get(closed);
  const running = runningCalls.values().find(({ownTab}) => ownTab === closed);
  if (!opener || agent.current !== closed.id || !agent.tabs.has(opener.id) || running?.command === 'close') return;
  agent.use(opener);
  // An action that was running says so in its own report.
  if (!running)
    putBackLate(opener, [`tab ${closed.id} closed, so this tab, which opened it, is the current one again`]);
}
