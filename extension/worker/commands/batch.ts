import {COMMANDS, type Args, type Request} from '../../../shared/commands';
import type {Envelope} from '../../../shared/request/envelope';
import {Failure, type ErrorCode} from '../../../shared/request/failure';
import {answer, bodyOf, refusal} from '../../../shared/request/reply';
import type {Next} from '../../../shared/action/report';
import {parseRequest} from '../../../shared/request/parse';
import {Deadline} from '../request/deadline';

type RunStep = (step: Request, cancelled: AbortSignal) => Promise<Envelope>;

/** The step that may follow a report which does not say `proceed`, because it answers it. */
const ANSWERS: Partial<Record<Next, string>> = {dismiss: 'dialog', wait: 'wait'};
/** After these, asking for a view would fail as well, or would ask the user again. */
const ENDS_READING = new Set<ErrorCode>(['ABORTED', 'PERM_DENIED', 'TIMEOUT']);

/** The steps as requests. Only the last takes a view, since the agent has no use for pages that are already gone. */
export function stepsOf({steps, tab, max_chars}: Args<'batch'>): Request[] {
  return steps.map(({command, args}, index) => {
    const {shape} = COMMANDS[parseRequest(command, args).command].args;
    const isLast = index === steps.length - 1;
    const forAction = 'view' in shape ? {max_chars, view: isLast ? undefined : false} : {};
    return parseRequest(command, {tab, ...forAction, ...args});
  });
}

/** The step whose new page the agent has not been shown, by a view or by a reading of its own. */
function unseenArrival(steps: Request[], replies: Envelope[]): Request | undefined {
  let unseen: Request | undefined;
  for (const [index, reply] of replies.entries()) {
    const step = steps[index] as Request;
    const {verdict, view} = bodyOf(reply);
    const isReading = reply.ok && COMMANDS[step.command].group === 'See';
    if (view || isReading || step.command === 'close') unseen = undefined;
    else if (verdict === 'navigated') unseen = step;
  }
  return unseen;
}

const wasSent = (reply: Envelope) => bodyOf(reply).sent === true || (reply.command === 'eval' && reply.ok);
const nextAfter = (reply: Envelope) => (bodyOf(reply).next as Next | undefined) ?? (reply.ok ? 'proceed' : 'inspect');

function outOfTime(done: number): Failure {
  return new Failure('TIMEOUT', `time ran out after step ${done}`, {
    hint: `Do not repeat the steps that ran. Go on with a new batch from step ${done + 1}.`,
  });
}

async function runSteps(steps: Request[], deadline: Deadline, runStep: RunStep) {
  const replies: Envelope[] = [];
  for (const step of steps) {
    const before = replies.at(-1);
    const next = before ? nextAfter(before) : 'proceed';
    if (before?.ok === false || (next !== 'proceed' && ANSWERS[next] !== step.command)) break;
    // A step that is started with no time to be watched would end in doubt.
    if (before && deadline.spareMs < Math.min(2000, deadline.totalMs / 10))
      return {replies, failure: outOfTime(replies.length)};
    if (deadline.spareMs < (step.args.timeout_ms ?? COMMANDS[step.command].timeoutMs))
      step.args.timeout_ms = Math.ceil(deadline.spareMs);
    replies.push(await runStep(step, deadline.signal));
  }
  const last = replies.at(-1);
  if (last?.ok !== false) return {replies};
  const {code, message, hint} = last.error;
  return {replies, failure: new Failure(code, `step ${replies.length}: ${message}`, {hint})};
}

export async function runBatch(args: Args<'batch'>, cancelled: AbortSignal, runStep: RunStep): Promise<Envelope> {
  const started = performance.now();
  const steps = stepsOf(args);
  const deadline = new Deadline(args.timeout_ms ?? Infinity, cancelled);
  if (args.timeout_ms) deadline.start();
  const {replies, failure} = await runSteps(steps, deadline, runStep);

  const last = replies.at(-1) as Envelope;
  const arrival = unseenArrival(steps, replies);
  const wantsView = args.steps[replies.length - 1]?.args?.view !== false;
  if (arrival && wantsView && (last.ok || !ENDS_READING.has(last.error.code))) {
    const request = parseRequest('snapshot', {fold: true, tab: tabOf(arrival), max_chars: args.max_chars});
    const snapshot = await runStep(request, deadline.signal);
    if (snapshot.ok && last.ok) last.data.view = snapshot.data;
    else if (snapshot.ok && !last.ok) last.error.evidence = {...last.error.evidence, view: snapshot.data};
  }
  deadline.end();

  const sent = replies.some(wasSent);
  const next = failure && last.ok ? 'inspect' : nextAfter(last);
  const summary = {
    sent,
    // Running the batch again would repeat the steps that did go out.
    next: sent && next === 'retry' ? 'inspect' : next,
    steps: replies,
    skipped: steps.length - replies.length || undefined,
  };
  return failure ? refusal('batch', failure.withEvidence(summary), started) : answer('batch', summary, started);
}

/** A new tab becomes the current one, whichever tab the step named. */
const tabOf = ({command, args}: Request) => (command === 'open' && args.new_tab ? undefined : args.tab);
