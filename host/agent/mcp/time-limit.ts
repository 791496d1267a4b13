// Many clients give up on a call after 60 seconds, progress or not, and the model may then repeat what was sent.
// So every call is answered before that: first by asking it to end, then by cancelling it.
import type {Envelope} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import {bodyOf, refusal} from '../../../shared/request/reply';
import type {CallOptions, Session} from '../session';
import {TABLE} from '../table';

type Args = Record<string, unknown>;

const DEFAULT_SECONDS = 55;
/** Shares of the limit at which a flow starts no more rows, a command times out, is cancelled, and is given up. */
const SHARES = {lastRow: 0.75, timeout: 0.85, cancel: 0.93, giveUp: 0.98};
const CANCELLED = 'the agent cancelled the call';

export function limitMsFrom(setting?: string): number {
  const seconds = setting?.trim() ? Number(setting) : DEFAULT_SECONDS;
  if (seconds >= 1 && seconds <= 86_400) return seconds * 1000;
  throw new Failure('PROTOCOL', 'TABWITNESS_MCP_SECONDS must be a number from 1 to 86400', {
    hint: `Leave it out for ${DEFAULT_SECONDS}.`,
  });
}

function wayOn(reply: Envelope): string {
  const {steps = []} = bodyOf(reply) as {steps?: Envelope[]};
  const last = steps.at(-1);
  const mayHaveActed = (each: Envelope) => bodyOf(each).sent === true || each.command === 'eval';
  if (!last && mayHaveActed(reply)) return 'It was sent: look at the page, and do not repeat it.';
  if (!last)
    return reply.command === 'extract'
      ? 'It may have turned pages: look at the page.'
      : 'Nothing was sent: call it again.';
  const done = steps.length > 1 ? 'Do not repeat the steps that ran. ' : '';
  if (!mayHaveActed(last)) return `${done}Go on from step ${steps.length}.`;
  return `${done}Step ${steps.length} was sent: look at the page, then go on after it.`;
}

/** The cancellation was ours, so it must not read as the user's stop. */
function asTimeout(reply: Envelope, limitMs: number): Envelope {
  if (reply.ok || reply.error.code !== 'ABORTED' || !reply.error.message.includes(CANCELLED)) return reply;
  const {sent, steps} = bodyOf(reply) as {sent?: boolean; steps?: Envelope[]};
  const message = reply.error.message.replace(CANCELLED, `an MCP call must answer within ${limitMs / 1000} s`);
  const evidence = {
    ...bodyOf(reply),
    next: sent === undefined ? undefined : sent ? 'inspect' : 'retry',
    steps: steps?.map((step) => asTimeout(step, limitMs)),
  };
  // A flow says itself how to go on.
  const hint = reply.command === 'flow_run' ? reply.error.hint : wayOn(reply);
  return {...reply, error: {code: 'TIMEOUT', message, hint, evidence}};
}

/** For a call that ran into the time-out that it was given here. A longer one of the agent's would not help. */
function withWayOn(reply: Envelope, limitMs: number): Envelope {
  if (reply.ok || reply.error.code !== 'TIMEOUT') return reply;
  const {steps} = bodyOf(reply) as {steps?: Envelope[]};
  const last = steps?.at(-1) ?? reply;
  // A batch that stopped between steps, a flow and a question for the user each say how to go on.
  if (last.ok || reply.command === 'flow_run' || bodyOf(last).approval) return reply;
  const hint = `An MCP call must answer within ${limitMs / 1000} s. ${wayOn(reply)}`;
  return {...reply, error: {...reply.error, hint}};
}

function unanswered(command: string, limitMs: number): Failure {
  return new Failure('TIMEOUT', `the browser did not answer within ${limitMs / 1000} s, so ${command} was cancelled`, {
    hint: 'It may have been sent. Look at history and at the page before you repeat it.',
    evidence: {next: 'inspect'},
  });
}

export async function callInTime(
  session: Session,
  {command, args}: {command: string; args: Args},
  options: CallOptions & {signal: AbortSignal},
  limitMs: number,
): Promise<Envelope> {
  const started = performance.now();
  const wanted = args.timeout_ms ?? TABLE.find(({name}) => name === command)?.timeout_ms;
  const timeout_ms = Math.floor(limitMs * SHARES.timeout);
  const isShortened = typeof wanted === 'number' && wanted > timeout_ms;
  const cancelled = AbortSignal.timeout(Math.floor(limitMs * SHARES.cancel));
  const answered = session.call(command, isShortened ? {...args, timeout_ms} : args, {
    ...options,
    signal: AbortSignal.any([options.signal, cancelled]),
    stopBy: started + limitMs * SHARES.lastRow,
  });

  let timer: NodeJS.Timeout | undefined;
  const givenUp = new Promise<undefined>((done) => {
    timer = setTimeout(() => done(undefined), limitMs * SHARES.giveUp);
  });
  const reply = await Promise.race([answered, givenUp]);
  clearTimeout(timer);
  if (!reply) return refusal(command, unanswered(command, limitMs), started);
  if (cancelled.aborted && !reply.ok && reply.error.code === 'ABORTED') return asTimeout(reply, limitMs);
  const usedItsTime = isShortened && performance.now() - started > limitMs * SHARES.lastRow;
  return usedItsTime ? withWayOn(reply, limitMs) : reply;
}
