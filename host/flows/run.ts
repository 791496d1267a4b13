// Replays a flow, row by row, and stops at the first step that differs.
import {randomUUID} from 'node:crypto';
import {basename} from 'node:path';
import {COMMANDS, isCommand, type Args} from '../../shared/commands';
import type {Step} from '../../shared/flows/flow';
import type {FlowRun} from '../../shared/flows/results';
import type {RunMark} from '../../shared/flows/run-mark';
import {targetInWords} from '../../shared/flows/targets';
import {Failure} from '../../shared/request/failure';
import {bodyOf} from '../../shared/request/reply';
import {KnownSecrets, maskDeep} from '../../shared/secrets';
import {count} from '../../shared/text';
import type {LocalContext} from '../local-context';
import {differs} from './looking';
import {planRun, type Plan} from './plan';
import {Progress} from './progress';
import {Results} from './results';
import {StepRun, type StepContext} from './step';

const FAILED_LATE = 'action failed after its reply';
const DIFFERENCES = /NOT_FOUND|NOT_ACTIONABLE|AMBIGUOUS|STALE_REF/;

/** A row and a step, both counted from 0. */
interface Place {
  row: number;
  step: number;
}

const isInput = (command: string) => isCommand(command) && COMMANDS[command].group === 'Act';
const inWords = ({command, target}: Step) =>
  target ? `${command} ${targetInWords({...target, context: ''})}` : command;

export class Run {
  readonly progress: Progress;
  readonly results: Results;
  private place: Place;
  private hasSent = false;
  /** The last step of this call that clicked or typed. */
  private lastAction?: Place & {words: string};
  private lateFailure?: Failure;
  private secrets = new KnownSecrets(1);

  /** Throws if the run may not start. */
  constructor(
    private readonly plan: Plan,
    private readonly args: Args<'flow_run'>,
    private readonly context: Pick<LocalContext, 'toBrowser' | 'onProgress' | 'stopBy'>,
  ) {
    const progress = (this.progress = new Progress(plan, randomUUID().slice(-12)));
    progress.takeUp(args);
    if (args.tab) progress.tabs[1] = args.tab;
    this.place = {row: progress.row, step: progress.step};
    this.results = new Results(plan, progress);
    progress.begin();
  }

  async toEnd(): Promise<FlowRun> {
    const {plan, progress, results} = this;
    const firstRow = progress.row;
    let steps = 0;
    try {
      for (; progress.row < plan.rows.length; steps++) {
        if (steps && this.isOutOfTime()) throw await this.pause();
        await this.step().catch(async (error: unknown) => Promise.reject(await this.stop(Failure.from(error))));
      }
      progress.end(true);
      const {failed_late, late} = bodyOf(await this.close(plan.rows.length));
      if (failed_late && this.lastAction) {
        results.update(this.lastAction.row, {state: 'failed', problem: FAILED_LATE});
        throw differs(`the last row's ${FAILED_LATE}`, {late, row: plan.rows.length, sent: true, next: 'inspect'});
      }
    } finally {
      results.close();
    }
    const failed = progress.failedRows();
    return {
      path: plan.path,
      rows: plan.rows.length - firstRow,
      steps,
      sent: this.hasSent,
      next: 'proceed',
      failed_rows: failed.length ? failed : undefined,
      read: results.firstReadings(),
      results: progress.results,
      unused_columns: plan.unused.length ? plan.unused : undefined,
    };
  }

  private mark(row: number): RunMark {
    const {plan, progress} = this;
    const failed = progress.failedRows();
    return {
      id: progress.id,
      flow: basename(plan.path, '.json'),
      rows: plan.rows.length,
      row,
      failed: failed.length ? failed : undefined,
    };
  }

  private readonly send: StepContext['send'] = async (command, args, kind) => {
    const mark = {...this.mark(this.place.row + 1), lookup: kind === 'lookup' || undefined};
    const reply = await this.context.toBrowser(command, args, [...this.secrets.values], mark);
    const {failed_late, late} = bodyOf(reply);
    // An action that is told of it says `inspect`, and so stops the run by itself.
    if (!failed_late || !this.lastAction || isInput(command)) return reply;
    this.lateFailure = differs(`the ${FAILED_LATE}`, {late});
    // No look-up tries again after this code.
    throw new Failure('ABORTED', FAILED_LATE);
  };

  /** Runs the step that is next. */
  private async step() {
    const {plan, progress, results} = this;
    const {row, step: index} = (this.place = {row: progress.row, step: progress.step});
    this.secrets = new KnownSecrets(1);
    for (const [name, value] of plan.rows[row]?.values ?? [])
      if (plan.flow.parameters[name]?.secret) this.secrets.learn(value);

    const run = new StepRun({plan, progress, send: this.send, timeoutMs: this.args.timeout_ms});
    results.update(row, {state: 'running'});
    try {
      results.update(row, maskDeep(await run.run(), this.secrets.mask));
    } catch (error) {
      throw this.explained(Failure.from(error), run);
    } finally {
      this.hasSent ||= run.sent;
      if (run.sent && isInput(run.step.command)) this.lastAction = {row, step: index, words: inWords(run.step)};
    }
    if (progress.row === row) return;
    results.finish(row);
    this.tellProgress(row, results.rows[row]?.state === 'failed' ? 'failed earlier' : 'done');
  }

  private explained(failure: Failure, run: StepRun): Failure {
    const {plan, lastAction} = this;
    const isEarlierStep = !!lastAction && !!this.lateFailure;
    const {row, step, words} = isEarlierStep ? lastAction : {...this.place, words: inWords(run.step)};
    const cause = this.lateFailure ?? failure;
    const {code, message, hint, evidence} = maskDeep(cause.toJSON(), this.secrets.mask);
    const line = plan.rows[row]?.line;
    const inFile = line ? `row ${row + 1} (line ${line}), ` : '';
    const where = `${inFile}step ${step + 1} of ${plan.flow.steps.length}, ${this.secrets.mask(words)}`;
    const isUnmetWait = code === 'TIMEOUT' && run.step.command === 'wait' && !evidence?.approval;
    return new Failure(
      DIFFERENCES.test(code) || isUnmetWait ? 'ASSERTION_FAILED' : code,
      `stopped at ${where}: ${message}`,
      {
        hint,
        evidence: {...evidence, row: row + 1, line, step: step + 1, step_sent: run.sent || isEarlierStep},
      },
    );
  }

  private async stop({code, message, hint, evidence = {}}: Failure): Promise<Failure> {
    const {plan, progress, results} = this;
    const row = Number(evidence.row ?? this.place.row + 1) - 1;
    const wasSent = evidence.step_sent === true;
    progress.stopAt(row, wasSent);
    results.update(row, {state: 'failed', problem: message.replace(/^stopped at (row .*?, )?/, '')});
    this.tellProgress(row, 'failed');

    const from = wasSent ? 'after this step, which was sent: look at the page first' : 'from this step';
    const others = plan.csv ? ' retry does the row again, and skip goes to the next.' : ' retry does it all again.';
    const again = progress.end(false)
      ? `The same call with resume goes on ${from}.${others}`
      : 'Nothing was entered yet, so it can be run again.';
    const next = /PERM_DENIED|ABORTED/.test(code) ? 'stop' : 'inspect';
    const facts = {...evidence, sent: this.hasSent, next, read: results.firstReadings()};
    await this.close(row + 1, new Failure(code, message, {hint}));
    return new Failure(code, message, {hint: `${hint} ${again}`, evidence: facts});
  }

  private isOutOfTime(): boolean {
    const {plan, progress, context} = this;
    const mayPause = progress.hasStarted && (!plan.csv || progress.step === 0);
    return mayPause && performance.now() > (context.stopBy ?? Infinity);
  }

  private async pause(): Promise<Failure> {
    const {plan, progress, results} = this;
    const after = plan.csv ? `${progress.row} of ${count(plan.rows.length, 'row')}` : count(progress.step, 'step');
    progress.end(false);
    await this.close(progress.row);
    return new Failure('TIMEOUT', `paused after ${after}, as the time for one call is used up`, {
      hint: 'Nothing failed. Call flow_run again with resume: true.',
      evidence: {rows_done: progress.row, sent: this.hasSent, next: 'retry', read: results.firstReadings()},
    });
  }

  private tellProgress(row: number, outcome: string) {
    const total = this.plan.rows.length;
    this.context.onProgress?.({done: row + 1, total, message: `row ${row + 1}: ${outcome}`});
  }

  /** Puts the run's end in the ledger. It is on the tab's record, since the reason may quote that tab's page. */
  private close(row: number, failure?: Failure) {
    const mark = this.mark(row);
    const failed = failure ? [...new Set([...(mark.failed ?? []), row])] : mark.failed;
    const tab = this.progress.tabs[this.plan.flow.steps[this.place.step]?.tab ?? 1];
    const args = {flow: mark.flow, csv: this.plan.csv && basename(this.plan.csv), tab};
    return this.context.toBrowser('flow_run', args, undefined, {...mark, failed, stopped: failure?.toJSON()});
  }
}

export function runFlow(args: Args<'flow_run'>, context: LocalContext): Promise<FlowRun> {
  return new Run(planRun(args, context), args, context).toEnd();
}
