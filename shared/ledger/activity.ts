import type {CommandName} from '../commands';
import type {Level} from '../commands/define';
import type {Position} from '../flows/position';
import type {RunMark} from '../flows/run-mark';
import type {Envelope} from '../request/envelope';

/** What is known of a call when it starts. It has no values: whether they are secret is not known yet. */
export interface Intent {
  id: string;
  /** Milliseconds since 1970. */
  at: number;
  agent: string;
  command: CommandName;
  tab?: number;
  /** The page that it was made on, without credentials. */
  url?: string;
  /** The target as the agent wrote it. */
  target?: string;
  /** The run of a flow that made the call. */
  run?: RunMark;
}

/** An element in words, which outlive its ref. */
export interface Described {
  role: string;
  name: string;
  /** What its markup suggests, when it has no name. */
  hint?: string;
  /** The text of the row or item that it sits in. */
  context?: string;
  /** It holds a password, a one-time code or card details. */
  secret?: boolean;
  /** Its place among elements that are described alike. */
  position?: Position;
}

export const described = ({role, name, hint, context, secret, position}: Described): Described => ({
  role,
  name,
  hint,
  context,
  secret: secret || undefined,
  position,
});

/** A finished call, with secrets masked. The timeline and the ledger are made of these. */
export interface Activity extends Intent {
  args: Record<string, unknown>;
  level?: Level;
  /** The origin of the frame that it acted in. */
  origin?: string;
  /** The other sites whose frames the report may tell of. */
  frames?: string[];
  element?: Described;
  /** Where a drag ended. */
  destination?: Described;
  /** Without the bulk of a reading or of a new page's view. */
  reply: Envelope;
}

/** Something that the user decided: an answer, a change of access, a hand-over, a stop. */
export interface Decision {
  id: string;
  at: number;
  /** Such as `allowed`, `denied`, `access_set` or `stopped`. */
  decision: string;
  /** In one sentence, with secrets masked. */
  summary: string;
  agent?: string;
  origin?: string;
}
