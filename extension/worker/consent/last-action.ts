// What an agent last did in each tab: the likely cause of a write, and what tells the user's presses from the agent's.
import {described, type Described} from '../../../shared/ledger/activity';
import type {Call} from '../request/call';
import type {Tab} from '../tab/tab';
import type {Located} from '../view/locate';

export interface LastAction {
  command: string;
  element?: Described;
  located?: Located;
  /** By the wall clock. Infinity while its call runs. */
  endedAt: number;
}

const lastActions = new WeakMap<Tab, LastAction>();
/** An agent may have acted just before this worker started. */
const startedAt = Date.now();

export const lastActionIn = (tab?: Tab) => tab && lastActions.get(tab);

export function noteAction({ownTab, command, signal}: Call, located?: Located) {
  const isNoted = lastActionIn(ownTab)?.endedAt === Infinity;
  if (!ownTab || (isNoted && !located)) return;
  const action = {command, element: located && described(located), located, endedAt: Infinity};
  lastActions.set(ownTab, action);
  signal.addEventListener('abort', () => (action.endedAt = Date.now()));
}

/** An agent's input is real input too, but it is sent only while one of its calls runs. */
export const wasPressedByUser = (tab: Tab | undefined, pressedAt: number) =>
  pressedAt > (lastActionIn(tab)?.endedAt ?? startedAt);
