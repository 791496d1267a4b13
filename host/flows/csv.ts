// A CSV file as rows of a flow's parameters. The header is the line that names them, whatever separates its cells.
import {CsvError, parse, type Options} from 'csv-parse/sync';
import {Failure} from '../../shared/request/failure';
import {type Values} from '../../shared/flows/flow';
import {FLOW_LIMITS} from '../../shared/flows/limits';
import {asParameter} from '../../shared/flows/template';
import {count, quote} from '../../shared/text';

export interface Table {
  /** The parameters that have a column, and the columns that are no parameter. */
  columns: string[];
  unused: string[];
  rows: {line: number; values: Values}[];
}

const DELIMITERS = [',', ';', '\t', '|'];
/** A title, or a spreadsheet's `sep=` line, may stand above the header. */
const HEADER_LINES = 20;
const HEADER_CHARS = 100_000;
const TOTAL = /^(grand |sub-?)?(totals?|sum|average):?$/i;
const BRACKETED = /^(\([^()\d]{1,12}\)|\[[^[\]\d]{1,12}\])$/;
const UNIT =
  /^(in )?([%\p{Sc}]|°[CF]|[kmµ]?g|t|lbs?|oz|[kcm]?m[²³]?|ft|mi|m?l|m?s|sec|min|hrs?|hours|days|kWh?|[kMGT]B|pcs|pieces|units?|count|EUR|USD|GBP|CHF|JPY|CNY|INR|CAD|AUD|[ymd]{2,4}([./-][ymd]{2,4}){2})$/iu;
const CONTROL = /(?![\t\n])\p{Cc}/u;
const OPTIONS: Options = {relax_column_count: true, relax_quotes: true, trim: true};

const mistake = (message: string, hint: string) => new Failure('PROTOCOL', message, {hint});

function findHeader(text: string, parameters: string[]) {
  const lines = text.slice(0, HEADER_CHARS).split('\n', HEADER_LINES);
  const candidates = lines.flatMap((line, index) =>
    DELIMITERS.map((delimiter) => {
      const cells = line.split(delimiter).map(asParameter);
      return {index, delimiter, known: parameters.filter((name) => cells.includes(name)).length};
    }),
  );
  const most = Math.max(...candidates.map(({known}) => known));
  const best = candidates.find(({known}) => known && known === most);
  if (best) return {...best, offset: lines.slice(0, best.index).reduce((sum, line) => sum + line.length + 1, 0)};
  throw mistake("it has no header that names one of the flow's parameters", `They are ${parameters.join(', ')}.`);
}

function recordsOf(text: string, delimiter: string, linesAbove: number) {
  const records: {line: number; cells: string[]}[] = [];
  let line = linesAbove + 1;
  const keep = (cells: string[], {lines}: {lines: number}) => {
    if (cells.some(Boolean)) records.push({line, cells});
    if (records.length > FLOW_LIMITS.rows + 1) throw mistake(`it has over ${FLOW_LIMITS.rows} rows`, 'Split it.');
    line = linesAbove + lines + 1;
    return null;
  };
  try {
    parse(text, {...OPTIONS, delimiter, on_record: keep});
  } catch (error) {
    // The parser's own message quotes the cell, which may be a secret.
    if (!(error instanceof CsvError)) throw error;
    throw mistake(
      `line ${line} has a quote that is not closed where its cell ends`,
      'Write a quote in a quoted cell twice.',
    );
  }
  return records;
}

/** A row whose every cell is a unit, above a column of amounts. */
function isUnits([cells = [], ...below]: string[][]): boolean {
  const hasAmounts = (column: number) => below.every((row) => /^[^\p{L}]*$/u.test(row[column] ?? ''));
  const isUnit = (cell: string, column: number) => (BRACKETED.test(cell) || UNIT.test(cell)) && hasAmounts(column);
  return below.length > 0 && cells.every((cell, column) => !cell || isUnit(cell, column));
}

/** Why a row looks like a spreadsheet's or a chat's trimming, which must not be typed into a page as data. */
function trimming(rows: string[][], index: number): string | undefined {
  const [label = '', ...others] = rows[index]?.filter(Boolean) ?? [];
  if (!others.length && /^```\w*$/.test(label)) return 'a code fence';
  if (index === 0 && isUnits(rows)) return 'a row of units';
  const isTotal = TOTAL.test(label) && others.every((cell) => /\d/.test(cell));
  return index > 0 && index === rows.length - 1 && isTotal ? 'a total' : undefined;
}

/** `parameters` are those that a column may give. */
export function parseTable(source: string, parameters: string[]): Table {
  const text = source.replace(/\r\n?/g, '\n');
  const {index, offset, delimiter} = findHeader(text, parameters);
  const [{cells: header} = {cells: []}, ...records] = recordsOf(text.slice(offset), delimiter, index);
  const names = header.map(asParameter);
  const columns = names.filter((name) => parameters.includes(name));
  const twice = columns.find((name, at) => columns.indexOf(name) !== at);
  if (twice) throw mistake(`two columns are called ${quote(twice)}`, 'Remove or rename one.');
  if (!records.length) throw mistake('it has a header, but no rows', 'Add a row for each run.');

  const width = header.findLastIndex(Boolean) + 1;
  const table = records.map(({cells}) => cells);
  const rows = records.map(({line, cells}, row) => {
    const looks = trimming(table, row);
    if (looks) throw mistake(`line ${line} looks like ${looks}`, 'Remove it or, if it is data, move it to the middle.');
    if (cells.length < width || cells.slice(width).some(Boolean)) {
      const hint = `Give each row a cell for each column, quote a cell that holds ${quote(delimiter)}, and remove notes.`;
      throw mistake(`line ${line} has ${count(cells.length, 'cell')}, but the header names ${width}`, hint);
    }
    if (cells.some((cell) => CONTROL.test(cell)))
      throw mistake(`line ${line} has a control character, which cannot be typed`, 'Remove it.');
    if (width > 1 && names.every((name, at) => name === asParameter(cells[at] ?? '')))
      throw mistake(`line ${line} repeats the header`, 'Remove it.');
    return {line, values: new Map(columns.map((name) => [name, cells[names.indexOf(name)] ?? '']))};
  });
  return {columns, unused: header.filter((cell, at) => cell && !columns.includes(names[at] ?? '')), rows};
}
