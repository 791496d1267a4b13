// Records as `history` shows them: flat, and one for each call or decision.
import {COMMANDS, isCommand} from '../commands';
import type {RunMark} from '../flows/run-mark';
import {formatLine} from '../view/outline';
import {bodyOf} from '../request/reply';
import type {Report, Subject} from '../action/report';
import {fold} from '../text';
import type {LateFailure} from './amendments';
import {isoTime} from './claims';
import type {Stored} from './records';
import {siteOf, type KINDS} from './terms';

export type RecordedCall = Stored<'call'> & {
  /** Its outcome was never recorded, so it has the reply of a call that was cut off. */
  unfinished?: true;
  /** When a failure came after the reply. The reply has been amended with it. */
  failed_late?: number;
};
export type Happening = RecordedCall | Stored<'decision'>;

export interface Entry extends Partial<LateFailure & Pick<Report, 'sent' | 'changes'>> {
  id: string;
  at: string;
  kind: (typeof KINDS)[number];
  agent?: string;
  command?: string;
  site?: string;
  url?: string;
  tab?: number;
  /** The element in words, or else the target as it was written. */
  target?: string;
  args?: Record<string, unknown>;
  ok?: boolean;
  code?: string;
  /** The error, what a check found, or what the user decided. */
  message?: string;
  decision?: string;
  /** The run of a flow that made the call. */
  run?: Pick<RunMark, 'id' | 'flow' | 'row'>;
  /** When a failure came after the reply. */
  failed_late?: string;
  duration_ms?: number;
}

export interface HistoryPage {
  entries: Entry[];
  subject: Subject;
  cursor?: string;
}

/** A page has `entries`. An export has `exported`, and `text` or `path`. */
export interface History extends Partial<HistoryPage> {
  subject: Subject;
  exported?: number;
  text?: string;
  path?: string;
}

/** Whether the command is recorded before it is sent, as well as after. */
export const hasIntent = (command: string) => isCommand(command) && (COMMANDS[command].acts || command === 'eval');

export function kindOf(command: string): Entry['kind'] {
  if (hasIntent(command)) return 'action';
  return isCommand(command) && COMMANDS[command].group === 'Check' ? 'check' : 'reading';
}

const textOr = (value: unknown) => (typeof value === 'string' ? value : undefined);
const listOr = <Item>(value?: Item[]) => (Array.isArray(value) ? value : undefined);

export function entryOf(record: Happening): Entry {
  const {id, agent} = record;
  const at = isoTime(record.at);
  if (record.type === 'decision')
    return {id, at, kind: 'decision', agent, site: record.origin, decision: record.decision, message: record.summary};

  const {command, url, tab, element, args, run, reply} = record;
  const report = bodyOf(reply) as Partial<Report & LateFailure>;
  const {verdict, reason, sent, next, changes, requests, actual} = report;
  return {
    id,
    at,
    kind: kindOf(command),
    agent,
    command,
    site: siteOf(record.origin) ?? siteOf(url),
    url,
    tab,
    target: element && args.claim === undefined ? formatLine(element) : record.target,
    args,
    run: run && {id: run.id, flow: run.flow, row: run.row},
    ok: reply.ok,
    verdict,
    reason,
    sent,
    next,
    ...(reply.ok ? {message: textOr(actual)} : {code: reply.error.code, message: reply.error.message}),
    changes: listOr(changes),
    requests: listOr(requests),
    errors: listOr(report.errors),
    refusal: listOr(report.refusal),
    download: report.download,
    ...(record.failed_late && {failed_late: isoTime(record.failed_late), hint: report.hint}),
    duration_ms: record.unfinished ? undefined : reply.duration_ms,
  };
}

function textIn(value: unknown): string {
  if (typeof value === 'string') return `${value} `;
  return value && typeof value === 'object'
    ? Object.values(value).reduce<string>((all, each) => all + textIn(each), '')
    : '';
}

/** Stands in for an error's message that the reader may not see. */
export const ANOTHER_SITE = 'the details involve another site';

/** The runs of ASCII letters and digits in a search, folded, the longest first. */
export const plainWordsIn = (search: string): string[] =>
  (fold(search).match(/[a-z\d]+/g) ?? []).sort((a, b) => b.length - a.length);

/** Searches what a record says, not the names of its fields. With no search, every record is a hit. */
export function searchFor(search = ''): (record: Happening) => boolean {
  const needle = fold(search);
  // Folding a whole record is slow, and most lack the needle's longest plain run.
  const [run = ''] = plainWordsIn(search);
  const hasRun = new RegExp(run, 'i');
  return (record) => {
    const text = needle && textIn(entryOf(record)) + textIn(record.type === 'call' && record.element?.context);
    return hasRun.test(text) && fold(text).includes(needle);
  };
}
