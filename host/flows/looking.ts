// A flow's own look-ups, which it makes as any agent would.
import {setTimeout as sleep} from 'node:timers/promises';
import type {Match} from '../../shared/action/report';
import type {Result} from '../../shared/commands/results';
import {failureFrom, type Envelope} from '../../shared/request/envelope';
import {Failure} from '../../shared/request/failure';

/** How long a page that is still drawing gets to show a target or an answer. */
const PATIENCE_MS = 5000;
const FIND_PAGE = 1000;

export const differs = (why: string, evidence?: Record<string, unknown>, hint = 'Mend the page or the flow.') =>
  new Failure('ASSERTION_FAILED', why, {hint, evidence});

function noneIfMissing(error: unknown): Match[] {
  if (Failure.from(error).code !== 'NOT_FOUND') throw error;
  return [];
}

export class Looker {
  /** The browser's id for the tab to look in. Undefined if there is none yet. */
  tab?: number;

  constructor(
    private readonly send: (command: string, args: object) => Promise<Envelope>,
    private readonly timeoutMs?: number,
  ) {}

  async ask<Name extends string>(command: Name, args: object = {}): Promise<Result<Name>> {
    const tab = command === 'tabs' ? undefined : this.tab;
    const reply = await this.send(command, {timeout_ms: this.timeoutMs, tab, ...args});
    if (!reply.ok) throw failureFrom(reply.error);
    return reply.data as Result<Name>;
  }

  async holds(condition: object): Promise<boolean> {
    return (await this.send('verify', {...condition, tab: this.tab})).ok;
  }

  /** Every match, or none. */
  async find(target: string): Promise<Match[]> {
    const matches: Match[] = [];
    let cursor: string | undefined;
    try {
      do {
        const page: Result<'find'> = await this.ask('find', {target, limit: FIND_PAGE, cursor});
        matches.push(...page.matches);
        cursor = page.cursor;
      } while (cursor);
    } catch (error) {
      return noneIfMissing(error);
    }
    return matches;
  }

  /** `find` lists only what is drawn, and the input behind a styled label is not. */
  findHidden(target: string): Promise<Match[]> {
    return this.ask('get', {target}).then(
      ({ref, role, name, hint, context}) => [{ref, role, name, hint, context}],
      noneIfMissing,
    );
  }

  async pageLines(): Promise<string[]> {
    return (await this.ask('snapshot')).text.split('\n');
  }

  /** Looks again for as long as the page differs and patience lasts. */
  async patiently<Found>(look: () => Promise<Found>): Promise<Found> {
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
}
