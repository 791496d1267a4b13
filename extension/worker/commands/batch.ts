import {COMMANDS, type Args, type Request} from '../../../shared/commands';
import type {Envelope} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import {answer, bodyOf, refusal} from '../../../shared/request/reply';
import type {Next} from '../../../shared/action/report';
import {parseRequest} from '../../../shared/request/parse';

/** The step that may follow a report which does not say `proceed`, because it answers it. */
const ANSWERS: Partial<Record<Next, string>> = {dismiss: 'dialog', wait: 'wait'};

export async function runBatch(
  {steps, tab, timeout_ms}: Args<'batch'>,
  runStep: (step: Request) => Promise<Envelope>,
): Promise<Envelope> {
  const started = performance.now();
  const replies: Envelope[] = [];
  let next: Next = 'proceed';
  for (const {command, args} of steps) {
    if (next !== 'proceed' && ANSWERS[next] !== command) break;
    const step = parseRequest(command, args);
    step.args.tab ??= tab;
    if (timeout_ms) {
      const left = Math.max(1, Math.round(started + timeout_ms - performance.now()));
      step.args.timeout_ms = Math.min(left, step.args.timeout_ms ?? COMMANDS[step.command].timeoutMs);
    }
    const reply = await runStep(step);
    replies.push(reply);
    next = (bodyOf(reply).next as Next | undefined) ?? (reply.ok ? 'proceed' : 'inspect');
    if (!reply.ok) break;
  }

  const sent = replies.some((reply) => bodyOf(reply).sent === true || (reply.command === 'eval' && reply.ok));
  // Running the batch again would repeat the steps that did go out.
  const summary = {
    sent,
    next: sent && next === 'retry' ? 'inspect' : next,
    steps: replies,
    skipped: steps.length - replies.length || undefined,
  };
  const last = replies.at(-1);
  if (last?.ok !== false) return answer('batch', summary, started);
  const {code, message, hint} = last.error;
  return refusal('batch', new Failure(code, `step ${replies.length}: ${message}`, {hint, evidence: summary}), started);
}
