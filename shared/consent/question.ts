// What the user is asked, and what they can answer.
import type {Described} from '../ledger/activity';
import type {Level} from '../commands/define';
import {formatLine} from '../view/outline';
import type {Access, Power} from './policy';
import {clip} from '../text';

/** How far a yes reaches. `minutes` lets the agent act on the site for a while. `harmless` covers requests of one kind. */
export type Reach = 'once' | 'minutes' | 'agent' | 'always' | 'harmless';
export const GRANTED_MINUTES = 15;

export interface NamedValue {
  name: string;
  value: string;
  /** The value without its mask, which the user can choose to see. It never leaves the popup. */
  unmasked?: string;
  /** The page does not show this field. */
  isHidden?: boolean;
}

export interface Question {
  id: string;
  at: number;
  /**
   * `site`: which access it gets. `action`: whether one call may run. `write`: whether a request that the page holds
   * may be sent. `handover`: the user is wanted in the tab.
   */
  kind: 'site' | 'action' | 'write' | 'handover';
  agent: string;
  origin: string;
  tab?: number;
  /** For a `write`, the call that caused it. Empty if none did. */
  command: string;
  level: Level;
  power?: Power;
  element?: Described;
  destination?: Described;
  /** What the page says is at stake: the target's row, its group, the form's total. */
  stakes?: NamedValue[];
  /** The call's own arguments. */
  args: NamedValue[];
  /** The fields around the target, or those of the request. */
  fields?: NamedValue[];
  /** The method and address of the target's form, or of the request. */
  sends?: NamedValue;
  /** The kind of request that a `harmless` answer covers. */
  request?: string;
  /** When the very same request was last sent from this tab. */
  sentBeforeAt?: number;
  /** The address of a link that probably changes something. */
  writingLink?: string;
  /** The call would close or leave a page that the user handed over. */
  leavesUsersPage?: boolean;
  /** The sites whose text the address could carry. */
  carriesFrom?: string[];
  /** The site's writes are blocked, but its page loaded before the block. */
  predatesBlock?: boolean;
  /** What `ask_user` wants done. */
  message?: string;
  reaches: Reach[];
  /** A caller is waiting for the answer. Without one, a yes is kept for when the call is made again. */
  isAwaited: boolean;
}

export interface Answer {
  allow: boolean;
  reach?: Reach;
  /** For a `site` question. */
  access?: Access;
  /** The user's words to the agent. */
  note?: string;
}

/** Such as `click button "Pay"`, or `send POST https://shop.example/orders`. */
export function describeCall({kind, command, element, request = ''}: Question): string {
  if (kind === 'write') return `send ${request}`;
  return element ? `${command} ${formatLine({...element, name: clip(element.name, 80)})}` : command;
}
