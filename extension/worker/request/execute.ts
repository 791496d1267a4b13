// Runs one request: under the stop, on record, and with exactly one reply, in which secrets are masked.
import {COMMANDS, type CommandName, type Request} from '../../../shared/commands';
import type {SentRunMark} from '../../../shared/flows/run-mark';
import type {Envelope} from '../../../shared/request/envelope';
import {Failure, type ErrorCode} from '../../../shared/request/failure';
import {answer, bodyOf, refusal} from '../../../shared/request/reply';
import {keepLate} from '../action/late';
import {findLateFailures, takeLateFailures} from '../action/late-failures';
import {recordIntent, recordOutcome} from '../record/activity';
import {maskReply} from '../secrets/reply';
import {pictureAfter} from '../secrets/small-pictures';
import type {Agent} from './agents';
import {Call, type Handler} from './call';
import * as handlers from '../commands';
import {refuseIfUserHasTab} from '../consent/ownership';
import {admit, discharge} from '../consent/stop';
import {Deadline} from './deadline';
import {releaseWhenIdle} from '../tab/release';
import type {Tab} from '../tab/tab';

const HANDLERS: {[Name in Exclude<CommandName, 'batch'>]: Handler<Name>} = handlers;
export const TABLESS = new Set<CommandName>(['tabs', 'status', 'commands', 'stop']);
const EVEN_WHEN_STOPPED = new Set<CommandName>(['status', 'commands', 'stop']);
/** Their replies have no place for an earlier action's failure, which waits for the next one. */
const OWN_FORMAT = new Set<CommandName>(['history', 'evidence', 'claim', 'commands', 'stop']);
const MAY_RETRY = new Set<ErrorCode>(['STALE_REF', 'NOT_FOUND', 'AMBIGUOUS', 'TIMEOUT']);
let lastSnapshot = 0;

async function handle(call: Call): Promise<object> {
  const handler = HANDLERS[call.command as keyof typeof HANDLERS] as (call: Call) => Promise<object>;
  const before = call.ownTab?.main;
  try {
    return await handler(call);
  } catch (error) {
    // A reading that a navigation cut short can simply be made again.
    const isReading = !COMMANDS[call.command].acts && call.command !== 'eval';
    if (isReading && before && !before.alive && error instanceof Failure && error.code === 'STALE_REF')
      return handler(call);
    throw error;
  }
}

const noteOf = ({note}: Call) => (note ? {note} : {});

function asFailure(call: Call, error: unknown): Failure {
  const failure = call.note ? Failure.from(error).withEvidence(noteOf(call)) : Failure.from(error);
  if (!COMMANDS[call.command].acts) return failure;
  const next =
    !call.sent && MAY_RETRY.has(failure.code) ? 'retry' : /PERM_DENIED|ABORTED/.test(failure.code) ? 'stop' : 'inspect';
  return failure.withEvidence({next, ...failure.evidence, sent: call.sent});
}

function withLateFailures(reply: Envelope, failures: string[]): Envelope {
  if (!failures.length) return reply;
  const {late = [], ...rest} = bodyOf(reply);
  const body = {failed_late: true, late: [...failures, ...(late as string[])], ...rest};
  return reply.ok ? {...reply, data: body} : {...reply, error: {...reply.error, evidence: body}};
}

/** Runs one request whose turn has come. */
export async function execute(
  agent: Agent,
  {command, args, run}: Request & {run?: SentRunMark},
  tab: Tab | undefined,
  cancelled: AbortSignal,
  isStep = false,
): Promise<Envelope> {
  const started = performance.now();
  const call = new Call(
    agent,
    command,
    args,
    new Deadline(args.timeout_ms ?? COMMANDS[command].timeoutMs, cancelled),
    tab,
  );
  call.run = run;
  call.runStep = (step) => execute(agent, step, call.ownTab, call.signal, true);
  call.deadline.start();
  const intent = recordIntent(call);
  call.id = intent.id;
  let reply: Envelope;
  try {
    call.signal.throwIfAborted();
    if (!EVEN_WHEN_STOPPED.has(command)) admit(call);
    refuseIfUserHasTab(call);
    if (tab) await findLateFailures({agent, tab});
    const data = await handle(call);
    if (tab && !COMMANDS[command].acts) await findLateFailures({agent, tab}, {onlyIfDue: command !== 'wait'});
    reply = answer(command, {...data, ...noteOf(call)}, started);
    if (reply.ok && ('view' in data || command === 'snapshot')) reply.snapshot_id = `s${++lastSnapshot}`;
  } catch (error) {
    reply = refusal(command, asFailure(call, error), started);
  }
  call.deadline.end();
  discharge(call);

  const masked = maskReply(call, reply);
  if (!TABLESS.has(command)) recordOutcome(call, intent, masked);
  pictureAfter(call, intent, masked);
  if (call.ownTab) releaseWhenIdle(call.ownTab, (idle) => keepLate(agent, idle));
  // Only eval can reach a secret, and the user is told so before it runs.
  const told = command === 'eval' && reply.ok ? reply : masked;
  return isStep || OWN_FORMAT.has(command) ? told : withLateFailures(told, takeLateFailures(agent));
}
