// What the three processes say to each other. None of it can widen what an agent may do.
import type {FlowServices} from '../flows/orders';
import type {SentRunMark} from '../flows/run-mark';
import type {Activity, Decision} from '../ledger/activity';
import type {LedgerServices} from '../ledger/services';
import type {PictureServices} from '../secrets/services';
import type {Envelope, ErrorBody} from './envelope';
import type {SavedFile} from '../commands/results';

export interface Call {
  type: 'call';
  call: number;
  agent: string;
  command: string;
  args: object;
  /** A flow's secret values, to be kept out of this agent's records whatever field they go into. */
  secrets?: string[];
  /** The call is part of a flow's run. */
  run?: SentRunMark;
  /** The agent stays connected until it ends, which a shell command does not. */
  stays?: boolean;
}

/** The extension refuses a nameless command at once, whatever its queues hold, and so shows that it is alive. */
export const PING = {agent: '', command: '', args: {}};

export interface Cancel {
  type: 'cancel';
  call: number;
}

export interface Reply {
  type: 'reply';
  call: number;
  envelope: Envelope;
}

/** What the host passes on to the process of the agent that uploads. */
export interface UploadServices {
  inspectFiles: (paths: string[]) => {path: string; name: string; bytes: number; modified: number}[];
  /** Base64. */
  readFile: (part: {path: string; from: number; bytes: number}) => string;
}

/** What the extension may ask of the host, which has the disk. */
export interface HostServices extends LedgerServices, PictureServices, UploadServices, FlowServices {
  saveFile: (file: {name: string; content: string; encoding: 'utf8' | 'base64'}) => SavedFile;
  removeStopFile: (nothing: null) => null;
}

export interface Question<Services> {
  type: 'question';
  question: number;
  service: keyof Services;
  input: unknown;
  /** The agent for whose call it is asked. */
  agent?: string;
}

export interface Answer {
  type: 'answer';
  question: number;
  result?: unknown;
  error?: ErrorBody;
}

export type ToBrowser = {type: 'hello'; version: string} | Call | Cancel | {type: 'left'; agent: string} | Answer;

export type FromBrowser =
  | {type: 'hello'; version: string; profileId: string}
  | Reply
  | {type: 'activity'; activity: Activity | Decision}
  | Question<HostServices>;

/** The host's first words to an agent. Its shape holds across versions, so that a mismatch can be told. */
export interface Greeting {
  type: 'greeting';
  host: string;
  extension: string;
}

/** All that `tabwitness watch` is told of a call or a decision: any agent could be listening. */
export interface Headline {
  at: number;
  agent?: string;
  command: string;
  target?: string;
  verdict: string;
  duration_ms?: number;
}

export type FromAgent = Call | Cancel | Answer | {type: 'watch'} | {type: 'quit'};
export type ToAgent = Greeting | Reply | Question<UploadServices> | {type: 'headline'; headline: Headline};
