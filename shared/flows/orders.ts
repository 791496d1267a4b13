// What the popup's Flows view asks of the worker, and the worker of the host. No agent's request leads to any of it.
import {lastingName} from '../request/agent-names';
import type {ListedFlow, RowResult, SavedFlow} from './results';
import type {TaughtEvent} from './teaching';

/** The agent that runs a flow for the popup. It asks for access like any other, and no other may take its name. */
export const POPUP_AGENT = 'Your flows';
export const isPopupAgent = (name: unknown) => typeof name === 'string' && lastingName(name) === POPUP_AGENT;

export interface RecordingState {
  /** The tab in which it began, and that tab's site. */
  tab: number;
  site: string;
  steps: number;
}

export interface FlowDetails extends ListedFlow {
  defaults?: Partial<Record<string, string>>;
  /** Each step in words. */
  outline?: string[];
}

export interface PickedFile {
  name: string;
  base64: string;
}

export interface RunOrder {
  flow: string;
  values: Record<string, string>;
  csv?: PickedFile;
}

/** `ignore` leaves out the columns that the run was refused for. */
export type WayOn = 'resume' | 'retry' | 'skip' | 'restart' | 'ignore';

export interface PopupRun {
  flow: string;
  file?: string;
  state: 'running' | 'pausing' | 'paused' | 'stopped' | 'refused' | 'done';
  /** Why it stopped or was refused. */
  problem?: string;
  waysOn: WayOn[];
  /** `label` is the row's first cell. */
  rows: (RowResult & {label?: string})[];
}

export interface NewFlow {
  name: string;
  /** Values in addresses or targets that are to be parameters, by name. */
  parameters: Record<string, string>;
}

interface RunOrders {
  listFlows: (nothing: null) => Promise<FlowDetails[]>;
  /** Resolves to the file's text, with which `restoreFlow` undoes it. */
  deleteFlow: (name: string) => Promise<string>;
  restoreFlow: (flow: {name: string; text: string}) => Promise<null>;
  startRun: (order: RunOrder) => Promise<null>;
  /** `csv` is a mended copy of the run's file. */
  continueRun: (order: {way: WayOn; csv?: PickedFile}) => Promise<null>;
  pauseRun: (nothing: null) => Promise<null>;
  dismissRun: (nothing: null) => Promise<null>;
  readRun: (nothing: null) => Promise<PopupRun | null>;
  /** As the text of a CSV file. */
  readResults: (nothing: null) => Promise<string>;
}

export interface FlowServices extends RunOrders {
  saveTaught: (flow: NewFlow & {events: TaughtEvent[]}) => Promise<SavedFlow>;
}

export interface FlowOrders extends RunOrders {
  startRecording: (order: {tab: number}) => Promise<void>;
  finishRecording: (flow: NewFlow) => Promise<SavedFlow>;
  discardRecording: (nothing: null) => Promise<void>;
}
