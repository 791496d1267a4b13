// What the worker and the popup say to each other, on a port that only the extension's own pages can open.
import type {Activity, Decision} from '../ledger/activity';
import type {EvidenceReport} from '../ledger/claims';
import type {LedgerFacts, TimelineQuery} from '../ledger/services';
import type {Allowance, Grant, Policy} from '../consent/policy';
import type {Answer, Question} from '../consent/question';
import type {Reading} from '../request/read-reply';
import type {Result} from '../commands/results';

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
  /** Its agent has draft access to the site that it shows. */
  isDraft: boolean;
}

export interface PopupState {
  connection: Connection;
  isolated: boolean;
  stopped?: Stop;
  questions: Question[];
  policy: Policy;
  policyProblem?: string;
  agents: {name: string; running: string[]}[];
  /** The agents' tabs, and those of the user's that could be handed over. */
  tabs: TabState[];
}

export type TimelineRow = Decision | (Omit<Activity, 'reply'> & {reading: Reading});

export interface Orders {
  answer: (order: {id: string; answer: Answer}) => Promise<void>;
  grant: (grant: Grant) => Promise<void>;
  forget: (gone: Grant | Allowance) => Promise<void>;
  handOver: (order: {tab: number; agent: string}) => Promise<void>;
  takeBack: (order: {tab: number}) => Promise<void>;
  unblock: (order: {tab: number}) => Promise<void>;
  /** Brings a tab to the front, and a question's target into view. */
  show: (order: {tab: number; question?: string}) => Promise<void>;
  stop: (order: null) => Promise<void>;
  resume: (order: null) => Promise<void>;
}

export interface LedgerOrders {
  /** `more` counts the agents beyond the latest `agents`. */
  claims: (query: {agents: number}) => Promise<{reports: EvidenceReport[]; more: number}>;
  facts: (nothing: null) => Promise<LedgerFacts>;
  keep: (days: number | null) => Promise<null>;
  clear: (nothing: null) => Promise<null>;
}

export interface PopupServices extends Orders, LedgerOrders {
  timeline: (query: TimelineQuery) => Promise<{rows: TimelineRow[]; cursor?: string}>;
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
