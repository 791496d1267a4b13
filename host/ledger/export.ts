// History as JSON lines or CSV.
import type {Args} from '../../shared/commands';
import {Failure} from '../../shared/request/failure';
import type {Entry, HistoryPage} from '../../shared/ledger/entries';
import {LEDGER_LIMITS} from '../../shared/ledger/terms';
import type {Result} from '../../shared/commands/results';
import {CSV_MARK, csvText} from '../csv';
import {Exclusions} from './day-file';
import {extensionOf, outputPath, writeNew} from './output';

export type ReadPage = (query: Args<'history'>) => Promise<HistoryPage>;

const PAGE = 1000;
const COLUMNS: (keyof Entry)[] = [
  ...(['at', 'id', 'kind', 'agent', 'command', 'site', 'url', 'target', 'args', 'ok', 'verdict', 'reason'] as const),
  ...(['sent', 'code', 'decision', 'message', 'changes', 'requests', 'duration_ms'] as const),
  ...(['next', 'failed_late', 'refusal', 'errors', 'download'] as const),
];

function cellOf(entry: Entry, column: keyof Entry): string {
  const value = entry[column];
  const isLines = Array.isArray(value) && column !== 'requests';
  if (isLines) return (value as string[]).join('\n');
  if (value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export const FORMATS = {
  jsonl: {head: '', body: (entries: Entry[]) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('')},
  csv: {
    head: csvText([COLUMNS]),
    body: (entries: Entry[]) => csvText(entries.map((entry) => COLUMNS.map((column) => cellOf(entry, column)))),
  },
};

export async function exportHistory(
  {format, file, ...query}: Args<'history'>,
  read: ReadPage,
): Promise<Result<'history'>> {
  const path = file && outputPath(file, format ? [format] : Object.keys(FORMATS));
  const chosen = format ?? (extensionOf(path ?? '') as keyof typeof FORMATS);
  const {head, body} = FORMATS[chosen];
  const most = query.limit ?? (path ? Infinity : LEDGER_LIMITS.page);
  const excluded = new Exclusions();
  let {cursor} = query;
  let exported = 0;

  async function* pieces() {
    yield path && chosen === 'csv' ? CSV_MARK + head : head;
    do {
      const page = await read({...query, cursor, limit: Math.min(PAGE, most - exported)});
      for (const name of page.subject.excluded) excluded.add(name);
      exported += page.entries.length;
      cursor = page.cursor;
      yield body(page.entries);
    } while (cursor && exported < most);
  }

  let text = '';
  if (path) await writeNew(path, pieces());
  else for await (const piece of pieces()) text += piece;
  if (cursor && query.limit === undefined) {
    throw new Failure('PROTOCOL', `history: over ${LEDGER_LIMITS.page} records match, too many for a reply`, {
      hint: 'Write them to a file with file, or narrow them with since or limit.',
    });
  }
  return {...(path ? {path} : {text}), exported, subject: excluded.subject(), cursor};
}
