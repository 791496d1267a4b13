// Walks the ledger from the newest record back, pairing each action's outcome with its intent.
import {Failure} from '../../shared/request/failure';
import {ANOTHER_SITE, hasIntent, plainWordsIn, type Happening} from '../../shared/ledger/entries';
import type {Stored} from '../../shared/ledger/records';
import {KINDS} from '../../shared/ledger/terms';
import {formatLine} from '../../shared/view/outline';
import {refusal} from '../../shared/request/reply';
import {lostReport} from '../../shared/action/verdict';
import {z} from '../../shared/zod';
import {catalogOf} from './catalog';
import {DayFile, Exclusions} from './day-file';
import {fileFor, ledgerFiles} from './folder';

/** A file, where to go on in it, and the outcomes already seen whose intents are still to come. */
const cursorParts = z.tuple([z.string(), z.int().min(0), z.array(z.tuple([z.string(), z.number()]))]);
/** Intents are written as calls start, so one that is this much older means that the awaited one never was. */
const INTENT_LAG_MS = 60_000;

function parseCursor(cursor: string) {
  try {
    return cursorParts.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new Failure('PROTOCOL', 'history: that cursor is not one that history gave', {hint: 'Start without one.'});
  }
}

function unfinished(intent: Stored<'intent'>): Happening & {type: 'call'} {
  const {hint, ...evidence} = lostReport();
  const failure = new Failure('INTERNAL', 'no outcome is recorded: it was cut off, or is still running', {
    hint,
    evidence,
  });
  const args = intent.target === undefined ? {} : {target: intent.target};
  return {
    ...intent,
    type: 'call',
    args,
    reply: {...refusal(intent.command, failure), duration_ms: 0},
    unfinished: true,
  };
}

/** What an entry can say that its stored line does not. */
const ADDED_WORDS = JSON.stringify([
  KINDS,
  ANOTHER_SITE,
  formatLine({role: '', name: '', hint: 'x'}),
  unfinished({version: 1, type: 'intent', profile: '', id: '', at: 0, agent: '', command: ''}).reply,
]).toLowerCase();

/** The longest word of a search that the stored line of every hit has. A time is stored as a number. */
function storedWordIn(search: string): string | undefined {
  const mayBeTime = (word: string) => /^(\d{0,4}|\d{0,2}t\d{0,2}|\d{0,3}z)$/.test(word);
  return plainWordsIn(search).find((word) => !mayBeTime(word) && !ADDED_WORDS.includes(word));
}

export class Happenings {
  readonly excluded = new Exclusions();
  private file?: string;
  private end = Infinity;
  private readonly awaited: Map<string, number>;

  /** `since`, `profile` and `search` only spare work: other records may still be given. */
  constructor(private readonly from: {cursor?: string; since?: number; profile?: string; search?: string} = {}) {
    const [file, end, awaited] = from.cursor === undefined ? [] : parseCursor(from.cursor);
    this.file = file;
    this.end = end ?? Infinity;
    this.awaited = new Map(awaited);
  }

  /** Continues after the happening that was last given. */
  private get cursor(): string {
    return Buffer.from(JSON.stringify([this.file, this.end, [...this.awaited]])).toString('base64url');
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Happening> {
    const {file: first, end} = this;
    const oldest = fileFor(Math.max(0, this.from.since ?? 0));
    for (const name of ledgerFiles().reverse()) {
      const file = name >= oldest && name <= (first ?? name) && (await DayFile.open(name, this.excluded));
      if (!file) continue;
      this.file = name;
      try {
        const lines = file.backwards(name === first ? end : undefined, await this.markFor(file));
        for await (const {span, record, unreadable} of lines) {
          this.end = span[0];
          if (unreadable) this.excluded.add(`${name} at byte ${span[0]}: ${unreadable}`);
          if (record?.type === 'call' && hasIntent(record.command)) this.awaited.set(record.id, record.at);
          if (record?.type === 'call' || record?.type === 'decision') yield record;
          if (record?.type === 'intent' && !this.wasCompleted(record)) yield unfinished(record);
        }
      } finally {
        file.close();
      }
    }
  }

  /** `select` gives what to list for a happening, or nothing. There is a cursor only if there is more. */
  async page<Item>(limit: number, select: (happening: Happening) => Item | undefined) {
    const entries: Item[] = [];
    let cursor: string | undefined;
    // What is met after a page is full belongs to the next one, if there is one.
    let subject = this.excluded.subject();
    for await (const happening of this) {
      const item = select(happening);
      if (item === undefined) continue;
      if (cursor) return {entries, subject, cursor};
      if (entries.push(item) === limit) [cursor, subject] = [this.cursor, this.excluded.subject()];
    }
    return {entries, subject: this.excluded.subject()};
  }

  /** What a line must hold to be worth parsing. A search has to name unreadable lines, so skips none in such a file. */
  private async markFor(file: DayFile): Promise<RegExp | undefined> {
    const {search, profile} = this.from;
    const word = search && storedWordIn(search);
    if (word && !(await catalogOf(file)).excluded.total) return new RegExp(word, 'i');
    return profile ? new RegExp(profile.replace(/\W/g, '.')) : undefined;
  }

  private wasCompleted({id, at}: Stored<'intent'>): boolean {
    const found = this.awaited.delete(id);
    for (const [other, started] of this.awaited) if (started > at + INTENT_LAG_MS) this.awaited.delete(other);
    return found;
  }
}
