// Reads one of the ledger's files, forwards or backwards, holding no more than a record at a time.
import {closeSync, fstatSync, openSync, type Stats} from 'node:fs';
import {setImmediate as yieldTurn, setTimeout as sleep} from 'node:timers/promises';
import {messageOf} from '../../shared/request/failure';
import {readRecord, type LedgerRecord} from '../../shared/ledger/records';
import {LEDGER_LIMITS} from '../../shared/ledger/terms';
import type {Subject} from '../../shared/action/report';
import {bytesAt} from '../bytes';
import {inLedger, newerFormat} from './folder';

/** Where a line starts, and where it ends, before its line break. */
export type Span = [from: number, to: number];
export type Place = [file: string, ...Span];
/** A blank line has neither a record nor a reason. */
export interface Line {
  span: Span;
  record?: LedgerRecord;
  unreadable?: string;
}

const NEWLINE = 10;
/** Small enough that a host which is reading still answers for an action at once. */
const CHUNK_BYTES = 32 * 1024;
const WRITE_MS = 20;

/** What a reading had to leave out. */
export class Exclusions {
  constructor(
    readonly named: string[] = [],
    public total = 0,
  ) {}

  add(name: string) {
    if (this.total++ < LEDGER_LIMITS.named) this.named.push(name);
  }

  addAll({named, total}: Pick<Exclusions, 'named' | 'total'>) {
    for (const name of named) this.add(name);
    this.total += total - named.length;
  }

  subject(): Subject {
    const more = this.total - this.named.length;
    return {complete: !this.total, excluded: this.named.concat(more ? `and ${more} more unreadable records` : [])};
  }
}

export class DayFile {
  private constructor(
    readonly name: string,
    private readonly file: number,
    readonly stats: Stats,
  ) {}

  /** Undefined if it has just been cleared away, or cannot be opened, which `excluded` is then told. */
  static async open(name: string, excluded: Exclusions): Promise<DayFile | undefined> {
    let file: number | undefined;
    try {
      file = openSync(inLedger(name), 'r');
      const opened = new DayFile(name, file, fstatSync(file));
      if (opened.endsInLineBreak()) return opened;
      // A record that is being written looks torn for a moment.
      await sleep(WRITE_MS);
      return new DayFile(name, file, fstatSync(file));
    } catch (error) {
      if (file !== undefined) closeSync(file);
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') excluded.add(`${name}: ${messageOf(error)}`);
      return undefined;
    }
  }

  close() {
    closeSync(this.file);
  }

  bytes([from, to]: Span): Buffer {
    return bytesAt(this.file, from, to);
  }

  endsInLineBreak() {
    const {size} = this.stats;
    return !size || this.bytes([size - 1, size])[0] === NEWLINE;
  }

  /** Throws for a record of a newer format. `chunk` saves a read if it holds the whole line. */
  line(span: Span, chunk?: {from: number; bytes: Buffer}): Line {
    const [from, to] = span;
    if (to - from > LEDGER_LIMITS.recordBytes) return {span, unreadable: 'it is over the limit of 1 MiB'};
    const isHeld = chunk && from >= chunk.from && to <= chunk.from + chunk.bytes.length;
    const bytes = isHeld ? chunk.bytes.subarray(from - chunk.from, to - chunk.from) : this.bytes(span);
    const text = bytes.toString().trim();
    const read = text ? readRecord(text) : {};
    if ('newer' in read) throw newerFormat(inLedger(this.name), Number(read.newer));
    return {span, ...read};
  }

  async *forwards(start: number): AsyncGenerator<Line> {
    const {size} = this.stats;
    let lineStart = start;
    for (let from = start; from < size; from += CHUNK_BYTES) {
      const bytes = this.bytes([from, Math.min(size, from + CHUNK_BYTES)]);
      for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) {
        yield this.line([lineStart, from + at], {from, bytes});
        lineStart = from + at + 1;
      }
      await yieldTurn();
    }
    if (lineStart < size) yield this.line([lineStart, size]);
  }

  /** The lines in a stretch of text that fails `isWorthReading` are passed over unread. */
  async *backwards(end = Infinity, isWorthReading?: (text: string) => boolean): AsyncGenerator<Line> {
    let lineEnd = Math.min(end, this.stats.size);
    for (let to = lineEnd; to > 0; to -= CHUNK_BYTES) {
      const from = Math.max(0, to - CHUNK_BYTES);
      const bytes = this.bytes([from, to]);
      let isWanted: boolean | undefined;
      for (let at = bytes.lastIndexOf(NEWLINE); at >= 0; at = at ? bytes.lastIndexOf(NEWLINE, at - 1) : -1) {
        // A line that runs on into the next stretch is always read, and may change what is worth reading.
        if (lineEnd <= to) isWanted ??= isWorthReading?.(bytes.toString('latin1')) ?? true;
        if (lineEnd > to || isWanted) yield this.line([from + at + 1, lineEnd], {from, bytes});
        lineEnd = from + at;
      }
      await yieldTurn();
    }
    yield this.line([0, lineEnd]);
  }
}

/** Undefined if the file has gone. */
export async function lineAt([name, ...span]: Place, excluded: Exclusions): Promise<Line | undefined> {
  const file = await DayFile.open(name, excluded);
  try {
    return file?.line(span);
  } finally {
    file?.close();
  }
}
