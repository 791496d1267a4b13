// What the worker and the popup say to each other, on a port that only the extension's own pages can open.
import type {FlowOrders, RecordingState} from '../flows/orders';
import type {EvidenceReport} from '../ledger/claims';
import type {ActivityPage, ActivityQuery} from '../ledger/rows/types';
import type {LedgerFacts} from '../ledger/services';
import type {Allowance, Grant, Policy} from '../consent/policy';
import type {Orders} from '../consent/orders';
import type {Question} from '../consent/question';
import type {BlockedRequest} from '../consent/writes';
import type {Result} from '../commands/results';
import type {PictureOrders, SecretOrders} from '../secrets/services';

export type {Orders};

export const POPUP_PORT = 'popup';

export interface Connection {
  connected: boolean;
  /** Chrome's words for why not. */
  error?: string;
  /** The host's. */
  version?: string;
}

export interface Stop {
  version: number;
  /** Completes "stopped by …". */
  by: string;
  at: number;
}

export interface TabState {
  id: number;
  title: string;
  /** With credentials masked. */
  url: string;
  agent?: string;
  /** The agent's current tab, or, for one of the user's, the one in front. */
  isCurrent: boolean;
  /** Its writing requests are blocked. */
  isBlocked: boolean;
  /** Its agent's access to the site that it shows keeps writes blocked. */
  isDraft: boolean;
}

export interface PopupState {
  connection: Connection;
  isolated: boolean;
  stopped?: Stop;
  recording?: RecordingState;
  questions: Question[];
  blockedRequests: BlockedRequest[];
  policy: Policy;
  policyProblem?: string;
  /** Those that are still there, oldest first. */
  agents: {name: string; running: string[]}[];
  /** The agents' tabs, and those of the user's that could be handed over. */
  tabs: TabState[];
}

export interface LedgerOrders {
  /** `more` counts the agents beyond the latest `agents`. */
  claims: (query: {agents: number}) => Promise<{reports: EvidenceReport[]; more: number}>;
  facts: (nothing: null) => Promise<LedgerFacts>;
  keep: (days: number | null) => Promise<null>;
  clear: (nothing: null) => Promise<null>;
  /** Undoes the latest `keep` or `clear`. */
  undoRemoval: (nothing: null) => Promise<null>;
}

type Rules = Pick<Policy, 'grants' | 'allowances'>;

export interface UndoableOrders {
  /** Answers with all that went with the rule. */
  forgetUndoably: (rule: Grant | Allowance) => Promise<Rules>;
  /** Leaves out those that the user has replaced since. */
  restoreRules: (rules: Rules) => Promise<void>;
}

export interface PopupServices extends Orders, UndoableOrders, LedgerOrders, PictureOrders, SecretOrders, FlowOrders {
  activity: (query: ActivityQuery) => Promise<ActivityPage>;
  commands: (query: null) => Promise<Result<'commands'>>;
}

export interface FromPopup {
  number: number;
  service: keyof PopupServices;
  input: unknown;
}

export type ToPopup =
  | {type: 'state'; state: PopupState}
  | {type: 'timeline_changed'}
  | {type: 'result'; number: number; result?: unknown; error?: string};
