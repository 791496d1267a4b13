// Gives each request its turn: in order within a tab, and side by side across tabs.
import type {Request} from '../../../shared/commands';
import type {Envelope} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import {refusal} from '../../../shared/request/reply';
import {parseRequest} from '../../../shared/request/parse';
import type {Call as WireCall} from '../../../shared/request/wire';
import {agentNamed, agentsRestored, Agent} from './agents';
import {runBatch, stepsOf} from '../commands/batch';
import {carryRestored} from '../consent/carry';
import {blocksRestored} from '../consent/write-block';
import {grantsRestored} from '../consent/grants';
import {stopRestored} from '../consent/stop';
import {abortable, ignore} from './deadline';
import {execute, TABLESS} from './execute';
import {refsRestored} from '../view/refs';
import type {Tab} from '../tab/tab';
import {Turn} from '../tab/turn';
import {secretsRestored} from '../secrets/known';
import {withhold} from '../record/withheld';

/** Settles once all that outlives the worker has been read back. */
export const restored = Promise.all([
  agentsRestored,
  refsRestored,
  grantsRestored,
  stopRestored,
  blocksRestored,
  carryRestored,
  secretsRestored,
]);

const opensTab = (agent: Agent, {command, args}: Request) =>
  command === 'open' && (args.new_tab || (args.tab === undefined && !agent.tabs.has(agent.current ?? 0)));

/** The tab that a request runs in, if it needs one that exists. */
function tabOf(agent: Agent, request: Request): Tab | undefined {
  if (TABLESS.has(request.command) || opensTab(agent, request)) return undefined;
  return agent.tabs.get(request.args.tab ?? agent.current ?? 0);
}

/** A batch takes its place in every tab that it names at once, so that no later call overtakes its steps. */
function tabsNamedIn(agent: Agent, steps: Request[]): Tab[] {
  const ids = steps.flatMap(({command, args}) => [args.tab, command === 'tabs' ? args.use : undefined]);
  return ids.flatMap((id) => agent.tabs.get(id ?? 0) ?? []);
}

async function runInTurn(agent: Agent, request: Request, cancelled: AbortSignal, turn: Turn): Promise<Envelope> {
  const tab = tabOf(agent, request);
  if (request.command === 'batch') {
    await turn.include([...(tab ? [tab] : []), ...tabsNamedIn(agent, stepsOf(request.args))], cancelled);
    return runBatch(request.args, cancelled, (step, signal) => runInTurn(agent, step, signal, turn));
  }
  // Closing is the way out of a tab that has hung, so it must not wait behind a page that never answers.
  const jumpsQueue = request.command === 'close' && !!tab?.main.stuck;
  if (tab && !jumpsQueue) await turn.include([tab], cancelled);
  // A request that was cancelled in the queue is refused at once, and leaves the tab to the call that has it.
  return execute(agent, request, cancelled.aborted ? undefined : tab, cancelled);
}

const maySwitchTab = (agent: Agent, request: Request): boolean =>
  opensTab(agent, request) ||
  (request.command === 'tabs' && request.args.use !== undefined) ||
  request.command === 'close' ||
  (request.command === 'batch' && stepsOf(request.args).some((step) => maySwitchTab(agent, step)));

/** A request for the current tab waits while an earlier one may still change which tab that is. */
async function route(agent: Agent, request: Request, cancelled: AbortSignal): Promise<Envelope> {
  const isForCurrentTab = request.args.tab === undefined;
  while (isForCurrentTab && agent.switching && !cancelled.aborted)
    await abortable(agent.switching, cancelled).catch(ignore);
  const switches = isForCurrentTab && !cancelled.aborted && maySwitchTab(agent, request);
  const turn = new Turn();
  const reply = runInTurn(agent, request, cancelled, turn).finally(() => turn.end());
  if (switches) agent.switching = reply.catch(ignore).then(() => (agent.switching = undefined));
  return reply;
}

export async function dispatch(
  {agent, command, args, secrets, run}: WireCall,
  cancelled: AbortSignal,
): Promise<Envelope> {
  try {
    const request = {...parseRequest(command, args), run};
    // A grant with no agent's name is for all of them.
    if (typeof agent !== 'string') throw new Failure('PROTOCOL', 'the call names no agent');
    if (secrets?.length) withhold(agent, secrets);
    await restored;
    // Stop waits behind nothing, and whoever sends it does not become an agent by that.
    if (request.command === 'stop') return await execute(new Agent(agent), request, undefined, cancelled);
    return await route(agentNamed(agent), request, cancelled);
  } catch (error) {
    return refusal(command, error);
  }
}
