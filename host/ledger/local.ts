import type {Request} from '../../shared/commands';
import type {Envelope} from '../../shared/envelope';

export interface LocalContext {
  agent: string;
  /** Sends a request on to the browser. It answers INTERNAL when none is connected. */
  toBrowser: (command: string, args: object) => Promise<Envelope>;
  /** Whether a browser is connected, or with --isolated has been started. Does not wait for one. */
  hasBrowser: () => Promise<boolean>;
  onProgress?: (progress: {done: number; total: number; message: string}) => void;
  signal?: AbortSignal;
}

/** Answers the requests that the agent's own process serves. Undefined for any other. */
export const answerLocally: (request: Request, context: LocalContext) => Promise<Envelope> | undefined = () =>
  undefined;
