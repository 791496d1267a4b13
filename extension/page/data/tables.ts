// Tables and grids: which cell lies in which column, and which rows are headers, footers or data.
import type {Cell, Drawn} from '../../../shared/data/rows';
import {textOf} from '../view/names';
import {CELLS} from '../view/roles';
import {ancestry, collect, type ViewNode} from '../view/tree';
import {cellOf, isOnlyTickBox, isPager, outermost, titleOf} from './cells';

export interface GridRow {
  node: ViewNode;
  index?: number;
  /** By column number, from 1. A spanning cell is in each place that it covers. */
  cells: Map<number, ViewNode>;
}

/** A row that is found and not yet read, since reading is what takes the time. */
export interface Entry {
  node: ViewNode;
  index?: number;
  read: () => Record<string, Cell>;
}

export type Listing = Omit<Drawn, 'rows'> & {entries: Entry[]};

const TABLES = new Set(['table', 'grid', 'treegrid']);
const MOST_SPAN = 100;

export const isTable = ({facts}: ViewNode) => TABLES.has(facts.role);
export const rowsIn = (table: ViewNode) => outermost(table, ({facts}) => facts.role === 'row');
export const numberIn = (attribute: string | null) => (Number(attribute) >= 1 ? Number(attribute) : undefined);

/** A grid with pinned columns draws each row in parts. Numbers that do not fit together are not trusted. */
function joinedByIndex(rows: GridRow[]): GridRow[] {
  const joined = new Map<number, GridRow>();
  for (const row of rows) {
    const index = numberIn(row.node.element.ariaRowIndex);
    if (!index && !row.cells.size) continue;
    const known = joined.get(index ?? 0)?.cells ?? [];
    const cells = new Map([...known, ...row.cells]);
    if (!index || cells.size < [...known].length + row.cells.size) return rows;
    joined.set(index, {node: row.node, index, cells});
  }
  return [...joined.values()].sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
}

export function gridOf(table: ViewNode): GridRow[] {
  const rows = rowsIn(table).map((node) => ({node, cells: new Map<number, ViewNode>()}));
  for (const [at, {node, cells}] of rows.entries()) {
    let column = 1;
    for (const cell of outermost(node, ({facts}) => CELLS.has(facts.role))) {
      while (cells.has(column)) column++;
      column = numberIn(cell.element.ariaColIndex) ?? column;
      const {colSpan = numberIn(cell.element.ariaColSpan) ?? 1, rowSpan = 1} =
        cell.element as Partial<HTMLTableCellElement>;
      for (const covered of rows.slice(at, at + Math.max(1, rowSpan))) {
        for (let across = 0; across < Math.min(colSpan, MOST_SPAN); across++) covered.cells.set(column + across, cell);
      }
    }
  }
  return joinedByIndex(rows);
}

/** The numbers of the columns that are drawn, in order. */
export const columnsOf = (grid: GridRow[]) =>
  [...new Set(grid.flatMap(({cells}) => [...cells.keys()]))].sort((a, b) => a - b);

function isHeaderRow({node, cells}: GridRow, isFirst: boolean): boolean {
  if (node.element.parentElement?.localName === 'thead') return true;
  const distinct = [...new Set(cells.values())];
  const isHeader = ({facts}: ViewNode) => facts.role === 'columnheader';
  // One cell across the table, below the headers, heads a group of rows and no column.
  if (!isFirst && distinct.length < 2) return false;
  return distinct.some(isHeader) && distinct.every((cell) => isHeader(cell) || !textOf(cell));
}

function headersIn(grid: GridRow[]): GridRow[] {
  const first = grid.findIndex((row, at) => !isHeaderRow(row, at === 0));
  return grid.slice(0, first < 0 ? grid.length : first);
}

/** A table that scrolls under fixed headers often has them in a table of their own, just before it. */
function headersBefore(table: ViewNode, width: number): GridRow[] {
  for (const holder of ancestry(table.parent).take(3)) {
    const tables = outermost(holder, isTable);
    const before = tables[tables.indexOf(table) - 1];
    if (!before) continue;
    const grid = gridOf(before);
    // One more column may stand over the scroll bar.
    const isAsWide = [width, width + 1].includes(columnsOf(grid).length);
    return isAsWide && headersIn(grid).length === grid.length
      ? grid.map(({node, cells}) => ({node, cells: new Map([...cells].slice(0, width))}))
      : [];
  }
  return [];
}

/** A table that only lays a page out: it has no headers, and a few rows that hold other tables or whole sections. */
export function isLayout(table: ViewNode, grid = gridOf(table)): boolean {
  if (table.facts.role !== 'table' || headersIn(grid).length) return false;
  const isSection = (node: ViewNode) => isTable(node) || /^(heading|frame|list|form)$/.test(node.facts.role);
  const holding = grid.filter(({node}) => collect(node, isSection).length > 0).length;
  // Where nearly every row of many holds one, each row is an item.
  return holding > 0 && !(holding > 3 && holding > grid.length * 0.8) && grid.length - holding < 8;
}

/** A table with no headers may lay each item out over a few rows that differ in their cells, such as a title and a byline. */
function joinedIntoItems(rows: GridRow[]): GridRow[] {
  const cellsOf = ({cells}: GridRow) => [...new Set(cells.values())];
  const widths = rows.map((row) => cellsOf(row).length);
  const period = widths.indexOf(widths[0] ?? 0, 1);
  if (period < 2 || new Set(widths.slice(0, period)).size < period) return rows;
  const irregular = widths.findIndex((width, at) => width !== widths[at % period]);
  const count = Math.floor((irregular < 0 ? rows.length : irregular) / period);
  if (count < 3 || rows.length - count * period > period) return rows;

  const items = Array.from({length: count}, (_, item) => {
    const parts = rows.slice(item * period, (item + 1) * period);
    const cells = new Map(parts.flatMap(cellsOf).map((cell, at) => [at + 1, cell]));
    return {node: (parts[0] as GridRow).node, cells};
  });
  return [...items, ...rows.slice(count * period)];
}

/** A footer that repeats the headers tells nothing, but a total does. */
function footerTexts(footers: GridRow[], titles: Record<string, string>): string[] {
  const saysMore = ({cells}: GridRow) =>
    [...cells].some(([column, cell]) => !isOnlyTickBox(cell) && titleOf(cell) && titleOf(cell) !== titles[column]);
  return footers.filter(saysMore).map(({node}) => textOf(node));
}

function holdsOnlyPager({cells}: GridRow): boolean {
  const [cell, another] = new Set(cells.values());
  return cells.size > 1 && !!cell && !another && isPager(cell);
}

export function listTable(table: ViewNode): Listing {
  const grid = gridOf(table);
  const own = headersIn(grid);
  const headers = own.length ? own : headersBefore(table, columnsOf(grid).length);
  const titles: Record<string, string> = {};
  const selectors: string[] = [];
  for (const column of columnsOf(headers)) {
    const cells = [...new Set(headers.flatMap((row) => row.cells.get(column) ?? []))];
    titles[column] = cells.map(titleOf).filter(Boolean).join(' ');
    const first = grid[own.length]?.cells.get(column);
    if (first && isOnlyTickBox(first) && cells.some(isOnlyTickBox)) selectors.push(`${column}`);
  }

  const isFooter = (row: GridRow) =>
    row.node.element.parentElement?.localName === 'tfoot' || (row === grid.at(-1) && holdsOnlyPager(row));
  const below = grid.slice(own.length);
  const body = below.filter((row) => !isFooter(row));
  const entries = (headers.length ? body : joinedIntoItems(body)).map(({node, index, cells}) => ({
    node,
    index,
    read: () => Object.fromEntries([...cells].map(([column, cell]) => [column, cellOf(cell)])),
  }));
  return {entries, titles, selectors, footers: footerTexts(below.filter(isFooter), titles)};
}
