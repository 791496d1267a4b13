import type {SentRunMark} from '../shared/flows/run-mark';
import type {Envelope} from '../shared/request/envelope';

/** What a command that runs in the agent's own process is given. */
export interface LocalContext {
  agent: string;
  /** Sends a request on to the browser. It answers INTERNAL when none is connected. */
  toBrowser: (command: string, args: object, secrets?: string[], run?: SentRunMark) => Promise<Envelope>;
  /** Whether a browser is connected, or with --isolated has been started. Does not wait for one. */
  hasBrowser: () => Promise<boolean>;
  /** The agent may have no way to the disk but this one, as over MCP. */
  isConfined?: boolean;
  onProgress?: (progress: {done: number; total: number; message: string}) => void;
  /** By `performance.now()`: start no row after this, and answer with how to go on. */
  stopBy?: number;
  signal?: AbortSignal;
}
