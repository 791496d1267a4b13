// The ledger as a native host keeps it for one profile.
import type {Activity, Decision} from '../../shared/ledger/activity';
import {Failure} from '../../shared/request/failure';
import type {LedgerRecord} from '../../shared/ledger/records';
import type {LedgerServices} from '../../shared/ledger/services';
import {mirrorAccess} from './access';
import {ActivityIndex} from './activity-index';
import {updateCatalog} from './catalog';
import {readDossier, readDossiers} from './dossier';
import {fileFor} from './folder';
import {readHistory} from './history';
import {applyRetention, clearLedger, describeLedger, setRetention, undoRemoval} from './retention';
import {withAllDays} from './all-days';
import {LedgerWriter} from './writer';

/** A reader never has more than about this much to add to a catalog. */
const CATALOG_EVERY_BYTES = 256 * 1024;
const TIDY_EVERY_MS = 3_600_000;
const MOST_UNWRITTEN = 1000;

/** Upkeep that fails is tried again, and whatever is wrong is reported by the next reading. */
const ignore = () => undefined;

export class Recorder {
  private started?: LedgerWriter;
  private uncatalogued = 0;
  private index?: ActivityIndex;
  private upkeep: Promise<unknown> = Promise.resolve();
  /** Outcomes, amendments and decisions that the disk would not take. They go in ahead of the next record. */
  private readonly unwritten: [type: LedgerRecord['type'], fields: object][] = [];

  readonly services: LedgerServices = {
    recordIntent: (intent) => this.append('intent', intent),
    recordAmendment: (amendment) => this.appendWhenPossible('amendment', amendment),
    recordClaim: (claim) => this.append('claim', claim),
    recordExecution: (execution) => this.append('execution', execution),
    mirrorAccess: (copy) => {
      mirrorAccess(this.writer.profile, copy);
      return null;
    },
    readDossier,
    readHistory: ({agent, query}) => readHistory(agent, query),
    readActivity: ({query, running}) => {
      this.index ??= new ActivityIndex(this.writer.profile);
      return this.index.read(query, running);
    },
    readDossiers: ({agents}) => readDossiers(this.writer.profile, agents),
    describeLedger,
    setRetention: (days) => setRetention(days).then(() => null),
    clearLedger: () => clearLedger().then(() => null),
    undoRemoval: () => undoRemoval().then(() => null),
  };

  start(profile: string) {
    this.started = new LedgerWriter(profile);
    this.tidy();
    setInterval(() => this.tidy(), TIDY_EVERY_MS).unref();
  }

  record(activity: Activity | Decision) {
    this.appendWhenPossible('decision' in activity ? 'decision' : 'call', activity);
  }

  /** What has already happened cannot be refused, so it waits for room on the disk. */
  private appendWhenPossible(type: LedgerRecord['type'], fields: object) {
    if (this.unwritten.length < MOST_UNWRITTEN) this.unwritten.push([type, fields]);
    try {
      this.catchUp();
    } catch {
      // The next action fails with the cause.
    }
    return null;
  }

  private get writer(): LedgerWriter {
    if (!this.started) throw new Failure('INTERNAL', 'the extension has not said which profile it is');
    return this.started;
  }

  private catchUp() {
    for (const [type, fields] of [...this.unwritten]) {
      this.write(type, fields);
      this.unwritten.shift();
    }
  }

  private append(type: LedgerRecord['type'], fields: object) {
    this.catchUp();
    this.write(type, fields);
    return null;
  }

  private write(type: LedgerRecord['type'], fields: object) {
    this.uncatalogued += this.writer.append(type, fields);
    if (this.uncatalogued < CATALOG_EVERY_BYTES) return;
    this.uncatalogued = 0;
    setImmediate(() => this.inTurn(() => updateCatalog(fileFor(Date.now()))));
  }

  private tidy() {
    this.inTurn(applyRetention);
    this.inTurn(() => withAllDays(ignore));
  }

  private inTurn(work: () => Promise<unknown>) {
    this.upkeep = this.upkeep.then(work).catch(ignore);
  }
}
