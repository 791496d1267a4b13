import type {Emulated} from '../browser/devices';
import type {Condition} from './condition';
import type {Envelope} from '../request/envelope';
import type {FlowList, FlowRun, SavedFlow} from '../flows/results';
import type {ClaimState, EvidenceReport, JudgedClaim} from '../ledger/claims';
import type {History} from '../ledger/entries';
import type {Match, Report, RequestSummary, Snapshot, Subject, TabSummary} from '../action/report';

interface Budgeted {
  subject: Subject;
  cursor?: string;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ElementDetails extends Match {
  tag: string;
  text: string;
  attributes: Record<string, string>;
  box: Box;
  options?: string[];
}

export interface ConsoleMessage {
  level: 'log' | 'warning' | 'error';
  text: string;
  source?: string;
}

export interface NetworkEntry extends RequestSummary {
  id: number;
  type: string;
  ms?: number;
}

export interface SavedFile {
  path: string;
  bytes: number;
}

export interface Held {
  holds: true;
  url: string;
  /** What was found. */
  actual: string;
}

/** Each command's `data`. A command that is not listed answers with a `Report`. */
interface Results {
  tabs: {tabs: TabSummary[]};
  snapshot: Snapshot;
  find: Budgeted & {matches: Match[]; total: number};
  get: Budgeted & ElementDetails;
  read: Budgeted & {url: string; title: string; text: string; path?: string};
  extract: Budgeted & {
    records: Record<string, string>[];
    total: number;
    path?: string;
    columns?: string[];
    pages?: number;
    sent?: boolean;
  };
  screenshot: SavedFile & {width: number; height: number; subject: Subject; labels?: string[]};
  pdf: SavedFile;
  console: Budgeted & {messages: ConsoleMessage[]};
  /** `text` holds the headers and bodies of the one `request` asked for. */
  network: Budgeted & {requests: NetworkEntry[]; text?: string};
  wait: Held & {waited_ms: number};
  /** The rest is there when a claim was verified. */
  verify: Held & {claim?: string; state?: ClaimState; check?: Condition; check_id?: string; execution?: string};
  claim: JudgedClaim;
  evidence: EvidenceReport;
  history: History;
  flow_save: SavedFlow;
  flow_list: FlowList;
  flow_run: FlowRun;
  /** `sent` and `next` sum up the steps; `skipped` counts those that did not run. */
  batch: Pick<Report, 'sent' | 'next'> & {steps: Envelope[]; skipped?: number};
  ask_user: {url: string; note?: string; view?: Snapshot};
  emulate: {emulated: Emulated};
  page_tools: Budgeted & {
    tools: {name: string; description: string; input_schema?: unknown; frame?: string}[];
    hint?: string;
  };
  stop: {stopped: true};
  eval: {value?: unknown; path?: string; bytes?: number};
  status: {
    version: string;
    agent: string;
    isolated: boolean;
    stopped?: boolean;
    tab?: TabSummary;
    limited_site_access?: boolean;
  };
  commands: {commands: {name: string; group: string; summary: string; level: string; args: object}[]};
}

export type Result<Name extends string> = Name extends keyof Results ? Results[Name] : Report;
