// From a record to its row, with what is needed to group, filter and search it.
import type {RunMark} from '../../flows/run-mark';
import {parseAddress} from '../../request/address';
import {lastingName} from '../../request/agent-names';
import {readReply, type Reading} from '../../request/read-reply';
import {clip, fold} from '../../text';
import {hasIntent, kindOf, type Happening, type RecordedCall} from '../entries';
import {siteOf} from '../terms';
import {detailsOf} from './details';
import {gistOf, outcomeOf, wasSent} from './outcome';
import {elementPhrase, plainLine} from './phrases';
import {titleOf} from './title';
import type {Row} from './types';

export interface FiledRow {
  row: Row;
  /** The same for all sessions of one client. */
  agent?: string;
  site?: string;
  /** Rows with one key belong to one stretch, unless a pause parts them. */
  key: string;
  /** The local day, such as `2027-01-31`. */
  day: string;
  /** The words that it shows, folded. */
  text: string;
  /** Set if it sent a write: the control that did so, in words, or else empty. */
  sent?: string;
  run?: RunMark;
  closesRun?: boolean;
  /** Only its intent is on record. */
  isUnfinished?: boolean;
}

const SEARCHED_CHARS = 2000;
/** Stock phrases, in which a search for a common word would find every row. */
const UNSEARCHED_FACTS = new Set(['Advice to the agent', 'Call']);

export function localDay(at: number): string {
  const date = new Date(at);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => `${part}`.padStart(2, '0')).join('-');
}

const clockOf = (at: number) => new Date(at).toTimeString().slice(0, 8);
const keyOf = (agent?: string, site = '') => (agent ? `${agent} ${site}` : '');

/** Each word once: a long ledger's rows are all held in memory. */
function searchText(parts: (string | undefined)[]): string {
  const words = fold(clip(parts.join(' '), SEARCHED_CHARS)).split(' ');
  return [...new Set(words)].join(' ');
}

/** The site in the address bar, also for an action in another site's frame. */
function siteOfCall({command, url = '', origin}: RecordedCall) {
  return siteOf(command === 'open' ? parseAddress(url)?.href : url) ?? siteOf(origin);
}

function rowKind({command, run}: RecordedCall, reading: Reading): Row['kind'] {
  if (run?.lookup) return 'reading';
  const kind = command === 'ask_user' ? 'action' : kindOf(command);
  // The user should see that an agent tried to read what it may not.
  const wasForbidden = reading.outcome === 'refusal' && reading.code === 'PERM_DENIED';
  return kind === 'reading' && wasForbidden ? 'action' : kind;
}

function callRow(call: RecordedCall, reading: Reading): Row {
  const {id, at, command, run} = call;
  const kind = rowKind(call, reading);
  const outcome = outcomeOf(reading, {isCheck: /^(verify|wait)$/.test(command), failedLate: !!call.failed_late});
  const wasStopped = reading.outcome === 'refusal' && reading.code !== 'ASSERTION_FAILED';
  const wasOnlyTried = wasStopped && (hasIntent(command) ? reading.body.sent !== true : kind !== 'check');
  const gist = gistOf(reading, outcome);
  const title = titleOf(call, wasOnlyTried && command !== 'flow_run');
  // The title of an `open` has its address, and that of a `dialog` its message.
  const isRepeated =
    outcome.tone === 'good' && gist !== undefined && title.endsWith(gist.replace(/^Went (to|away:)/, ''));
  return {
    id,
    at: at + (reading.outcome === 'unreadable' ? 0 : reading.duration_ms),
    kind,
    title,
    outcome: kind === 'reading' ? {...outcome, tone: 'plain'} : outcome,
    gist: gist && !isRepeated ? plainLine(gist, 240) : undefined,
    isProblem: kind !== 'reading' && ['warn', 'bad'].includes(outcome.tone),
    flowRow: run && run.rows > 1 && command !== 'flow_run' ? run.row : undefined,
  };
}

export function fileRow(record: Happening): FiledRow {
  const {id, at} = record;
  const agent = record.agent && lastingName(record.agent);
  if (record.type === 'decision') {
    const row: Row = {id, at, kind: 'decision', title: plainLine(record.summary, 1200), isProblem: false};
    const site = siteOf(record.origin);
    return {
      row,
      agent,
      site,
      key: keyOf(agent, site),
      day: localDay(at),
      text: searchText([row.title, agent, site, clockOf(at)]),
    };
  }

  const {command, element, run, unfinished} = record;
  const reading = readReply(record.reply);
  const row = callRow(record, reading);
  const site = siteOfCall(record);
  const {lists, facts} = detailsOf(record, reading);
  const words = [
    ...[row.title, row.outcome?.words, row.gist, record.agent, site, command, clockOf(row.at)],
    ...[run && `flow ${run.flow} row ${run.row}`, row.isProblem ? 'problem' : undefined],
    ...facts.flatMap(({name, value}) => (UNSEARCHED_FACTS.has(name) ? [] : clip(value, 200))),
    // The changes may be long, and must not crowd the rest out.
    ...lists.toSorted((a, b) => a.lines.length - b.lines.length).flatMap(({lines}) => lines),
  ];
  // The field in which Enter was pressed does not say what was sent.
  const sender = element?.name && command !== 'press' ? elementPhrase(element) : '';
  const hasSent = reading.outcome !== 'unreadable' && row.kind === 'action' && wasSent(reading.body);
  return {
    row,
    agent,
    site,
    key: run?.id ?? keyOf(agent, site),
    day: localDay(row.at),
    text: searchText(words),
    sent: hasSent ? sender : undefined,
    run,
    closesRun: command === 'flow_run',
    isUnfinished: unfinished,
  };
}
