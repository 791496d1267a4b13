// Runs one step. It is an ordinary call, so consent, verdicts and the ledger are the same as for any other.
import {basename, isAbsolute} from 'node:path';
import type {Report} from '../../shared/action/report';
import {COMMANDS} from '../../shared/commands';
import type {Result} from '../../shared/commands/results';
import {difference} from '../../shared/flows/compare';
import {fillStep, type FlowTarget, type Step} from '../../shared/flows/flow';
import type {RowResult} from '../../shared/flows/results';
import {failureFrom, type Envelope} from '../../shared/request/envelope';
import {Failure} from '../../shared/request/failure';
import {bodyOf} from '../../shared/request/reply';
import {Aim} from './aim';
import {AnswerCheck} from './answers';
import {differs, Looker} from './looking';
import type {Plan} from './plan';
import type {Progress} from './progress';

/** An element that is drawn anew between looking and acting is looked for again. */
const STALE_TRIES = 5;

export interface StepContext {
  plan: Plan;
  progress: Progress;
  send: (command: string, args: object, kind: 'step' | 'lookup') => Promise<Envelope>;
  timeoutMs?: number;
}

type Found = Pick<RowResult, 'answer' | 'read'>;

/** The step that is next when this is made. */
export class StepRun {
  readonly step: Step;
  /** Whether it has gone out. */
  sent = false;
  private readonly following?: string;
  private readonly isFirst: boolean;
  private readonly looker: Looker;
  private readonly aim: Aim;
  private readonly answer: AnswerCheck;
  private hasHovered = false;

  constructor(private readonly context: StepContext) {
    const {plan, progress, send, timeoutMs} = context;
    const {steps, parameters, version} = plan.flow;
    const {values} = plan.rows[progress.row] as Plan['rows'][number];
    const template = steps[progress.step] as Step;
    const defaults = Object.values(parameters).flatMap((about) => about.default ?? []);
    this.step = fillStep(template, values, version);
    this.following = steps[progress.step + 1]?.command;
    this.isFirst = progress.step === 0;
    this.looker = new Looker((command, args) => send(command, args, 'lookup'), timeoutMs);
    this.aim = new Aim(this.step, this.looker, version);
    // Of a file that is uploaded, a page shows only the name.
    const ownValues = [...values.values(), ...defaults].flatMap((value) => [
      value,
      ...(isAbsolute(value) ? [basename(value)] : []),
    ]);
    this.answer = new AnswerCheck(template, this.step, ownValues, this.looker);
  }

  async run(): Promise<Found> {
    const {progress} = this.context;
    const {command, column = 'value'} = this.step;
    if (command === 'close' && (await this.hasTabClosed())) {
      progress.advance(false);
      return {};
    }
    const data = await this.sendOnce();
    if (COMMANDS[command].acts) return this.judge(await this.pastLeaveDialog(data as Report));

    if (command === 'verify' || command === 'wait') progress.clearFailure();
    // A check that was cut off is made again, so it counts only now.
    progress.advance(false);
    if (command !== 'get') return {};
    const {text, value} = data as Result<'get'>;
    return {read: {[column]: text || (value ?? '')}};
  }

  /** A window that the job opened may have closed by itself. */
  private async hasTabClosed(): Promise<boolean> {
    const id = this.step.tab && this.context.progress.tabs[this.step.tab];
    return !!id && !(await this.looker.ask('tabs')).tabs.some((tab) => tab.id === id);
  }

  private async sendOnce(): Promise<object> {
    const {progress, send} = this.context;
    const {acts, group} = COMMANDS[this.step.command];
    for (let tries = 1; ; tries++) {
      const args = await this.args();
      const undo = acts ? progress.advance(group === 'Act') : undefined;
      const reply = await send(this.step.command, args, 'step');
      this.sent = acts && (bodyOf(reply).sent ?? true) === true;
      if (reply.ok) return reply.data;
      if (this.sent) throw failureFrom(reply.error);

      undo?.();
      const isStale = reply.error.code === 'STALE_REF' && tries < STALE_TRIES;
      const isBroughtOut = reply.error.code === 'NOT_ACTIONABLE' && (await this.hover());
      if (!isStale && !isBroughtOut) throw failureFrom(reply.error);
    }
  }

  /** The step's arguments, with its tab and refs. */
  private async args(): Promise<object> {
    const {looker, aim} = this;
    const {progress, timeoutMs} = this.context;
    const {command, tab: number = 1, target, to, focused, args} = this.step;
    await looker.patiently(() => aim.findTab(progress.tabs[number]));
    if (looker.tab) progress.tabs[number] = looker.tab;
    if (focused) await looker.patiently(() => aim.checkFocus(focused));
    return {
      timeout_ms: timeoutMs,
      ...('view' in COMMANDS[command].args.shape && {view: false}),
      ...args,
      ...(looker.tab === undefined ? {new_tab: true} : {tab: looker.tab}),
      ...(target && {target: await looker.patiently(() => this.refOf(target))}),
      ...(to && {to: await looker.patiently(() => aim.refOf(to))}),
    };
  }

  private async refOf(target: FlowTarget): Promise<string> {
    try {
      return await this.aim.refOf(target);
    } catch (error) {
      if (Failure.from(error).code === 'ASSERTION_FAILED') await this.hover();
      throw error;
    }
  }

  /** A menu or a row's links may show only under the pointer. Returns whether the pointer was moved. */
  private async hover(): Promise<boolean> {
    const {hover} = this.step;
    if (!hover || this.hasHovered) return false;
    const [only, another] = (await this.aim.candidates(hover)).fits;
    if (!only || another) return false;
    this.hasHovered = true;
    return (await this.context.send('hover', {target: only.ref, tab: this.looker.tab}, 'step')).ok;
  }

  /** The page before a row may ask whether to leave it. If it is not this run's own, it stays, with what is in it. */
  private async pastLeaveDialog(report: Report): Promise<Report> {
    const {progress, send, timeoutMs} = this.context;
    const {command, args, seen} = this.step;
    const isUnforeseen = report.dialog?.type === 'beforeunload' && seen?.dialog === undefined;
    if (!this.isFirst || command !== 'open' || !isUnforeseen) return report;

    const isOwnPage = progress.hasStarted;
    let reply = await send('dialog', {accept: isOwnPage, tab: this.looker.tab, view: false}, 'step');
    if (reply.ok && !isOwnPage) {
      this.looker.tab = undefined;
      reply = await send('open', {timeout_ms: timeoutMs, ...args, new_tab: true, view: false}, 'step');
    }
    if (!reply.ok) throw failureFrom(reply.error);
    return reply.data as unknown as Report;
  }

  private async judge(report: Report): Promise<Found> {
    const {progress} = this.context;
    const {tab: number = 1, opens} = this.step;
    const opened = this.looker.tab ? opens : number;
    if (opened && report.tab) progress.tabs[opened] = report.tab.id;
    this.looker.tab ??= report.tab?.id;

    const why = opened && !report.tab ? 'no tab opened' : difference(this.step, report, this.following);
    if (why) throw differs(why, {...report, view: undefined, hint: undefined});
    const said = await this.answer.of(report);
    progress.confirm();
    return said.length ? {answer: said.join(' ')} : {};
  }
}
