// From what the ledger holds and what the pages show now, to each claim's state. A state is never stored.
import type {Condition} from '../commands/condition';
import type {Subject} from '../action/report';
import {shellWord} from '../request/shell';
import {count} from '../text';
import type {Claim, Execution} from './records';

const MEANINGS = {
  no_test: 'It names no check.',
  unrunnable: 'Its check cannot be run, because the agent has no access to the site.',
  not_run: 'Its check has not been run.',
  failing: 'Its check failed when it was last run.',
  stale: 'Its check passed, but what it read has changed, or the page is gone or cannot be asked.',
  inputs_unchanged: 'Its check passed and what it read is the same, though the page has changed elsewhere.',
  proven: 'Its check passed, and the page is as it was.',
};
const PROVEN_EVENT = 'Its check passed at the time given, which is all that a claim about a moment needs.';
export type ClaimState = keyof typeof MEANINGS;

/** For a person. */
export const STATE_WORDS: Record<ClaimState, string> = {
  no_test: 'No check',
  unrunnable: 'Cannot be checked',
  not_run: 'Not checked yet',
  failing: 'Check failed',
  stale: 'Out of date',
  inputs_unchanged: 'Still holds',
  proven: 'Proven',
};

export interface Filed {
  claim: Claim;
  /** Whether the reader still has access to the site. */
  runnable: boolean;
  /** The execution that decides its state. */
  execution?: Execution;
}

/** What the ledger holds for one agent, or for one of its claims or checks. */
export interface Dossier {
  agent: string;
  ledger: {path: string; present: boolean; executions: number; newest?: string};
  subject: Subject & {examined: number};
  claims: Filed[];
  /** For one claim or check: its latest executions, newest first, and every claim that names it. */
  focus?: {executions: Execution[]; claims: string[]};
  /** When the agent has no claims: the agents that have. */
  others?: string[];
}

/** A check, run again without being recorded; or why it could not be. */
export type Probe = Pick<Execution, 'revision' | 'passed' | 'actual' | 'read' | 'digest'> | {lost: string};

export interface Presented {
  document?: string;
  revision?: string;
  url?: string;
  tree: 'clean' | 'dirty' | 'unknown';
}

export interface ShownExecution extends Partial<
  Pick<Execution, 'url' | 'actual' | 'document' | 'revision' | 'digest'>
> {
  id: string;
  at: string;
  passed: boolean;
}

export interface JudgedClaim extends Pick<Claim, 'id' | 'claim' | 'status' | 'event' | 'check_id'> {
  check?: Condition;
  site?: string;
  declared_at: string;
  state: ClaimState;
  meaning: string;
  execution?: ShownExecution;
  changed: string[];
  reproduce: string;
}

export interface EvidenceReport extends Pick<Dossier, 'agent' | 'ledger' | 'subject'> {
  presented: Presented;
  claims: JudgedClaim[];
  totals: Record<ClaimState | 'claims', number>;
  findings: Pick<JudgedClaim, 'id' | 'claim' | 'state' | 'meaning'>[];
  satisfied: boolean;
  /** How to mend a ledger that has unreadable records. */
  hint?: string;
  other_agents?: string[];
  executions?: ShownExecution[];
  also_proves?: string[];
  proves?: string[];
  digest_matches?: boolean;
  /** The path of the HTML report. */
  html?: string;
}

export const howToMend = (folder: string) =>
  `No evidence is satisfied until the unreadable lines are deleted from their files in ${folder}, or the ledger is cleared in the popup.`;

export const isoTime = (at: number) => new Date(at).toISOString();
export const isSupported = (state: string) => state === 'proven' || state === 'inputs_unchanged';
export const isFinding = ({status, state}: JudgedClaim) => status === 'guaranteed' && !isSupported(state);
export const findingsFirst = (claims: JudgedClaim[]) => claims.toSorted((a, b) => +isFinding(b) - +isFinding(a));

function showExecution({id, at, passed, url, actual, document, revision, digest}: Execution): ShownExecution {
  return {id, at: isoTime(at), passed, url, actual, document, revision, digest};
}

function changesSince(before: Execution, now: Probe): string[] {
  if ('lost' in now) return [now.lost];
  if (now.passed && now.digest === before.digest) return [];
  const only = (these: string[], those: string[], mark: string) =>
    these.filter((line) => !those.includes(line)).map((line) => `${mark} ${line}`);
  const changes = [...only(before.read, now.read, '-'), ...only(now.read, before.read, '+')];
  if (!now.passed) changes.push(`the check would now fail: ${now.actual}`);
  return changes.length ? changes : ['a part of what it read that is too long to list'];
}

/** The first row that matches wins. */
function stateOf(
  {claim, runnable, execution}: Filed,
  probeOf?: Present['probeOf'],
): {state: ClaimState; changed?: string[]} {
  if (!claim.check) return {state: 'no_test'};
  if (claim.event && execution?.passed) return {state: 'proven'};
  if (!runnable) return {state: 'unrunnable'};
  if (!execution) return {state: 'not_run'};
  if (!execution.passed) return {state: 'failing'};
  const now = probeOf?.(execution) ?? {lost: 'the page was not asked'};
  const changed = changesSince(execution, now);
  if (changed.length || 'lost' in now) return {state: 'stale', changed};
  return {state: now.revision === execution.revision ? 'proven' : 'inputs_unchanged'};
}

export function judgeClaim(filed: Filed, probeOf?: Present['probeOf']): JudgedClaim {
  const {id, agent, at, claim, status, event, check, check_id, origin} = filed.claim;
  const {state, changed = []} = stateOf(filed, probeOf);
  const shown = filed.execution && showExecution(filed.execution);
  return {
    id,
    claim,
    status,
    event,
    check,
    check_id,
    site: origin,
    declared_at: isoTime(at),
    state,
    meaning: event && state === 'proven' ? PROVEN_EVENT : MEANINGS[state],
    changed,
    // What the page said is history, which goes with the access.
    execution: !shown || filed.runnable ? shown : {id: shown.id, at: shown.at, passed: shown.passed},
    reproduce: `tabwitness ${check ? 'verify' : 'evidence'} --claim=${shellWord(id)} --agent=${shellWord(agent)}`,
  };
}

export interface Present {
  presented: Presented;
  probeOf: (execution: Execution) => Probe;
}

export const withoutBrowser = (why: string): Present => ({presented: {tree: 'unknown'}, probeOf: () => ({lost: why})});

function focusOn({focus}: Dossier, {claim}: {claim?: string}, {probeOf}: Present): Partial<EvidenceReport> {
  if (!focus) return {};
  const executions = focus.executions.map(showExecution);
  if (claim !== undefined) return {executions, also_proves: focus.claims.filter((id) => id !== claim)};
  const [latest] = focus.executions;
  const now = latest && probeOf(latest);
  return {
    executions,
    proves: focus.claims,
    digest_matches: now && 'digest' in now ? now.digest === latest.digest : now && false,
  };
}

export function judgeEvidence(dossier: Dossier, query: {claim?: string}, present: Present): EvidenceReport {
  const {agent, ledger, subject, others} = dossier;
  const claims = dossier.claims.map((filed) => judgeClaim(filed, present.probeOf));
  const counts = Object.keys(MEANINGS).map((state) => [state, claims.filter((each) => each.state === state).length]);
  const findings = claims.filter(isFinding).map(({id, claim, state, meaning}) => ({id, claim, state, meaning}));
  return {
    agent,
    presented: present.presented,
    ledger,
    subject,
    claims,
    findings,
    other_agents: others,
    totals: {claims: claims.length, ...(Object.fromEntries(counts) as Record<ClaimState, number>)},
    satisfied: subject.complete && !findings.length,
    hint: subject.complete ? undefined : howToMend(ledger.path),
    ...focusOn(dossier, query, present),
  };
}

/** For a person. */
export function verdictOn({satisfied, findings, claims, subject}: EvidenceReport): string {
  const guarantees = claims.filter(({status}) => status === 'guaranteed').length;
  if (satisfied) return guarantees ? 'Every guarantee is supported.' : 'Nothing was guaranteed.';
  const unsupported = findings.length ? `No support for ${findings.length} of ${count(guarantees, 'guarantee')}.` : '';
  return `${unsupported} ${subject.complete ? '' : 'Part of the ledger cannot be read.'}`.trim();
}
