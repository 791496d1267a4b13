// Takes each request to its handler: in order within a tab, side by side across tabs, and with exactly one reply.
import {COMMANDS, type CommandName, type Request} from '../../shared/commands';
import type {Envelope} from '../../shared/envelope';
import {Failure, type ErrorCode} from '../../shared/failure';
import {answer, refusal} from '../../shared/reply';
import type {Report} from '../../shared/report';
import {parseRequest} from '../../shared/request';
import {maskAddresses, maskDeep} from '../../shared/secrets';
import type {Call as WireCall} from '../../shared/wire';
import {keepLate} from './action/late';
import {recordIntent, recordOutcome} from './activity';
import {agentNamed, agentsRestored, Agent} from './agents';
import {Call, type Handler} from './call';
import * as handlers from './commands';
import {runBatch} from './commands/batch';
import {withBlockedWrites} from './consent/blocked-writes';
import {carryRestored} from './consent/carry';
import {blocksRestored} from './consent/draft';
import {grantsRestored} from './consent/grants';
import {refuseIfUserHasTab} from './consent/ownership';
import {admit, discharge, stopRestored} from './consent/stop';
import {Deadline, ignore} from './deadline';
import {refsRestored} from './refs';
import {releaseWhenIdle} from './tab/release';
import type {Tab} from './tab/tab';
import {withhold} from './withheld';

const HANDLERS: {[Name in Exclude<CommandName, 'batch'>]: Handler<Name>} = handlers;
const TABLESS = new Set<CommandName>(['tabs', 'status', 'commands', 'stop']);
const EVEN_WHEN_STOPPED = new Set<CommandName>(['status', 'commands', 'stop']);
const MAY_RETRY = new Set<ErrorCode>(['STALE_REF', 'NOT_FOUND', 'AMBIGUOUS', 'TIMEOUT']);
let lastSnapshot = 0;

/** Settles once all that outlives the worker has been read back. */
export const restored = Promise.all([
  agentsRestored,
  refsRestored,
  grantsRestored,
  stopRestored,
  blocksRestored,
  carryRestored,
]);

async function handle(call: Call): Promise<object> {
  const handler = HANDLERS[call.command as keyof typeof HANDLERS] as (call: Call) => Promise<object>;
  const before = call.ownTab?.main;
  try {
    return await handler(call);
  } catch (error) {
    // A reading that a navigation cut short can simply be made again.
    const isReading = !COMMANDS[call.command].acts && call.command !== 'eval';
    if (isReading && before && !before.alive && error instanceof Failure && error.code === 'STALE_REF')
      return handler(call);
    throw error;
  }
}

function asFailure(call: Call, error: unknown): Failure {
  const failure = Failure.from(error);
  if (!COMMANDS[call.command].acts) return failure;
  const next =
    !call.sent && MAY_RETRY.has(failure.code) ? 'retry' : /PERM_DENIED|ABORTED/.test(failure.code) ? 'stop' : 'inspect';
  return failure.withEvidence({next, ...failure.evidence, sent: call.sent});
}

/** Runs one request whose turn has come. */
async function execute(
  agent: Agent,
  {command, args}: Request,
  tab: Tab | undefined,
  cancelled: AbortSignal,
): Promise<Envelope> {
  const started = performance.now();
  const call = new Call(
    agent,
    command,
    args,
    new Deadline(args.timeout_ms ?? COMMANDS[command].timeoutMs, cancelled),
    tab,
  );
  call.deadline.start();
  const intent = recordIntent(call);
  let reply: Envelope;
  try {
    call.signal.throwIfAborted();
    if (!EVEN_WHEN_STOPPED.has(command)) admit(call);
    refuseIfUserHasTab(call);
    let data = await handle(call);
    if (COMMANDS[command].acts) data = await withBlockedWrites(call, data as Report, intent.at);
    reply = answer(command, data, started);
    if (reply.ok && ('view' in data || command === 'snapshot')) reply.snapshot_id = `s${++lastSnapshot}`;
  } catch (error) {
    reply = refusal(command, asFailure(call, error), started);
  }
  call.deadline.end();
  discharge(call);

  const masked = maskDeep(reply, call.ownTab?.mask ?? maskAddresses);
  if (!TABLESS.has(command)) recordOutcome(call, intent, masked);
  if (call.ownTab) releaseWhenIdle(call.ownTab, (idle) => keepLate(agent, idle));
  // Only eval can reach a secret, and the user is told so before it runs.
  return command === 'eval' && reply.ok ? reply : masked;
}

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
