// What the popup may ask about the ledger, on a port that only the extension's own pages can open.
// A port carries one question, and closing it calls that off.
import type {EvidenceReport} from './claims';
import type {LedgerFacts} from './services';

export const LEDGER_PORT = 'ledger';

export interface LedgerOrders {
  /** `more` counts the agents beyond the latest `agents`. */
  claims: (query: {agents: number}) => Promise<{reports: EvidenceReport[]; more: number}>;
  facts: (nothing: null) => Promise<LedgerFacts>;
  keep: (days: number | null) => Promise<null>;
  clear: (nothing: null) => Promise<null>;
}

export interface LedgerQuestion {
  service: keyof LedgerOrders;
  input: unknown;
}

export type LedgerAnswer = {result: unknown} | {error: string};
