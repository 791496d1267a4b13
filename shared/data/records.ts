// From the rows of one page or many to records: named columns, links beside them, and no row buttons.
import {clip, quote} from '../text';
import type {Cell, Drawn} from './rows';

/** A row's cells by the name of their column, in order. */
export type NamedRow = Map<string, Cell>;

export interface Records {
  columns: string[];
  records: Record<string, string>[];
  /** What was left out on purpose, in words. */
  dropped: string[];
}

/** Makes names unique: the second "Total" is "Total 2". */
export function numbered(names: string[]): string[] {
  const taken = new Set<string>();
  const uses = new Map<string, number>();
  return names.map((name) => {
    let unique = name;
    while (taken.has(unique)) {
      uses.set(name, (uses.get(name) ?? 1) + 1);
      unique = `${name} ${uses.get(name) ?? ''}`;
    }
    taken.add(unique);
    return unique;
  });
}

const hasData = ({text, buttons, url}: Cell) => !!(buttons?.say || text || url);
const EMPTY: Cell = {text: ''};

/** Names a table's cells by its headers. A row that only repeats the headers, or holds nothing, is no row. */
export function namedRows({rows, titles, selectors = []}: Drawn): NamedRow[] {
  if (!titles) return rows.map(({cells}) => new Map(Object.entries(cells))).filter(({size}) => size);
  const isSpacer = (key: string) => !titles[key] && !rows.some(({cells}) => hasData(cells[key] ?? EMPTY));
  const keys = [...new Set([...Object.keys(titles), ...rows.flatMap(({cells}) => Object.keys(cells))])]
    .filter((key) => !selectors.includes(key) && !isSpacer(key))
    .sort((a, b) => Number(a) - Number(b));
  const names = numbered(keys.map((key) => titles[key] || `column ${key}`));
  const titled = keys.filter((key) => titles[key]);
  return rows
    .filter(({cells}) => titled.length < 2 || titled.some((key) => cells[key]?.text !== titles[key]))
    .filter(({cells}) => keys.some((key) => hasData(cells[key] ?? EMPTY)))
    .map(({cells}) => new Map(keys.map((key, at) => [names[at] ?? '', cells[key] ?? EMPTY])));
}

interface Column {
  name: string;
  /** What its buttons say, if that is the same in every row, so that they tell nothing about any. */
  rowButtons?: string;
  hasLinks: boolean;
  isOnlyButtons: boolean;
}

function columnsOf(rows: NamedRow[]): Column[] {
  const cellsByName = new Map<string, Cell[]>();
  for (const [name, cell] of rows.flatMap((row) => [...row])) {
    const cells = cellsByName.get(name) ?? [];
    cells.push(cell);
    cellsByName.set(name, cells);
  }
  return [...cellsByName].map(([name, cells]) => {
    const [said, another] = new Set(cells.flatMap(({buttons}) => buttons?.say ?? []));
    const rowButtons = rows.length > 1 && another === undefined ? said : undefined;
    const hasLinks = cells.some(({url}) => url);
    const hasText = cells.some(({text, buttons}) => (buttons ? buttons.rest : text));
    return {name, rowButtons, hasLinks, isOnlyButtons: rowButtons !== undefined && !hasText && !hasLinks};
  });
}

export function recordsOf(rows: NamedRow[]): Records {
  const [kept, dropped]: [Column[], string[]] = [[], []];
  for (const column of columnsOf(rows)) {
    if (!column.isOnlyButtons) kept.push(column);
    else if (column.rowButtons) dropped.push(`the buttons ${quote(clip(column.rowButtons, 60))} of each row`);
  }

  const fields = kept.flatMap(({name, rowButtons, hasLinks}) => {
    const textOf = ({text, buttons}: Cell) => (buttons && rowButtons !== undefined ? buttons.rest : text);
    const link = {title: `${name} url`, name, read: ({url = ''}: Cell) => url};
    return [{title: name, name, read: textOf}, ...(hasLinks ? [link] : [])];
  });
  const columns = numbered(fields.map(({title}) => title));
  const records = rows.map((row) => {
    const entries = fields.flatMap(({name, read}, at) => {
      const cell = row.get(name);
      return cell ? [[columns[at], read(cell)]] : [];
    });
    return Object.fromEntries(entries) as Record<string, string>;
  });
  return {columns, records, dropped};
}
