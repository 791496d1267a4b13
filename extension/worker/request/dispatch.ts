// Gives each request its turn: in order within a tab, and side by side across tabs.
import type {Request} from '../../../shared/commands';
import type {Envelope} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import {refusal} from '../../../shared/request/reply';
import {parseRequest} from '../../../shared/request/parse';
import type {Call as WireCall} from '../../../shared/request/wire';
import {agentNamed, agentsRestored, Agent} from './agents';
import {runBatch} from '../commands/batch';
import {carryRestored} from '../consent/carry';
import {blocksRestored} from '../consent/write-block';
import {grantsRestored} from '../consent/grants';
import {stopRestored} from '../consent/stop';
import {ignore} from './deadline';
import {execute, TABLESS} from './execute';
import {refsRestored} from '../view/refs';
import type {Tab} from '../tab/tab';
import {withhold} from '../record/withheld';

/** Settles once all that outlives the worker has been read back. */
export const restored = Promise.all([
  agentsRestored,
  refsRestored,
  grantsRestored,
  stopRestored,
  blocksRestored,
  carryRestored,
]);

const opensTab = (agent: Agent, {command, args}: Request) =>
  command === 'open' && (args.new_tab || (args.tab === undefined && !agent.tabs.has(agent.current ?? 0)));

/** `held` is a tab whose queue the caller is already at the head of. */
function runInTurn(agent: Agent, request: Request, cancelled: AbortSignal, held?: Tab): Promise<Envelope> {
  const {command, args} = request;
  const tab =
    TABLESS.has(command) || opensTab(agent, request) ? undefined : agent.tabs.get(args.tab ?? agent.current ?? 0);
  const run = () =>
    request.command === 'batch'
      ? runBatch(request.args, (step) => runInTurn(agent, step, cancelled, tab))
      : execute(agent, request, tab, cancelled);
  // Closing is the way out of a tab that has hung, so it must not wait behind a page that never answers.
  const jumpsQueue = command === 'close' && !!tab?.main.stuck;
  return !tab || tab === held || jumpsQueue ? run() : tab.enqueue(run);
}

const maySwitchTab = (agent: Agent, request: Request): boolean =>
  opensTab(agent, request) ||
  (request.command === 'tabs' && request.args.use !== undefined) ||
  request.command === 'close' ||
  (request.command === 'batch' &&
    request.args.steps.some(({command, args}) => maySwitchTab(agent, parseRequest(command, args))));

/** A request for the current tab waits while an earlier one may still change which tab that is. */
async function route(agent: Agent, request: Request, cancelled: AbortSignal): Promise<Envelope> {
  if (request.args.tab === undefined) while (agent.switching) await agent.switching;
  const switches = request.args.tab === undefined && maySwitchTab(agent, request);
  const reply = runInTurn(agent, request, cancelled);
  if (switches) agent.switching = reply.catch(ignore).then(() => (agent.switching = undefined));
  return reply;
}

export async function dispatch({agent, command, args, secrets}: WireCall, cancelled: AbortSignal): Promise<Envelope> {
  try {
    const request = parseRequest(command, args);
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
