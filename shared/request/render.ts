// Replies as compact text, for MCP and the shell. No line starts with words that a page chose.
import type {Envelope} from './envelope';
import {renderEvidence} from '../ledger/render';
import {FOLDED, formatLine, THE_REST} from '../view/outline';
import {bodyOf} from './reply';
import type {Match, RequestSummary, Subject} from '../action/report';
import {quote} from '../text';

type Body = Record<string, unknown>;

/** Escapes whatever could end a line, steer a terminal or reorder text on screen. */
export const oneLine = (text: string) =>
  text.replace(
    /(?!\t)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
const labelled = (label: string, lines: string[]) =>
  lines.length === 1 ? [`${label}: ${lines.join('')}`] : [`${label}:`, ...indented(lines)];
const json = (value: unknown) => JSON.stringify(value);

function anyField(name: string, value: unknown): string[] {
  return labelled(name, Array.isArray(value) && value.length ? value.map(json) : [json(value)]);
}

function matchLine(match: Partial<Match>): string {
  const line = formatLine({role: '', name: '', ...match}, match.ref);
  return match.context ? `${line} in ${quote(match.context)}` : line;
}

function requestLine({id, method, url, status, error, ms}: RequestSummary & {id?: number; ms?: number}): string {
  const parts = [id && `#${id}`, method, quote(url), status, error && quote(error), ms !== undefined && `${ms} ms`];
  return parts.filter(Boolean).join(' ');
}

function recordLines(records: Body[]): string[] {
  const columns = [...new Set(records.flatMap(Object.keys))];
  const cells = (record: Body) => columns.map((column) => (Object.hasOwn(record, column) ? record[column] : ''));
  return [`columns: ${json(columns)}`, ...records.map((record) => json(cells(record)))];
}

const matchesUnder = (label: string) => (matches: Match[]) => labelled(label, matches.map(matchLine));
const blockQuote = (text: string) => text.split(/\r?\n/).map((line) => `> ${line}`.trimEnd());

/** The fields that have a form of their own. Outlines and changes come with the page's words already quoted. */
const FIELDS: Record<string, (value: never) => string[]> = {
  hint: (hint: string) => [`hint: ${hint}`],
  changes: (changes: string[]) => changes,
  labels: (labels: string[]) => labels,
  late: (changes: string[]) => labelled('late, from the action before', changes),
  unattributed: (changes: string[]) => labelled('unattributed', changes),
  refusal: (words: string[]) => labelled('refused', words.map(quote)),
  failed_late: () => [],
  blocker: (blocker: string) => [`blocker: ${blocker}`],
  requests: (requests: RequestSummary[]) => labelled('requests', requests.map(requestLine)),
  matches: (matches: Match[]) => matches.map(matchLine),
  candidates: matchesUnder('candidates'),
  near_misses: matchesUnder('near misses'),
  records: recordLines,
  columns: (columns: string[]) => [`columns: ${json(columns)}`],
  subject({excluded}: Subject) {
    // Each fold is marked where it is.
    const unmarked = excluded.filter((each) => each !== FOLDED).map((each) => (each === THE_REST ? 'the rest' : each));
    return unmarked.length ? labelled('left out', unmarked) : [];
  },
  view: (view: Body) => snapshotLines(view),
  text: blockQuote,
  watched_ms: () => [],
};

function fieldLines(body: Body): string[] {
  return Object.entries(body).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const hasForm = Object.hasOwn(FIELDS, name) && !(Array.isArray(value) && !value.length);
    try {
      return (hasForm ? FIELDS[name]?.(value as never) : undefined) ?? anyField(name, value);
    } catch {
      // A newer command may use a known name for another shape.
      return anyField(name, value);
    }
  });
}

function snapshotLines({url, title, text, ...rest}: Body): string[] {
  return [`page ${json(title)} ${json(url)}`, ...(text ? (text as string).split('\n') : []), ...fieldLines(rest)];
}

/** A view has its address in its first line, a page that came with 200 needs no word of it, and a file has the records. */
function withoutRepeats(body: Body): Body {
  if (body.path && Array.isArray(body.records) && !body.records.length) return {...body, records: undefined};
  if (!body.view) return {...body, status: body.status === 200 && body.url ? undefined : body.status};
  const {url, status, view} = body;
  return {...body, url: url === (view as Body).url ? undefined : url, status: status === 200 ? undefined : status};
}

function reportLines({verdict, reason, sent, next, ...rest}: Body): string[] {
  const outcome = [
    typeof verdict === 'string' && `${verdict} (${String(reason)})`,
    // A plain success needs no word that it was sent.
    typeof sent === 'boolean' && !(sent && verdict && next === 'proceed') && (sent ? 'sent' : 'not sent'),
    typeof next === 'string' && `next: ${next}`,
  ].filter(Boolean);
  return [...(outcome.length ? [outcome.join(', ')] : []), ...fieldLines(withoutRepeats(rest))];
}

/** A step that went well takes one line, with its changes below it. A view is left as it is. */
function stepLines(step: Envelope, index: number, steps: Envelope[]): string[] {
  const {view, ...body} = withoutRepeats(bodyOf(step));
  if (body.next === 'proceed') {
    // The agent knows what it wrote, and the view at the end says where the batch has led.
    const [only = '', another] = (body.changes ?? []) as string[];
    if (body.reason === 'value_kept' && only.startsWith('~') && !another) delete body.changes;
    if (bodyOf(steps.at(-1) ?? step).view) delete body.url;
  }
  const [first = '', ...rest] = replyLines(step.ok ? {...step, data: body} : step);
  const outcome = `${index + 1} ${step.command ?? ''}: ${first.replace(/, next: proceed$/, '')}`;
  return [outcome, ...indented(rest), ...(step.ok && view ? snapshotLines(view as Body) : [])];
}

function batchLines({steps = [], ...summary}: Body): string[] {
  return [...reportLines(summary), ...(steps as Envelope[]).flatMap(stepLines)];
}

function replyLines(reply: Envelope): string[] {
  const {late, ...others} = bodyOf(reply);
  // The agent must hear first that what it took for done has failed.
  if (others.failed_late) return [...fieldLines({late}), ...outcomeLines(reply, others)];
  return outcomeLines(reply, bodyOf(reply));
}

function outcomeLines(reply: Envelope, body: Body): string[] {
  const {command = ''} = reply;
  const linesOf = command === 'batch' ? batchLines : reportLines;
  if (!reply.ok) {
    const {code, message, hint} = reply.error;
    const evidence = linesOf({...body, hint: body.hint === hint ? undefined : body.hint});
    return [`${code}: ${message}`, ...evidence, `hint: ${hint}`];
  }
  if (command === 'snapshot') return snapshotLines(body);
  if (command === 'get') {
    const {ref, role, name, hint, value, states, context, ...rest} = body;
    return [matchLine({ref, role, name, hint, value, states, context} as Match), ...fieldLines(rest)];
  }
  const lines = renderEvidence(command, body)?.trimEnd().split('\n') ?? linesOf(body);
  return lines.length ? lines : ['done, with no value'];
}

export function render(reply: Envelope): string {
  // These may be JSON lines or CSV, bound for a pipe, so their line ends stay as they are.
  const own = reply.ok ? renderEvidence(reply.command ?? '', reply.data) : undefined;
  if (own === undefined) return replyLines(reply).map(oneLine).join('\n');
  const {failed_late, late, note} = bodyOf(reply);
  // A record may have a note of its own, which is part of what is printed.
  const news = fieldLines({
    late: failed_late ? late : undefined,
    note: typeof note === 'string' && !own.includes(note) ? note : undefined,
  });
  return [...news, own]
    .join('\n')
    .split(/(\r?\n)/)
    .map((part, index) => (index % 2 ? part : oneLine(part)))
    .join('');
}
