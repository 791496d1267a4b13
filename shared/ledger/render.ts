// Compact text for the evidence and flow commands. Whatever a page or an agent wrote is quoted.
import type {Condition} from '../commands/condition';
import {FLOW_RENDERERS} from '../flows/render';
import type {Subject} from '../action/report';
import {clip, count, quote} from '../text';
import {findingsFirst, isFinding, type EvidenceReport, type JudgedClaim, type ShownExecution} from './claims';
import type {Entry, History} from './entries';

type Lines = (string | false | undefined)[];

const MOST_CLAIMS = 50;
const words = (...parts: Lines) => parts.filter(Boolean).join(' ');
const leftOut = ({excluded}: Subject) => excluded.map((name) => `left out: ${name}`);
const named = (word: string) => (/^[\w.:-]+$/.test(word) ? word : quote(word));

export function describeCondition(condition: Condition, inQuotes: (text: string) => string = quote): string {
  const {text, url, target, within, value, state, count: amount, absent} = condition;
  const subject = target ?? (text === undefined ? undefined : `the text ${inQuotes(text)}`);
  const qualities = [
    target && text !== undefined && `the text ${inQuotes(text)}`,
    value !== undefined && `the value ${inQuotes(value)}`,
    state && `the state ${state}`,
  ].filter(Boolean);
  const presence = absent ? 'is not there' : amount === undefined ? 'is there' : `is there ${count(amount, 'time')}`;
  const parts = [
    subject &&
      words(subject, !!qualities.length && `with ${qualities.join(' and ')}`, presence, within && `in ${within}`),
    url !== undefined && `the address ${absent && !subject ? 'lacks' : 'has'} ${inQuotes(url)}`,
  ];
  return parts.filter(Boolean).join(', and ');
}

/** What a call typed, chose or looked for. */
function inputOf({command, args = {}}: Entry): string | undefined {
  const input = command === 'claim' ? args.claim : (args.value ?? args.text ?? args.keys ?? args.js ?? args.claim);
  return input === undefined ? undefined : quote(clip(typeof input === 'string' ? input : JSON.stringify(input), 200));
}

const executionLine = ({passed, at, url, actual}: ShownExecution) =>
  words(passed ? 'passed' : 'failed', at, url && `on ${quote(url)}`, actual && `finding ${actual}`);

function claimLines(claim: JudgedClaim): Lines {
  const {state, status, check, check_id, execution, changed} = claim;
  const details = [
    isFinding(claim) && claim.meaning,
    check && words('check', check_id, `that ${describeCondition(check)}`),
    execution && executionLine(execution),
    ...changed,
  ];
  const head = words(`${state}:`, named(claim.id), quote(claim.claim), `[${status}]`, claim.event && '[event]');
  return [head, ...details.map((line) => line && `  ${line}`)];
}

function evidenceLines(report: EvidenceReport): Lines {
  const {agent, claims, findings, subject, executions = [], also_proves = [], proves, other_agents} = report;
  const tally = `${count(claims.length, 'claim')} by ${named(agent)}, ${count(findings.length, 'finding')}`;
  return [
    `${report.satisfied ? 'satisfied' : 'not satisfied'}: ${tally}, tree ${report.presented.tree}`,
    ...findingsFirst(claims).slice(0, MOST_CLAIMS).flatMap(claimLines),
    claims.length > MOST_CLAIMS && `and ${claims.length - MOST_CLAIMS} more: see --json or --html`,
    ...(executions.length > 1 ? ['executions:', ...executions.map((each) => `  ${executionLine(each)}`)] : []),
    !!also_proves.length && `also proves: ${also_proves.map(named).join(', ')}`,
    proves && `proves: ${proves.map(named).join(', ')}`,
    report.digest_matches !== undefined && `digest matches: ${report.digest_matches}`,
    other_agents && `agents with claims (choose with --agent): ${other_agents.map(named).join(', ')}`,
    ...leftOut(subject),
    report.hint && `hint: ${report.hint} Tell the user.`,
    report.html && `report: ${report.html}`,
  ];
}

/** The agent may never have been told these, so the line gives them. */
function lateFacts({requests = [], errors = [], download}: Entry): string {
  const failed = requests.filter(({status = 0, error}) => status >= 400 || error !== undefined);
  return words(
    ...failed.map(({method, url, status, error}) => `${method} ${quote(url)} ${status ?? quote(error ?? '')}`),
    ...errors.map((error) => quote(clip(error, 120))),
    download?.state === 'interrupted' && `download interrupted: ${quote(download.error ?? download.url)}`,
  );
}

function entryLine(entry: Entry): string {
  const {at, id, agent, command, target, url, verdict, reason, code, decision, message} = entry;
  const start = words(`${at.slice(0, 19)}Z`, id, agent && named(agent));
  if (decision) return words(start, `user ${decision}:`, quote(message ?? ''));
  const what = words(command, target, inputOf(entry), command === 'open' && url && quote(url));
  const outcome = words(
    entry.failed_late && 'failed late:',
    verdict && `${verdict} (${reason ?? ''})`,
    entry.refusal?.map((said) => quote(clip(said, 120))).join(' '),
    entry.failed_late && lateFacts(entry),
    code && `${code} ${quote(clip(message ?? '', 120))}`,
  );
  return `${start} ${what} -> ${outcome || 'ok'}`;
}

function historyLines({entries = [], exported, path, subject, cursor}: History): Lines {
  const listed = entries.length ? entries.map(entryLine) : ['no records'];
  const written = path && `wrote ${count(exported ?? 0, 'record')} to ${path}`;
  return [...(written ? [written] : listed), ...leftOut(subject), cursor && `cursor: ${cursor}`];
}

const RENDERERS = new Map<string, (data: never) => Lines>([
  ['claim', claimLines],
  ['evidence', evidenceLines],
  ['history', historyLines],
  ...FLOW_RENDERERS,
]);

/** Undefined for any other command. An export is given as it is, for a pipe. */
export function renderEvidence(command: string, data: Record<string, unknown>): string | undefined {
  if (command === 'history' && typeof data.text === 'string') return data.text;
  const lines = RENDERERS.get(command)?.(data as never);
  return lines?.flatMap((line) => (line ? line.replace(/[\r\n]+/g, ' ') : [])).join('\n');
}
