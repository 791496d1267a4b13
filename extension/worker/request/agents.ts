// Which tabs belong to which agent. Kept in session storage, so that a restart of the worker loses none.
import browser from 'webextension-polyfill';
import {lastingName} from '../../../shared/request/agent-names';
import {Failure} from '../../../shared/request/failure';
import {ignore} from './deadline';
import {Tab} from '../tab/tab';

const SILENT_MS = 30 * 60_000;

interface Stored {
  name: string;
  tabs: number[];
  current?: number;
  group?: number;
  hasLeft?: boolean;
}

export class Agent {
  readonly tabs = new Map<number, Tab>();
  /** Stays set when that tab closes: a call meant for it must not land in another. */
  current?: number;
  group?: number;
  /** A running call that may change the current tab. */
  switching?: Promise<unknown>;
  /** When it last made a call, or was handed a tab. */
  seenAt = Date.now();
  /** Its program has ended. It stays for as long as it has tabs, in which its claims can still be checked. */
  hasLeft = false;
  /** Settles once its tabs have joined its group. */
  grouping: Promise<unknown> = Promise.resolve();

  constructor(readonly name: string) {}

  tab(id = this.current): Tab {
    const tab = this.tabs.get(id ?? 0);
    if (tab) return tab;
    const problem = id === undefined ? 'this agent has no tab yet' : `tab ${id} is closed, or is not this agent's`;
    throw new Failure('NOT_FOUND', problem, {hint: this.tabs.size ? 'List its tabs with tabs.' : 'Start with open.'});
  }

  use(tab: Tab) {
    this.current = tab.id;
    save();
  }

  adopt(id: number, {group = true} = {}): Tab {
    const tab = this.tabs.get(id) ?? new Tab(id);
    this.tabs.set(id, tab);
    save();
    if (group) this.grouping = this.grouping.then(() => this.addToGroup(id)).catch(ignore);
    return tab;
  }

  disown(id: number) {
    this.tabs.delete(id);
    save();
  }

  private async addToGroup(tabId: number) {
    const {windowId} = await chrome.tabs.get(tabId);
    const existing = this.group === undefined ? undefined : await chrome.tabGroups.get(this.group).catch(ignore);
    // Joining a group in another window would move the tab there.
    if (existing && existing.windowId !== windowId) return;
    this.group = await chrome.tabs.group(
      existing ? {tabIds: tabId, groupId: existing.id} : {tabIds: tabId, createProperties: {windowId}},
    );
    if (!existing) await chrome.tabGroups.update(this.group, {title: lastingName(this.name), color: 'cyan'});
    save();
  }
}

export const agents = new Map<string, Agent>();
/** Fires `change` when an agent gains, loses or switches a tab, and when one of its calls starts or ends. */
export const agentChanges = new EventTarget();

let cleanUp: ((agent: Agent) => Promise<void>) | undefined;

function save() {
  for (const agent of agents.values()) {
    if (!agent.hasLeft || agent.tabs.size) continue;
    agents.delete(agent.name);
    cleanUp?.(agent).catch(ignore);
  }
  const withTabs = [...agents.values()].filter(({tabs}) => tabs.size);
  const stored: Stored[] = withTabs.map(({name, tabs, current, group, hasLeft}) => ({
    name,
    tabs: [...tabs.keys()],
    current,
    group,
    hasLeft,
  }));
  void browser.storage.session.set({agents: stored});
  agentChanges.dispatchEvent(new Event('change'));
}

export function agentNamed(name: string): Agent {
  const agent = agents.get(name) ?? new Agent(name);
  agent.seenAt = Date.now();
  agent.hasLeft = false;
  agents.set(name, agent);
  return agent;
}

/** A shell command never says that it has left, so an agent with no tab is taken to be gone after a long silence. */
export function presentAgents(): Agent[] {
  const isPresent = ({hasLeft, tabs, seenAt}: Agent) => !hasLeft && (tabs.size > 0 || Date.now() - seenAt < SILENT_MS);
  return [...agents.values()].filter(isPresent);
}

/** The listener is called when an agent leaves, and again when its last tab has gone. */
export function onAgentLeft(listener: typeof cleanUp) {
  cleanUp = listener;
}

export function agentLeft(name: string) {
  const agent = agents.get(name);
  if (!agent) return;
  agent.hasLeft = true;
  if (agent.tabs.size) cleanUp?.(agent).then(save, ignore);
  save();
}

export const ownerOf = (tabId: number) => agents.values().find(({tabs}) => tabs.has(tabId));
export const tabWithId = (tabId = 0) => ownerOf(tabId)?.tabs.get(tabId);

async function restore() {
  const [session, open] = await Promise.all([browser.storage.session.get('agents'), browser.tabs.query({})]);
  for (const {name, tabs, current, group, hasLeft = false} of (session.agents ?? []) as Stored[]) {
    const agent = Object.assign(agentNamed(name), {current, group, hasLeft});
    for (const id of tabs) if (open.some((tab) => tab.id === id)) agent.tabs.set(id, new Tab(id));
  }
}

export const agentsRestored = restore();
