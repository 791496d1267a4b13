import type {RowState} from './run-mark';

export interface SavedFlow {
  path: string;
  steps: number;
  parameters: string[];
  /** The results columns that its readings fill. */
  columns?: string[];
  /** What the stretch held that the flow does not, and why. */
  left_out?: string[];
}

export interface ListedFlow {
  name: string;
  site?: string;
  steps?: number;
  parameters?: {name: string; secret?: boolean; required?: boolean}[];
  /** Why the file cannot be run. */
  problem?: string;
}

export interface FlowList {
  folder: string;
  flows: ListedFlow[];
}

export interface RowResult {
  row: number;
  state: RowState;
  problem?: string;
  /** What the app last said in answer to the row. */
  answer?: string;
  /** What its readings found, by column. */
  read?: Record<string, string>;
}

/** A run that went to the end. `rows` and `steps` count this call, so they leave out what was done before a resume. */
export interface FlowRun {
  path: string;
  rows: number;
  steps: number;
  sent: boolean;
  next: 'proceed';
  /** The rows that failed before a resume, and were not done since. */
  failed_rows?: number[];
  /** What the readings of the first rows found. The results file has all. */
  read?: Record<string, string | number>[];
  results?: string;
  /** The columns that `ignore` left out. */
  unused_columns?: string[];
}
