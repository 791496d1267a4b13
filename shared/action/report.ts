export type Verdict =
  'intercepted' | 'unchanged' | 'changed' | 'not_checked' | 'unknown' | 'navigated' | 'not_kept' | 'no_effect';

export type Next = 'proceed' | 'inspect' | 'confirm' | 'dismiss' | 'wait' | 'retry' | 'stop';

/** What a reading left out, or could not read. */
export interface Subject {
  complete: boolean;
  excluded: string[];
}

export interface Snapshot {
  url: string;
  title: string;
  text: string;
  subject: Subject;
  cursor?: string;
}

export interface RequestSummary {
  method: string;
  url: string;
  status?: number;
  /** Why no answer came. `blocked` is Chrome refusing to send it. */
  error?: string;
}

export interface DialogSummary {
  type: string;
  message: string;
  default_text?: string;
}

export interface TabSummary {
  id: number;
  url: string;
  title?: string;
  current?: boolean;
}

export interface DownloadSummary {
  url: string;
  state: 'in_progress' | 'complete' | 'interrupted';
  path?: string;
  bytes?: number;
  error?: string;
}

/** The answer to every action. Lists that would be empty are left out. */
export interface Report {
  verdict: Verdict;
  reason: string;
  sent: boolean;
  next: Next;
  hint?: string;
  changes?: string[];
  /** Changes during the watch whose cause could not be told. */
  unattributed?: string[];
  /** An earlier action failed after its reply. `late` starts with that. */
  failed_late?: true;
  /** Effects of the tab's previous action that landed after its reply. */
  late?: string[];
  /** The app's own words, when it said no. */
  refusal?: string[];
  requests?: RequestSummary[];
  errors?: string[];
  pending?: string[];
  dialog?: DialogSummary;
  tab?: TabSummary;
  download?: DownloadSummary;
  url?: string;
  status?: number;
  view?: Snapshot;
  /** What was in the way of an intercepted action. */
  blocker?: string;
  expected?: unknown;
  actual?: unknown;
  /** `already_true`: the condition held before the action, so it proves nothing. */
  expect?: 'met' | 'already_true' | 'not_met';
  /** What the user wrote with their answer to a question. */
  note?: string;
  /** What a page's tool answered. */
  result?: string;
  at_end?: boolean;
  watched_ms?: number;
}

export interface Match {
  ref: string;
  role: string;
  name: string;
  /** The text around it, to tell it from its namesakes. */
  context?: string;
  hint?: string;
  value?: string;
  states?: string[];
}
