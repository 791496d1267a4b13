// What became of each row, and the CSV file that says so. A row's line is added as it ends, so a crash loses none.
import {appendFileSync, existsSync} from 'node:fs';
import {parse} from 'csv-parse/sync';
import {FLOW_LIMITS} from '../../shared/flows/limits';
import type {FlowRun, RowResult} from '../../shared/flows/results';
import type {RowState} from '../../shared/flows/run-mark';
import {Failure} from '../../shared/request/failure';
import {clip} from '../../shared/text';
import {CSV_MARK, csvText} from '../csv';
import {removeFile} from '../files';
import {replaceFile} from '../stored-file';
import {readFileAs} from './files';
import type {Plan} from './plan';
import type {Progress} from './progress';

const OWN_COLUMNS = ['row', 'result', 'problem', 'answer'];
const STATE_WORDS: Record<RowState, string> = {done: 'done', failed: 'failed', running: 'cut off', not_run: 'not run'};
const READINGS_IN_REPLY = 50;
const READING_CHARS_IN_REPLY = 300;

export class Results {
  readonly rows: RowResult[];
  private readonly readColumns: string[];
  private readonly inputColumns: string[];
  private readonly firstRow: number;

  constructor(
    private readonly plan: Plan,
    private readonly progress: Progress,
  ) {
    const {steps, parameters} = plan.flow;
    const failed = new Set(progress.failedRows());
    const stateOf = (index: number) => (failed.has(index + 1) ? 'failed' : index < progress.row ? 'done' : 'not_run');
    this.rows = plan.rows.map((_, index) => ({row: index + 1, state: stateOf(index)}));
    this.readColumns = [...new Set(steps.flatMap(({command, column = 'value'}) => (command === 'get' ? column : [])))];
    this.inputColumns = plan.columns.filter((name) => !parameters[name]?.secret);
    this.firstRow = progress.row;

    const earlier = progress.results;
    const path = plan.results ?? earlier;
    if (!path) return;
    if (path === earlier && existsSync(path)) this.takeOver(this.readBack(path));
    else if (existsSync(path))
      throw new Failure('PROTOCOL', `${path} exists already`, {hint: 'Give the results another name.'});
    progress.results = path;
    replaceFile(path, this.text(progress.row));
  }

  /** Keeps what an earlier call of this run found out about the rows that it reached. */
  takeOver(earlier: RowResult[]) {
    const reached = this.progress.row + Math.sign(this.progress.step);
    for (const {row, problem, answer, read} of earlier) {
      const own = this.rows[row - 1];
      if (own && row <= reached)
        Object.assign(own, {problem: own.state === 'failed' ? problem : undefined, answer, read});
    }
  }

  update(index: number, {read, ...rest}: Partial<RowResult>) {
    const row = this.rows[index];
    if (row) Object.assign(row, rest, read && {read: {...row.read, ...read}});
  }

  finish(index: number) {
    const hasFailed = this.progress.failedRows().includes(index + 1);
    this.update(index, hasFailed ? {state: 'failed'} : {state: 'done', problem: undefined});
    const {results} = this.progress;
    if (results) appendFileSync(results, csvText([this.cellsOf(index)]));
  }

  /** A run that stopped before it entered anything leaves no file in the way of the next try. */
  close() {
    const {results, hasStarted, row} = this.progress;
    if (!results) return;
    if (hasStarted || row) replaceFile(results, this.text());
    else removeFile(results);
  }

  text(rows = this.rows.length): string {
    return CSV_MARK + csvText([this.header(), ...this.rows.slice(0, rows).map((_, index) => this.cellsOf(index))]);
  }

  firstReadings(): FlowRun['read'] {
    const withReadings = this.rows.slice(this.firstRow).filter(({read}) => read);
    const readings = withReadings.slice(0, READINGS_IN_REPLY).map(({row, read = {}}) => {
      const clipped = Object.entries(read).map(
        ([column, value]) => [column, clip(value, READING_CHARS_IN_REPLY)] as const,
      );
      return {...Object.fromEntries(clipped), row};
    });
    return readings.length ? readings : undefined;
  }

  private header(): string[] {
    return [...OWN_COLUMNS, ...this.readColumns, ...this.inputColumns];
  }

  private cellsOf(index: number): string[] {
    const {row, state, problem = '', answer = '', read} = this.rows[index] as RowResult;
    const values = this.plan.rows[index]?.values;
    return [
      ...[String(row), STATE_WORDS[state], problem, answer],
      ...this.readColumns.map((column) => read?.[column] ?? ''),
      ...this.inputColumns.map((name) => values?.get(name) ?? ''),
    ];
  }

  private readBack(path: string): RowResult[] {
    const [header = [], ...lines] = readFileAs(path, 4 * FLOW_LIMITS.csvBytes, (text) => parse(text));
    if (header.join() !== this.header().join()) {
      const hint = 'Give the results another name, and keep this file for the earlier rows.';
      throw new Failure('PROTOCOL', `${path} no longer has the columns that the run writes`, {hint});
    }
    return lines.map(([row, , problem, answer, ...cells]) => {
      const read = this.readColumns.map((column, at) => [column, cells[at] ?? ''] as const);
      return {row: Number(row), state: 'done', problem, answer, read: Object.fromEntries(read)};
    });
  }
}
