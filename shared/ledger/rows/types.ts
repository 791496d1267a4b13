// The ledger in a person's words, as the popup's Activity view and the HTML report show it.
import type {NamedValue} from '../../consent/question';
import type {RowState} from '../../flows/run-mark';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

export interface Outcome {
  words: string;
  tone: Tone;
}

/** One call or decision. */
export interface Row {
  id: string;
  /** When it ended. */
  at: number;
  /** Readings, which include a flow's own look-ups, are folded away. */
  kind: 'action' | 'check' | 'reading' | 'decision';
  /** Such as `Clicked “Save”`. */
  title: string;
  outcome?: Outcome;
  /** The most telling fact, in one line. */
  gist?: string;
  isProblem: boolean;
  /** The row of its flow's table. */
  flowRow?: number;
}

/** What an open row shows. */
export interface Details {
  lists: {title: string; lines: string[]}[];
  facts: NamedValue[];
}

export interface RunSummary {
  flow: string;
  /** Consecutive rows in one state. `words` are such as `Rows 1–7 done`. */
  ranges: {state: RowState; rows: number; words: string}[];
}

/** One agent's work on one site with no long pause, or one run of a flow. With no agent, the user's own decisions. */
export interface Stretch {
  /** That of its first row. */
  id: string;
  agent?: string;
  site?: string;
  from: number;
  to: number;
  /** Such as `12 actions, 2 checks`. */
  counts: string;
  /** What it sent to the site, such as `2 actions sent data: “Save”, “Publish”`. */
  sent?: string;
  problems: number;
  latestProblem?: string;
  run?: RunSummary;
}

export interface Filter {
  search?: string;
  onlyProblems?: boolean;
  agent?: string;
  site?: string;
  /** `hour`, `today`, `week`, or a local day such as `2027-01-31`. */
  time?: string;
}

/** What the user has done with a stretch. */
export interface StretchView {
  isOpen?: boolean;
  rows?: number;
  showsReadings?: boolean;
}

export interface ActivityQuery {
  filter: Filter;
  oldestFirst?: boolean;
  /** How many stretches to list. */
  limit: number;
  /** By the stretch's id. */
  views: Partial<Record<string, StretchView>>;
  /** The ids of the rows that are open. */
  openRows: string[];
  /** An answer from the newest records alone will do, if reading them all would take long. */
  isUrgent?: boolean;
}

/** The start of a list. Items that the user has open are `kept`, even after newer ones have pushed them out. */
export interface Listed<Item> {
  first: Item[];
  hidden: number;
  kept: Item[];
}

export interface ShownStretch extends Stretch {
  /** Missing while the stretch is closed. */
  rows?: Listed<Row>;
  /** How many of its rows can be folded away. */
  readings: number;
}

/** Each value of a filter, with how many records choosing it would give. */
export type Choices = [value: string, count: number][];

export interface ActivityPage {
  stretches: Listed<ShownStretch>;
  choices: {problems: number; agents: Choices; sites: Choices; times: Choices};
  /** Those of the open rows, by id. */
  details: Partial<Record<string, Details>>;
  /** Only the newest records were read. */
  isPartial?: boolean;
}
