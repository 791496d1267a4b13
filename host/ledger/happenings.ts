// Walks the ledger from the newest record back, pairing each action's outcome with its intent and its amendments.
import {Failure} from '../../shared/request/failure';
import {amended} from '../../shared/ledger/amendments';
import {ANOTHER_SITE, hasIntent, plainWordsIn, type Happening, type RecordedCall} from '../../shared/ledger/entries';
import type {Stored} from '../../shared/ledger/records';
import {KINDS} from '../../shared/ledger/terms';
import {formatLine} from '../../shared/view/outline';
import {refusal} from '../../shared/request/reply';
import {lostReport} from '../../shared/action/verdict';
import {z} from '../../shared/zod';
import {catalogOf} from './catalog';
import {DayFile, Exclusions, lineAt, type Place} from './day-file';
import {dayOf, ledgerFiles} from './folder';

const offset = z.int().min(0);
const cursorParts = z.tuple([
  // A file, and where to go on in it.
  z.string(),
  offset,
  // The outcomes already seen whose intents are still to come.
  z.array(z.tuple([z.string(), z.number()])),
  // The places of the amendments already seen whose actions are still to come.
  z.array(z.tuple([z.string(), offset, offset])).default([]),
]);
/** Intents are written as calls start, so one that is this much older means that the awaited one never was. */
const INTENT_LAG_MS = 60_000;

function parseCursor(cursor: string) {
  try {
    return cursorParts.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new Failure('PROTOCOL', 'history: that cursor is not one that history gave', {hint: 'Start without one.'});
  }
}

export function unfinished(intent: Stored<'intent'>): RecordedCall {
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
  /** By the id of their action, oldest first. */
  private readonly amendments = new Map<string, {record: Stored<'amendment'>; place: Place}[]>();
  private readonly carried: Place[];

  /** `since` and `search` only spare work: other records may still be given. */
  constructor(private readonly from: {cursor?: string; since?: number; search?: string} = {}) {
    const [file, end, awaited, carried = []] = from.cursor === undefined ? [] : parseCursor(from.cursor);
    this.file = file;
    this.end = end ?? Infinity;
    this.awaited = new Map(awaited);
    this.carried = carried;
  }

  /** Continues after the happening that was last given. */
  private get cursor(): string {
    const places = [...this.amendments.values()].flatMap((own) => own.map(({place}) => place).reverse());
    return Buffer.from(JSON.stringify([this.file, this.end, [...this.awaited], places])).toString('base64url');
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Happening> {
    const {file: first, end} = this;
    const oldest = dayOf(Math.max(0, this.from.since ?? 0));
    const names = ledgerFiles();
    for (const place of this.carried) if (names.includes(place[0])) await this.readAmendment(place);
    for (const name of names.reverse()) {
      const file = name >= oldest && name <= (first ?? name) && (await DayFile.open(name, this.excluded));
      if (!file) continue;
      this.file = name;
      try {
        const mark = await this.markFor(file);
        // An amendment may hold the word that its action lacks, and the other way round.
        const isWorthReading = (text: string) =>
          !mark || this.amendments.size > 0 || mark.test(text) || text.includes('"amendment"');
        const lines = file.backwards(name === first ? end : undefined, isWorthReading);
        for await (const {span, record, unreadable} of lines) {
          this.end = span[0];
          if (unreadable) this.excluded.add(`${name} at byte ${span[0]}: ${unreadable}`);
          if (record?.type === 'call' && hasIntent(record.command)) this.awaited.set(record.id, record.at);
          if (record?.type === 'amendment') this.holdAmendment(record, [name, ...span]);
          if (record?.type === 'call') yield this.withAmendments(record);
          if (record?.type === 'decision') yield record;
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
    const {search} = this.from;
    const word = search && storedWordIn(search);
    return word && !(await catalogOf(file)).excluded.total ? new RegExp(word, 'i') : undefined;
  }

  private holdAmendment(record: Stored<'amendment'>, place: Place) {
    this.amendments.set(record.action, [{record, place}, ...(this.amendments.get(record.action) ?? [])]);
  }

  private async readAmendment(place: Place) {
    const record = (await lineAt(place, this.excluded))?.record;
    if (record?.type === 'amendment') this.holdAmendment(record, place);
  }

  private withAmendments(call: Stored<'call'>): Happening {
    const own = this.amendments.get(call.id)?.map(({record}) => record);
    this.amendments.delete(call.id);
    return amended(call, own);
  }

  private wasCompleted({id, at}: Stored<'intent'>): boolean {
    const found = this.awaited.delete(id);
    for (const [other, started] of this.awaited) if (started > at + INTENT_LAG_MS) this.awaited.delete(other);
    return found;
  }
}
