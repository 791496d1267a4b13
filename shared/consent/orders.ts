// What the user can order in the popup.
import type {Allowance, Grant} from './policy';
import type {Answer} from './question';
import type {BlockedRequest} from './writes';

export interface Orders {
  answer: (order: {id: string; answer: Answer}) => Promise<void>;
  grant: (grant: Grant) => Promise<void>;
  forget: (gone: Grant | Allowance) => Promise<void>;
  /** Calls a kind of request that was blocked harmless. */
  allowRequest: (order: Omit<BlockedRequest, 'at'>) => Promise<void>;
  /** Empties the list of blocked requests. */
  dismissRequests: (order: null) => Promise<void>;
  handOver: (order: {tab: number; agent: string}) => Promise<void>;
  takeBack: (order: {tab: number}) => Promise<void>;
  unblock: (order: {tab: number}) => Promise<void>;
  /** Brings a tab to the front, and a question's target into view. */
  show: (order: {tab: number; question?: string}) => Promise<void>;
  stop: (order: null) => Promise<void>;
  resume: (order: null) => Promise<void>;
}
