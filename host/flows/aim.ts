// Finds a step's tab and targets as any agent would: by looking, so that it can then act by ref.
import {setTimeout as sleep} from 'node:timers/promises';
import {failureFrom} from '../../shared/request/envelope';
import {Failure} from '../../shared/request/failure';
import {fitting, targetInWords} from '../../shared/flows/compare';
import type {FlowTarget, Step} from '../../shared/flows/flow';
import {siteOf} from '../../shared/ledger/terms';
import type {Match} from '../../shared/action/report';
import type {Result} from '../../shared/commands/results';
import {quote} from '../../shared/text';
import type {LocalContext} from '../local-context';

/** How long a page that is still drawing gets to show a target. */
const PATIENCE_MS = 5000;
const FIND_PAGE = 1000;

export const differs = (why: string, evidence?: Record<string, unknown>) =>
  new Failure('ASSERTION_FAILED', why, {hint: 'Mend the page or the flow.', evidence});

function noneIfMissing(error: unknown): Match[] {
  if (Failure.from(error).code !== 'NOT_FOUND') throw error;
  return [];
}

export class Aim {
  /** The browser's id for the step's tab. Undefined if there is none yet. */
  tab?: number;

  constructor(
    private readonly step: Step,
    private readonly context: LocalContext,
    private readonly timeoutMs?: number,
  ) {}

  /** The step's arguments, with its tab and refs. `known` is the tab that earlier steps used. */
  async args(known?: number): Promise<object> {
    const {command, target, to, focused, args} = this.step;
    await this.patiently(() => this.findTab(known));
    const place = this.tab === undefined ? {new_tab: true} : {tab: this.tab};
    if (focused) await this.patiently(() => this.checkFocus(focused));
    const mayBeHidden = command === 'upload' || command === 'check';
    return {
      timeout_ms: this.timeoutMs,
      ...args,
      ...place,
      ...(target && {target: await this.patiently(() => this.refOf(target, mayBeHidden))}),
      ...(to && {to: await this.patiently(() => this.refOf(to))}),
    };
  }

  private async ask<Name extends string>(command: Name, args: object): Promise<Result<Name>> {
    const reply = await this.context.toBrowser(command, {timeout_ms: this.timeoutMs, ...args});
    if (!reply.ok) throw failureFrom(reply.error);
    return reply.data as Result<Name>;
  }

  private async patiently<Found>(look: () => Promise<Found>): Promise<Found> {
    const end = performance.now() + Math.min(PATIENCE_MS, this.timeoutMs ?? Infinity);
    for (let pause = 50; ; pause = Math.min(2 * pause, 1000)) {
      const isLast = performance.now() >= end;
      try {
        return await look();
      } catch (error) {
        if (isLast || !/ASSERTION_FAILED|STALE_REF/.test(Failure.from(error).code)) throw error;
      }
      await sleep(Math.max(0, Math.min(pause, end - performance.now())));
    }
  }

  private async findTab(known?: number) {
    const {command, site, tab: number = 1} = this.step;
    const {tabs} = await this.ask('tabs', {});
    const tab = tabs.find(({id}) => id === known) ?? tabs.find(({current}) => current && number === 1);
    this.tab = tab?.id;
    if (command === 'open') return;
    if (!tab)
      throw new Failure('NOT_FOUND', 'its tab is not open', {hint: 'Open the page as the earlier steps left it.'});
    const found = siteOf(tab.url) ?? tab.url;
    if (site !== undefined && found !== siteOf(site))
      throw differs(`the tab is at ${quote(found)}, not at ${quote(site)}`);
  }

  private async find(target: string): Promise<Match[]> {
    const matches: Match[] = [];
    for (let cursor: string | undefined, isFirst = true; isFirst || cursor; isFirst = false) {
      const page: Result<'find'> = await this.ask('find', {target, tab: this.tab, limit: FIND_PAGE, cursor});
      matches.push(...page.matches);
      cursor = page.cursor;
    }
    return matches;
  }

  private async describe(target: string): Promise<Match[]> {
    const {ref, role, name, hint, context} = await this.ask('get', {target, tab: this.tab});
    return [{ref, role, name, hint, context}];
  }

  /** `mayBeHidden`: `find` lists only what is drawn, and the input behind a styled label is not. */
  private async refOf(target: FlowTarget, mayBeHidden = false): Promise<string> {
    const {role, name} = target;
    // Names come clipped, and a clipped name is found by its start.
    const selector = name ? `${role} ${quote(name.slice(0, 140))}` : `role:${role}`;
    const matches = await this.find(selector).catch(noneIfMissing);
    if (mayBeHidden && !matches.length) matches.push(...(await this.describe(selector).catch(noneIfMissing)));
    const [only, ...others] = fitting(target, matches);
    if (only && !others.length) return only.ref;
    if (only) {
      throw new Failure('AMBIGUOUS', `${others.length + 1} elements are ${targetInWords(target)}`, {
        hint: 'Say which with "nth" in the step\'s target.',
      });
    }
    throw differs(
      `there is no ${targetInWords(target)}`,
      matches.length ? {near_misses: matches.slice(0, 5)} : undefined,
    );
  }

  private async checkFocus(target: FlowTarget) {
    const ref = await this.refOf(target);
    const holds = async (condition: object) =>
      (await this.context.toBrowser('verify', {...condition, tab: this.tab})).ok;
    // An editor keeps the focus in a field of its own.
    if ((await holds({target: ref, state: 'focused'})) || (await holds({target: 'css::focus', within: ref}))) return;
    throw differs(`${targetInWords(target)} does not have the focus`);
  }
}
