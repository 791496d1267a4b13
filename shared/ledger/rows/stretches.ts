// Groups rows into stretches of work, and sums each up.
import {rowStates, type RowState, type RunMark} from '../../flows/run-mark';
import {count} from '../../text';
import type {FiledRow} from './row';
import type {RunSummary, Stretch} from './types';

/** A longer pause starts a new stretch. */
const PAUSE_MS = 10 * 60_000;
/** A run that has been silent for longer is not said to be running. */
const SILENT_RUN_MS = 90_000;
const MOST_NAMED = 3;

export type Group<Filed extends FiledRow> = [Filed, ...Filed[]];

const lastOf = <Filed extends FiledRow>(group: Group<Filed>) => group.at(-1) ?? group[0];

/** Takes rows oldest first. The stretch that ended last comes last. */
export function groupRows<Filed extends FiledRow>(rows: Filed[]): Group<Filed>[] {
  const groups: Group<Filed>[] = [];
  const latest = new Map<string, Group<Filed>>();
  for (const filed of rows) {
    const group = latest.get(filed.key);
    if (group && (filed.run || filed.row.at - lastOf(group).row.at <= PAUSE_MS)) {
      group.push(filed);
      continue;
    }
    const started: Group<Filed> = [filed];
    groups.push(started);
    latest.set(filed.key, started);
  }
  return groups.sort((a, b) => lastOf(a).row.at - lastOf(b).row.at);
}

function runSummary({row, closesRun = false}: FiledRow, mark: RunMark): RunSummary {
  const running = Date.now() - row.at < SILENT_RUN_MS ? 'running' : 'not finished';
  const stateWords = {done: 'done', failed: 'failed', not_run: 'not run', running};
  const spans: {state: RowState; from: number; to: number}[] = [];
  for (const [index, state] of rowStates(mark, closesRun).entries()) {
    const last = spans.at(-1);
    if (last?.state === state) last.to++;
    else spans.push({state, from: index + 1, to: index + 1});
  }
  const ranges = spans.map(({state, from, to}) => {
    const which = from === to ? `Row ${from}` : `Rows ${from}–${to}`;
    return {state, rows: to - from + 1, words: `${mark.rows > 1 ? which : 'The run:'} ${stateWords[state]}`};
  });
  return {flow: mark.flow, ranges};
}

function countsOf(group: FiledRow[]): string {
  const amounts = {action: 0, check: 0, decision: 0, reading: 0};
  for (const {row, closesRun} of group) if (!closesRun) amounts[row.kind]++;
  const counted = Object.entries(amounts).flatMap(([kind, amount]) =>
    amount && kind !== 'reading' ? count(amount, kind) : [],
  );
  return counted.join(', ') || 'Only read';
}

function sentBy(group: FiledRow[]): string | undefined {
  const senders = group.map(({sent}) => sent).filter((sent) => sent !== undefined);
  if (!senders.length) return undefined;
  const names = [...new Set(senders)].filter(Boolean);
  const listed = [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ['…'] : [])].join(', ');
  return `${count(senders.length, 'action')} sent data${listed && `: ${listed}`}`;
}

export function summarise(group: Group<FiledRow>): Stretch {
  const [first] = group;
  const last = lastOf(group);
  const all = group.filter(({row}) => row.isProblem);
  // The step that stopped a run says more than the run's closing record, which is no second problem.
  const ofSteps = all.filter(({closesRun}) => !closesRun);
  const problems = ofSteps.length ? ofSteps : all;
  const problem = problems.at(-1)?.row;
  return {
    id: first.row.id,
    agent: first.agent,
    site: first.agent && group.find(({site}) => site)?.site,
    from: first.row.at,
    to: last.row.at,
    counts: countsOf(group),
    sent: sentBy(group),
    problems: problems.length,
    latestProblem:
      problem && [`${problem.outcome?.words ?? ''}: ${problem.title}`, problem.gist].filter(Boolean).join(' · '),
    run: last.run && runSummary(last, last.run),
  };
}
