import type {Intent} from '../activity';

/** What the extension may ask of the ledger. */
export interface LedgerServices {
  /** Answers once the intent is on record. A failure stops the action before it is sent. */
  recordIntent: (intent: Intent) => null;
}
