// Turns pages. Each turn is an ordinary click, with its own consent and record, and none is ever sent again.
import {namedRows, type NamedRow} from '../../../shared/data/records';
import type {Report} from '../../../shared/action/report';
import {WATCH_MS} from '../../../shared/limits';
import {failureFrom} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import {parseRequest} from '../../../shared/request/parse';
import {bodyOf} from '../../../shared/request/reply';
import {quote} from '../../../shared/text';
import {parseTarget} from '../../../shared/view/target';
import type {Call} from '../request/call';
import {sleep} from '../request/deadline';
import {inspect, locate, search, toMatch, type Located} from '../view/locate';
import {findCollection, readSheet, type Found, type Sheet} from './sheet';
import {isOutOfTime, reserveMs, TIME_RAN_OUT} from './time';

/** How long new rows may take to show after a click whose work seemed to be done. */
const GRACE_MS = 500;

const textOf = (row: NamedRow) => JSON.stringify([...row].map(([name, {text}]) => [name, text]));
const contentOf = (rows: NamedRow[]) => rows.map(textOf).join();
/** "Page 2" and "Page 3" are the same control. */
const kindOf = ({role, name}: Located) => `${role} ${name.replace(/[\d.,]+/g, '')}`;

/** A pager above the table and one below it hold the same link. */
async function locateAnyTwin(call: Call, target: string): Promise<Located> {
  try {
    return await locate(call, {target}, 'pointer');
  } catch (error) {
    const selector = parseTarget(target);
    if (Failure.from(error).code !== 'AMBIGUOUS' || selector.kind === 'ref' || selector.kind === 'point') throw error;
    const {found, total} = await search(call, selector, {frame: await call.document()}, {purpose: 'pointer'});
    const twins = await Promise.all(found.map((each) => inspect(call, each, 'pointer')));
    const [first] = twins;
    const leadsAway = first?.href?.startsWith('http') && !first.href.endsWith('#');
    if (!first || !leadsAway || total > twins.length || twins.some(({href}) => href !== first.href)) throw error;
    return first;
  }
}

export class Pager {
  readonly sheets: Sheet[] = [];
  readonly rows: NamedRow[] = [];
  sent = false;
  /** Why the pages were not followed to their end, if they were not. */
  stoppedBy?: string;
  private control?: Located;
  private readonly seen = new Set<string>();

  constructor(
    private readonly call: Call<'extract'>,
    private next: string,
  ) {}

  /** What has been collected is kept whatever goes wrong, short of a stop. */
  async follow(first: Sheet) {
    this.add(first);
    try {
      while (this.rows.length <= this.call.args.limit && (await this.turn()));
    } catch (error) {
      const {code, message} = Failure.from(error);
      if (code === 'ABORTED' || (!this.sent && /AMBIGUOUS|STALE_REF|PROTOCOL/.test(code))) throw error;
      this.stoppedBy = `${code}: ${message}`;
    }
  }

  /** Returns whether there may be another page. */
  private async turn(): Promise<boolean> {
    const {call} = this;
    const control = await this.findControl();
    if (!control) return false;
    if (this.rows.length >= call.args.limit) return this.stop('limit was reached');
    if (isOutOfTime(call)) return this.stop(`${TIME_RAN_OUT}, or click next and extract the rest`);

    const {shape} = this.sheets[0] as Sheet;
    const before = await findCollection(call, shape);
    const report = await this.click(control);
    if (!/proceed|confirm|wait/.test(report.next) && report.reason !== 'script_error' && report.verdict !== 'unknown')
      return this.stop(`turning the page gave ${report.verdict} (${report.reason}). ${report.hint ?? ''}`.trim());
    if (report.tab) return this.stop('next opened another tab');

    const found = await this.changedFrom(
      before,
      report.next === 'proceed' || report.next === 'confirm' ? GRACE_MS : 2 * WATCH_MS,
    );
    if (!found) return this.stop('after the click on next, the page shows no new records');
    const sheet = await readSheet(call, found, call.args.limit);
    if (this.seen.has(contentOf(sheet.rows))) return this.stop('next led to records that were already collected');
    this.add(sheet);
    return true;
  }

  private stop(why: string): false {
    this.stoppedBy = why;
    return false;
  }

  /** A "Load more" button keeps the earlier rows and adds to them. */
  private add(sheet: Sheet) {
    const earlier = this.sheets.at(-1)?.rows ?? [];
    const grew =
      sheet.rows.length > earlier.length && contentOf(sheet.rows.slice(0, earlier.length)) === contentOf(earlier);
    for (const row of sheet.rows.slice(grew ? earlier.length : 0)) this.rows.push(row);
    this.sheets.push(sheet);
    this.seen.add(contentOf(sheet.rows));
  }

  /** Nothing on the last page. */
  private async findControl(): Promise<Located | undefined> {
    const {call, control: earlier} = this;
    let control: Located;
    try {
      control = await locateAnyTwin(call, this.next);
    } catch (error) {
      const {code} = Failure.from(error);
      if (code === 'STALE_REF' && earlier?.name && parseTarget(this.next).kind === 'ref') {
        this.next = `${earlier.role} ${JSON.stringify(earlier.name)}`;
        return this.findControl();
      }
      if (code !== 'NOT_FOUND') throw error;
      // On the first page it may be a mistake in the target.
      if (!earlier) this.stop(`nothing matches ${quote(this.next)}, so there may be none`);
      return undefined;
    }
    if (control.disabled || (await call.page(control.frame).looksDisabled(control.handle))) return undefined;
    // With the pager's link gone, a part of a name or a count may match something else, which is not to be clicked.
    if (earlier && kindOf(control) !== kindOf(earlier)) {
      const isGreyedOut = control.role !== earlier.role && control.name === earlier.name;
      if (!isGreyedOut) this.stop(`next now matches ${control.role} ${quote(control.name)}, which was not clicked`);
      return undefined;
    }
    this.control = control;
    return control;
  }

  private async click(control: Located): Promise<Report> {
    const {call} = this;
    const {ref} = toMatch(call, {frame: control.frame, summary: control});
    const timeout_ms = Math.max(1, Math.floor(call.deadline.spareMs - reserveMs(call) / 2));
    const reply = await call.runStep(parseRequest('click', {target: ref, view: false, max_chars: 200, timeout_ms}));
    this.sent ||= bodyOf(reply).sent === true;
    if (!reply.ok) throw failureFrom(reply.error);
    return reply.data as unknown as Report;
  }

  private async changedFrom(before: Found | undefined, patienceMs: number): Promise<Found | undefined> {
    const {call} = this;
    const earlier = before && contentOf(namedRows(before.drawn));
    const until = performance.now() + patienceMs;
    for (;;) {
      const found = await findCollection(call, this.sheets[0]?.shape);
      const rows = found ? namedRows(found.drawn) : [];
      if (rows.length && contentOf(rows) !== earlier) return found;
      if (performance.now() > until || isOutOfTime(call)) return undefined;
      await sleep(50, call.signal);
    }
  }
}
