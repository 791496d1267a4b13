// CSV that a spreadsheet opens as the text that was written.
import {stringify} from 'csv-stringify/sync';

/** Starts a file. Without it, Excel reads the file in the system's old code page. */
export const CSV_MARK = '\ufeff';

/** An amount or a lone dash cannot call anything, and a quote before it would spoil sums. */
const HARMLESS = /^(-|[-+]?\p{Sc}?\d[\d.,]*( ?[%\p{Sc}])?)$/u;
/** A spreadsheet runs a cell that starts like this. One that splits at semicolons or tabs starts cells there. */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

const asText = (cell: string) => (HARMLESS.test(cell) ? cell : cell.replace(FORMULA_START, "$1'"));

export function csvText(rows: string[][]): string {
  const cells = rows.map((row) => row.map(asText));
  return stringify(cells, {record_delimiter: 'windows', quoted_match: /[;\s]/});
}
