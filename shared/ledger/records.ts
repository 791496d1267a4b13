// The ledger's stored format: one of these a line.
import {condition} from '../commands/condition';
import {position} from '../flows/position';
import {runMark} from '../flows/run-mark';
import {envelope} from '../request/envelope';
import {z} from '../zod';
import {STATUSES} from './terms';

export const LEDGER_VERSION = 1;
/** The profile of every `--isolated` browser. */
export const ISOLATED = 'isolated';

const LATEST_DATE = 8.64e15;
const text = z.string();
const stamped = {id: text, at: z.number().min(0).max(LATEST_DATE)};
const described = z.object({
  role: text,
  name: text,
  hint: text.optional(),
  context: text.optional(),
  secret: z.boolean().optional(),
  position: position.optional(),
});

const intent = z.object({
  ...stamped,
  agent: text,
  command: text,
  tab: z.number().optional(),
  url: text.optional(),
  target: text.optional(),
  run: runMark.optional(),
});

const call = intent.extend({
  args: z.record(text, z.unknown()),
  level: text.optional(),
  origin: text.optional(),
  frames: z.array(text).optional(),
  element: described.optional(),
  destination: described.optional(),
  reply: envelope,
});

const amendment = z.object({...stamped, agent: text, action: text, reply: z.looseObject({reason: text, next: text})});

const decision = z.object({...stamped, decision: text, summary: text, agent: text.optional(), origin: text.optional()});

const claim = z.object({
  ...stamped,
  agent: text,
  claim: text,
  status: z.enum(STATUSES),
  event: z.boolean().optional(),
  check: condition.optional(),
  /** Missing, with `origin`, until a claim that was declared with no page open is first verified. */
  check_id: text.optional(),
  origin: text.optional(),
});

const execution = z.object({
  ...stamped,
  agent: text,
  check_id: text,
  origin: text,
  url: text,
  tab: z.number(),
  document: text,
  revision: text,
  passed: z.boolean(),
  actual: text,
  /** The start of what it read, to show what has changed. `digest` covers all of it. */
  read: z.array(text),
  digest: text,
});

export type Claim = z.infer<typeof claim>;
export type Execution = z.infer<typeof execution>;

const stored = <Type extends string>(type: Type) => ({
  version: z.literal(LEDGER_VERSION),
  type: z.literal(type),
  profile: text,
  /** Its strings were cut short to fit the limit on a record. */
  clipped: z.boolean().optional(),
});

const ledgerRecord = z.discriminatedUnion('type', [
  intent.extend(stored('intent')),
  call.extend(stored('call')),
  amendment.extend(stored('amendment')),
  decision.extend(stored('decision')),
  claim.extend(stored('claim')),
  execution.extend(stored('execution')),
]);

export type LedgerRecord = z.infer<typeof ledgerRecord>;
export type Stored<Type extends LedgerRecord['type']> = Extract<LedgerRecord, {type: Type}>;
type ReadRecord = {record: LedgerRecord} | {unreadable: string} | {newer: number};

/** The reason for an unreadable line never quotes it: whose it was, and so who may see it, is not known. */
export function readRecord(line: string): ReadRecord {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return {unreadable: 'it is torn, or is not JSON'};
  }
  const {version} = Object(json) as {version?: unknown};
  if (typeof version === 'number' && version > LEDGER_VERSION) return {newer: version};
  const {data, error} = ledgerRecord.safeParse(json);
  if (data) return {record: data};
  const field = version === LEDGER_VERSION ? error.issues[0]?.path[0] : undefined;
  return {unreadable: field ? `its ${String(field)} is missing or wrong` : 'it is not a tabwitness record'};
}
