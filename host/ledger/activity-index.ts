// One profile's records as rows, held in memory while the popup is in use, so that it can count, filter and search them.
import {statSync} from 'node:fs';
import {amended} from '../../shared/ledger/amendments';
import type {RecordedCall} from '../../shared/ledger/entries';
import type {LedgerRecord, Stored} from '../../shared/ledger/records';
import {detailsOf} from '../../shared/ledger/rows/details';
import {activityPage} from '../../shared/ledger/rows/page';
import {fileRow, type FiledRow} from '../../shared/ledger/rows/row';
import type {ActivityPage, ActivityQuery, Row} from '../../shared/ledger/rows/types';
import {DayFile, Exclusions, lineAt, type Place} from './day-file';
import {inLedger, ledgerFiles} from './folder';
import {unfinished} from './happenings';

/** This much is read faster than the popup's window opens. */
const GLANCE_BYTES = 32 * 1024;
/** More rows than this take too long to count for the popup's first paint. */
const GLANCE_FROM_ROWS = 3000;
/** An action that has only just started may not be among the running ones that a query names. */
const STARTING_MS = 1000;
const UNUSED_MS = 10 * 60_000;

interface Indexed extends FiledRow {
  place: Place;
  amendments?: Stored<'amendment'>[];
}

interface FileState {
  name: string;
  /** Differs for a file that has taken another's place. */
  identity: string;
  size: number;
}

function filesNow(): FileState[] {
  return ledgerFiles().flatMap((name) => {
    const stats = statSync(inLedger(name), {throwIfNoEntry: false});
    return stats ? {name, identity: `${stats.ino} ${stats.birthtimeMs}`, size: stats.size} : [];
  });
}

class Rows {
  /** In the order in which they ended. */
  private readonly byId = new Map<string, Indexed>();
  /** `size` is how far each file has been read. */
  private readonly read: FileState[] = [];

  constructor(private readonly profile: string) {}

  /** Whether the files have only been added to since they were read. */
  fits(files: FileState[]): boolean {
    return this.read.every(({name, identity, size}, index) => {
      const now = files[index];
      return now?.name === name && now.identity === identity && now.size >= size;
    });
  }

  isQuick(files: FileState[]): boolean {
    const unread = files.reduce((sum, {size}, index) => sum + size - (this.read[index]?.size ?? 0), 0);
    return this.fits(files) && unread <= GLANCE_BYTES && this.byId.size < GLANCE_FROM_ROWS;
  }

  async catchUp(files: FileState[]) {
    for (const [index, now] of files.entries()) {
      const read = (this.read[index] ??= {...now, size: 0});
      if (read.size < now.size) read.size = await this.readFile(now.name, read.size);
    }
  }

  /** Returns where to go on from. */
  async readFile(name: string, start: number): Promise<number> {
    const file = await DayFile.open(name, new Exclusions());
    if (!file) return start;
    let next = start;
    try {
      for await (const {record, span} of file.forwards(start)) {
        // A last line with no line break may still be being written.
        if (!record && span[1] === file.stats.size) break;
        next = Math.min(span[1] + 1, file.stats.size);
        if (record?.profile === this.profile) await this.add(record, [name, ...span]);
      }
    } finally {
      file.close();
    }
    return next;
  }

  async page(query: ActivityQuery, isRunning: (row: Row) => boolean): Promise<ActivityPage> {
    const ended = [...this.byId.values()].filter(({isUnfinished, row}) => !isUnfinished || !isRunning(row));
    const page = activityPage(ended, query);
    for (const id of query.openRows) {
      const call = await this.callWithId(id);
      if (call) page.details[id] = detailsOf(call);
    }
    return page;
  }

  private async add(record: LedgerRecord, place: Place) {
    if (record.type === 'amendment') return this.amend(record);
    if (record.type === 'claim' || record.type === 'execution') return;
    // An outcome takes the place of its intent, at the end of the order.
    this.byId.delete(record.id);
    this.byId.set(record.id, {...fileRow(record.type === 'intent' ? unfinished(record) : record), place});
  }

  private async amend(amendment: Stored<'amendment'>) {
    const indexed = this.byId.get(amendment.action);
    if (!indexed) return;
    (indexed.amendments ??= []).push(amendment);
    const call = await this.callWithId(amendment.action);
    if (call) Object.assign(indexed, fileRow(call));
  }

  private async callWithId(id: string): Promise<RecordedCall | undefined> {
    const indexed = this.byId.get(id);
    const record = indexed && (await lineAt(indexed.place, new Exclusions()))?.record;
    if (record?.id !== id) return undefined;
    if (record.type === 'intent') return unfinished(record);
    return record.type === 'call' ? amended(record, indexed?.amendments) : undefined;
  }
}

export class ActivityIndex {
  private rows: Rows;
  private catchingUp: Promise<unknown> = Promise.resolve();
  private readonly whenUnused = setTimeout(() => this.forget(), UNUSED_MS).unref();

  constructor(private readonly profile: string) {
    this.rows = new Rows(profile);
  }

  private forget() {
    this.rows = new Rows(this.profile);
  }

  /** `running` has the ids of the actions that are still going on. */
  async read(query: ActivityQuery, running: string[] = []): Promise<ActivityPage> {
    this.whenUnused.refresh();
    const asked = Date.now();
    const isRunning = ({id, at}: Row) => running.includes(id) || at > asked - STARTING_MS;
    const files = filesNow();
    const newest = files.at(-1);
    if (query.isUrgent && newest && !this.rows.isQuick(files)) {
      const glance = new Rows(this.profile);
      await glance.readFile(newest.name, Math.max(0, newest.size - GLANCE_BYTES));
      return {...(await glance.page(query, isRunning)), isPartial: true};
    }
    const caughtUp = this.catchingUp.then(() => this.catchUp());
    this.catchingUp = caughtUp.catch(() => this.forget());
    return (await caughtUp).page(query, isRunning);
  }

  private async catchUp(): Promise<Rows> {
    const files = filesNow();
    if (!this.rows.fits(files)) this.forget();
    const {rows} = this;
    await rows.catchUp(files);
    return rows;
  }
}
