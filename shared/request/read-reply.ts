// Reads a reply that any version may have written. It becomes an answer, a refusal or unreadable, and never a guess.
import {COMMANDS, isCommand, type CommandName} from '../commands';
import {clip, quote} from '../text';
import {z} from '../zod';

const lines = z.array(z.string()).optional();
const text = z.string().optional();

/** Words such as the verdict are plain strings here, so that an unknown one is kept as it is. */
const body = z.object({
  verdict: text,
  reason: text,
  next: text,
  hint: text,
  url: text,
  blocker: text,
  path: text,
  note: text,
  approval: text,
  // A page's HTTP status. A claim has a word of the same name.
  status: z.number().optional().catch(undefined),
  changes: lines,
  unattributed: lines,
  late: lines,
  errors: lines,
  refusal: lines,
  pending: lines,
  sent: z.boolean().optional(),
  requests: z
    .array(z.object({method: z.string(), url: z.string(), status: z.number().optional(), error: text}))
    .optional(),
  dialog: z.object({type: z.string(), message: z.string()}).optional(),
  download: z.object({state: z.string(), url: z.string(), path: text, error: text}).optional(),
  expected: z.unknown().optional(),
  actual: z.unknown().optional(),
});
const report = body.required({verdict: true, reason: true, sent: true, next: true});
const summary = body.required({sent: true, next: true});

const frame = z.object({version: z.literal('1'), ok: z.boolean(), duration_ms: z.number()});
const answer = z.object({command: z.string()});
const refusal = z.object({
  command: text,
  error: z.object({code: z.string(), message: z.string(), hint: text, evidence: body.optional()}),
});

export type Body = z.infer<typeof body>;

export type Reading =
  | {outcome: 'answer'; kind: CommandName; body: Body; duration_ms: number}
  | {outcome: 'refusal'; kind?: string; code: string; message: string; hint?: string; body: Body; duration_ms: number}
  | {outcome: 'unreadable'; problem: string};

function wrongShape({issues: [issue]}: z.ZodError): Reading {
  const field = issue?.path.join('.') || 'the frame';
  return {outcome: 'unreadable', problem: `${field}: ${issue?.message}`};
}

const ANSWERS = {summary: z.object({data: summary}), report: z.object({data: report}), other: z.object({data: body})};

function shapeOf(kind: CommandName) {
  if (kind === 'batch') return ANSWERS.summary;
  return COMMANDS[kind].acts && kind !== 'flow_run' ? ANSWERS.report : ANSWERS.other;
}

export function readReply(given: unknown): Reading {
  const common = frame.safeParse(given);
  if (!common.success) return wrongShape(common.error);
  const {ok, duration_ms} = common.data;

  if (!ok) {
    const refused = refusal.safeParse(given);
    if (!refused.success) return wrongShape(refused.error);
    const {evidence = {}, ...words} = refused.data.error;
    return {outcome: 'refusal', kind: refused.data.command, ...words, body: evidence, duration_ms};
  }

  const named = answer.safeParse(given);
  if (!named.success) return wrongShape(named.error);
  const kind = named.data.command;
  if (!isCommand(kind))
    return {outcome: 'unreadable', problem: `unknown kind ${quote(clip(kind, 60))}: update the extension to read it`};
  const answered = shapeOf(kind).safeParse(given);
  return answered.success
    ? {outcome: 'answer', kind, body: answered.data.data, duration_ms}
    : wrongShape(answered.error);
}
