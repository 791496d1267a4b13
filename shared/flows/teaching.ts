// What the page and the worker note while a person shows a job.
import type {Described} from '../ledger/activity';

export interface ShownStep {
  kind: 'step';
  command: 'open' | 'close' | 'click' | 'fill' | 'press' | 'select' | 'check' | 'drag' | 'upload';
  args?: Record<string, unknown>;
  element?: Described;
  /** The same for steps on one element. */
  elementId?: string;
  destination?: Described;
  /** What the pointer may have had to rest on for the element to show. */
  hover?: Described;
  /** It may have been idle, as a click on plain text is, so it counts only if the page answered it. */
  mayBeIdle?: boolean;
}

export type PageEvent =
  | ShownStep
  /** The last two clicks were one double click. */
  | {kind: 'double_click'}
  /** The last click opened the file chooser, which an upload does by itself. */
  | {kind: 'file_chooser'}
  | {kind: 'dialog'; type: string; message: string; accept: boolean; text?: string}
  /** All that has changed since the last step. */
  | {kind: 'changes'; lines: string[]}
  | {kind: 'page_answer'; answer?: string[]}
  | {kind: 'not_recorded'; what: string};

export type BrowserEvent =
  | {kind: 'write'; endedAt: number; status: number}
  | {kind: 'arrived'; isNewDocument: boolean}
  | {kind: 'tab_opened'; opened: number};

/** `url` is the tab's address at the time. */
export type TaughtEvent = (PageEvent | BrowserEvent) & {at: number; tab: number; url: string};

export interface RecorderMessage {
  recorder: true;
  at: number;
  /** With none, it asks the worker to see that the tab's frames have recorders if, and only if, they should. */
  event?: PageEvent;
  /** Values of secret fields. The worker holds them only to mask them where a later page repeats them. */
  secrets?: string[];
}

/** The events on which the page's own world tells of a dialog, and is told to stop. */
export const DIALOG_EVENT = 'tabwitness-dialog';
export const RECORDING_ENDED_EVENT = 'tabwitness-recording-ended';
