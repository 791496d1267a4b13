// Replays a flow. Every step is an ordinary call, so consent, verdicts and the ledger are the same as for any other.
import {COMMANDS, type Args} from '../../shared/commands';
import {failureFrom} from '../../shared/request/envelope';
import {Failure} from '../../shared/request/failure';
import {difference, targetInWords} from '../../shared/flows/compare';
import {fillStep, type Step} from '../../shared/flows/flow';
import type {FlowRun} from '../../shared/flows/results';
import {bodyOf} from '../../shared/request/reply';
import type {Report} from '../../shared/action/report';
import {KnownSecrets, maskDeep} from '../../shared/secrets';
import type {LocalContext} from '../local-context';
import {Aim, differs} from './aim';
import {planRun, type Plan} from './plan';
import {Progress} from './progress';

/** An element that is drawn anew between looking and acting is looked for again. */
const STALE_TRIES = 5;
const DIFFERENCES = /NOT_FOUND|NOT_ACTIONABLE|AMBIGUOUS|STALE_REF/;

const inWords = ({command, target}: Step) =>
  target ? `${command} ${targetInWords({...target, context: ''})}` : command;

class Run {
  sent = false;
  /** Whether the step in hand has gone out. */
  private stepSent = false;

  constructor(
    private readonly plan: Plan,
    private readonly progress: Progress,
    private readonly context: LocalContext,
    private readonly timeoutMs?: number,
  ) {}

  /** Runs the step that is next. */
  async step() {
    const {plan, progress, context} = this;
    const {row, step: index} = progress;
    const {steps, parameters} = plan.flow;
    const {values, line} = plan.rows[row] as Plan['rows'][number];
    const secrets = new KnownSecrets(1);
    for (const [name, value] of values) if (parameters[name]?.secret) secrets.learn(value);
    const toBrowser = (command: string, args: object) => context.toBrowser(command, args, [...secrets.values]);

    const step = fillStep(steps[index] as Step, values);
    const inFile = line ? `row ${row + 1} (line ${line}), ` : '';
    const where = `${inFile}step ${index + 1} of ${steps.length}, ${secrets.mask(inWords(step))}`;
    context.onProgress?.({
      done: row * steps.length + index,
      total: plan.rows.length * steps.length,
      message: where,
    });
    this.stepSent = false;
    try {
      await this.send({...context, toBrowser}, step, steps[index + 1]?.command);
    } catch (error) {
      const {code, message, hint, evidence} = maskDeep(Failure.from(error).toJSON(), secrets.mask);
      const isDifference =
        DIFFERENCES.test(code) || (code === 'TIMEOUT' && step.command === 'wait' && !evidence?.approval);
      throw new Failure(isDifference ? 'ASSERTION_FAILED' : code, `stopped at ${where}: ${message}`, {
        hint,
        evidence: {...evidence, row: row + 1, line, step: index + 1, step_sent: this.stepSent},
      });
    }
  }

  private async send(context: LocalContext, step: Step, following?: string) {
    const {progress} = this;
    const {command, tab: number = 1, opens} = step;
    const {acts, group} = COMMANDS[command];
    for (let tries = 1; ; tries++) {
      const aim = new Aim(step, context, this.timeoutMs);
      const args = await aim.args(progress.tabs[number]);
      if (aim.tab) progress.tabs[number] = aim.tab;
      // A check that was cut off is made again. An action never is.
      const undo = acts ? progress.advance(group === 'Act') : undefined;
      const reply = await context.toBrowser(command, args);
      const report = bodyOf(reply) as unknown as Report;
      this.stepSent = acts && (bodyOf(reply).sent ?? true) === true;
      this.sent ||= this.stepSent;
      if (!reply.ok && !this.stepSent) undo?.();
      if (!reply.ok && !this.stepSent && reply.error.code === 'STALE_REF' && tries < STALE_TRIES) continue;
      if (!reply.ok) throw failureFrom(reply.error);
      if (!acts) return void progress.advance(false);

      const opened = aim.tab ? opens : number;
      if (opened && report.tab) progress.tabs[opened] = report.tab.id;
      const why = opened && !report.tab ? 'no tab opened' : difference(step, report, following);
      if (why) throw differs(why, {...report, view: undefined, hint: undefined});
      return undefined;
    }
  }
}

export async function runFlow(args: Args<'flow_run'>, context: LocalContext): Promise<FlowRun> {
  const plan = planRun(args, context.isConfined);
  const progress = new Progress(plan);
  progress.begin(args);
  if (args.tab) progress.tabs[1] = args.tab;
  const run = new Run(plan, progress, context, args.timeout_ms);
  const rows = plan.rows.length - progress.row;
  let steps = 0;
  try {
    for (; progress.row < plan.rows.length; steps++) await run.step();
  } catch (error) {
    const {code, message, hint, evidence} = Failure.from(error);
    const from = evidence?.step_sent ? 'after this step, which was sent: look at the page first' : 'from this step';
    const again = progress.end(false)
      ? `The same call with resume goes on ${from}.`
      : 'Nothing was entered yet, so it can be run again.';
    const next = /PERM_DENIED|ABORTED/.test(code) ? 'stop' : 'inspect';
    throw new Failure(code, message, {hint: `${hint} ${again}`, evidence: {...evidence, sent: run.sent, next}});
  }
  progress.end(true);
  const unused_columns = plan.unused.length ? plan.unused : undefined;
  return {path: plan.path, rows, steps, sent: run.sent, next: 'proceed', unused_columns};
}
