// What the user is asked, and what they can answer.
import type {Described} from '../ledger/activity';
import type {Level} from '../commands/define';
import {formatLine} from '../view/outline';
import type {Access, Power} from './policy';
import {clip} from '../text';

/** How far a yes reaches. `minutes` lets the agent act on the site for a while. */
export type Reach = 'once' | 'minutes' | 'agent' | 'always';
export const GRANTED_MINUTES = 15;

export interface NamedValue {
  name: string;
  value: string;
}

export interface Question {
  id: string;
  at: number;
  /** `site`: which access it gets. `action`: whether one call may run. `handover`: the user is wanted in the tab. */
  kind: 'site' | 'action' | 'handover';
  agent: string;
  origin: string;
  tab?: number;
  command: string;
  level: Level;
  power?: Power;
  element?: Described;
  destination?: Described;
  /** The call's own arguments, with secrets masked. */
  args: NamedValue[];
  /** The fields around the target, with secrets masked. */
  fields?: NamedValue[];
  /** The method and address of the target's form. */
  form?: string;
  /** The sites whose text the address could carry. */
  carriesFrom?: string[];
  /** The site has draft access, but its page loaded before the block. */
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

/** Such as `click button "Pay"`. */
export function describeCall({command, element}: Pick<Question, 'command' | 'element'>): string {
  return element ? `${command} ${formatLine({...element, name: clip(element.name, 80)})}` : command;
}
