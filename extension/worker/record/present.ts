// Asks the pages on which checks ran whether those still stand. Nothing is recorded, and the user is not asked.
import {Failure} from '../../../shared/request/failure';
import type {Dossier, Present, Presented, Probe} from '../../../shared/ledger/claims';
import type {Execution} from '../../../shared/ledger/records';
import {keepLate} from '../action/late';
import type {Agent} from '../request/agents';
import {Call} from '../request/call';
import {canRead, recordRead} from '../consent/reading';
import {refuseIfUserHasTab} from '../consent/ownership';
import {stopped} from '../consent/stop';
import {Deadline, ignore} from '../request/deadline';
import {releaseWhenIdle} from '../tab/release';
import {revisionOf, runCheck} from './run-check';

const LOOK_MS = 3000;
const GONE = 'the page on which it ran is gone';

/** It does not wait in the tab's queue: two reports, each at the head of one tab's, would wait for each other. */
async function look<Seen>(
  agent: Agent,
  id: number | undefined,
  signal: AbortSignal,
  read: (call: Call) => Promise<Seen>,
) {
  const tab = agent.tabs.get(id ?? 0);
  if (!tab || (await chrome.tabs.get(tab.id).catch(ignore))?.discarded !== false) return {lost: GONE};
  if (stopped) return {lost: 'the page cannot be asked while agents are stopped'};
  const call = new Call(agent, 'verify', {tab: tab.id}, new Deadline(LOOK_MS, signal), tab);
  call.deadline.start();
  try {
    refuseIfUserHasTab(call);
    await call.attach();
    if (!canRead(agent, call.originOf(tab.main))) return {lost: GONE};
    recordRead(agent, call.originOf(tab.main));
    return await read(call);
  } catch (error) {
    return {lost: `the page cannot be asked: ${tab.mask(Failure.from(error).message)}`};
  } finally {
    call.deadline.end();
    releaseWhenIdle(tab, (idle) => keepLate(agent, idle));
  }
}

/** The tree is dirty if the tab has changed since a check last ran in it. */
async function presentedIn(agent: Agent, id: number | undefined, executions: Execution[], signal: AbortSignal) {
  const [latest] = executions.filter(({tab}) => tab === id).sort((a, b) => b.at - a.at);
  const seen = await look(agent, id, signal, async (call): Promise<Presented> => {
    const revision = await revisionOf(call);
    const {loaderId: document, url} = call.tab.main;
    const isClean = !latest || (latest.document === document && latest.revision === revision);
    return {document, revision, url: call.tab.mask(url), tree: isClean ? 'clean' : 'dirty'};
  });
  return 'lost' in seen ? {tree: 'unknown' as const} : seen;
}

export async function presentFor(
  agent: Agent,
  {claims, focus}: Dossier,
  signal: AbortSignal,
  tab = agent.current,
): Promise<Present> {
  const probes = new Map<string, Probe>();
  /** A tab that has let one check down is not kept waiting for again. */
  const silent = new Map<number, Probe>();
  for (const {claim, runnable, execution: deciding} of claims) {
    const {check} = claim;
    const wanted = [deciding?.passed && !claim.event ? deciding : undefined, focus?.executions[0]];
    for (const execution of wanted) {
      if (!execution || !check || !runnable || probes.has(execution.id)) continue;
      const started = performance.now();
      const probe =
        silent.get(execution.tab) ??
        (await look(agent, execution.tab, signal, async (call): Promise<Probe> => {
          const isThere = () => call.tab.main.loaderId === execution.document;
          const now = isThere() && (await runCheck(call, check));
          return now && isThere() ? now : {lost: GONE};
        }));
      if (performance.now() - started >= LOOK_MS) silent.set(execution.tab, probe);
      probes.set(execution.id, probe);
    }
  }
  const executions = claims.flatMap(({execution}) => execution ?? []);
  const presented = await presentedIn(agent, tab, executions, signal);
  return {presented, probeOf: ({id}) => probes.get(id) ?? {lost: 'the page cannot be asked'}};
}
