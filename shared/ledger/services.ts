import type {Intent} from './activity';
import type {Amendment} from './amendments';
import type {Args} from '../commands';
import type {Grant} from '../consent/policy';
import type {Dossier} from './claims';
import type {HistoryPage} from './entries';
import type {Claim, Execution} from './records';
import type {ActivityPage, ActivityQuery} from './rows/types';

export interface AccessCopy {
  grants: Grant[];
  /** Consent is lifted, as it is in an isolated browser. */
  everything: boolean;
}

export interface DossierQuery {
  agent: string;
  claim?: string;
  check?: string;
}

export interface LedgerFacts {
  path: string;
  bytes: number;
  /** The day of the oldest records. */
  oldest?: string;
  retention_days?: number;
  /** The records that cannot be read. */
  excluded: string[];
}

/** What the extension may ask of the ledger. A service that records answers once the record is written. */
export interface LedgerServices {
  /** A failure stops the action before it is sent. */
  recordIntent: (intent: Intent) => null;
  recordAmendment: (amendment: Amendment) => null;
  recordClaim: (claim: Claim) => null;
  recordExecution: (execution: Execution) => null;
  /** Replaces the copy of site access by which history is filtered. */
  mirrorAccess: (copy: AccessCopy) => null;
  readDossier: (query: DossierQuery) => Promise<Dossier>;
  readHistory: (asked: {agent: string; query: Args<'history'>}) => Promise<HistoryPage>;

  // The rest are the user's, and are asked only on behalf of the popup.
  /** `running` has the ids of the actions that are still going on. */
  readActivity: (asked: {query: ActivityQuery; running: string[]}) => Promise<ActivityPage>;
  /** Those of the agents that last made a claim in this profile. */
  readDossiers: (query: {agents: number}) => Promise<{dossiers: Dossier[]; more: number}>;
  describeLedger: (nothing: null) => Promise<LedgerFacts>;
  setRetention: (days: number | null) => Promise<null>;
  clearLedger: (nothing: null) => Promise<null>;
  /** Undoes the latest `setRetention` or `clearLedger`. */
  undoRemoval: (nothing: null) => Promise<null>;
}
