import type {Args} from '../../shared/commands';
import {Failure} from '../../shared/request/failure';
import {draftFlow} from '../../shared/flows/draft';
import {formatFlow, type Flow} from '../../shared/flows/flow';
import {FLOW_LIMITS} from '../../shared/flows/limits';
import type {SavedFlow} from '../../shared/flows/results';
import {bearsOnFlow, type Recorded} from '../../shared/flows/stretch';
import {quote} from '../../shared/text';
import {accessFor} from '../ledger/access';
import {Happenings} from '../ledger/happenings';
import {visibleTo} from '../ledger/history';
import {outputPath, writeNew} from '../ledger/output';
import type {LocalContext} from '../local-context';
import {privateFolder} from '../paths';
import {checkTargets} from './check-targets';
import {flowPath, flowsFolder} from './files';

const tooLong = (limit: string) =>
  new Failure('PROTOCOL', `flow_save: the flow would be over the limit of ${limit}`, {
    hint: 'Choose a shorter stretch, with from and to.',
  });

/** The agent's calls that bear on a flow, oldest first. */
async function stretchOf(agent: string, {from, to}: Args<'flow_save'>): Promise<Recorded[]> {
  const mayRead = accessFor(agent);
  const happenings = new Happenings();
  const calls: Recorded[] = [];
  /** How many unreadable records lie after the stretch. Undefined until its end is found. */
  let unreadableAfter = to ? undefined : 0;
  let hasStart = false;
  for await (const record of happenings) {
    if (record.type !== 'call' || record.agent !== agent) continue;
    if (record.id === to) unreadableAfter = happenings.excluded.total;
    if (unreadableAfter === undefined) continue;
    if (bearsOnFlow(record)) {
      const visible = visibleTo(agent, mayRead, record);
      if (!visible)
        throw new Failure(
          'PERM_DENIED',
          `the ${record.command} ${record.id} is on a site to which the agent has no access`,
        );
      calls.unshift(visible as Recorded);
      if (calls.length > FLOW_LIMITS.steps) throw tooLong(`${FLOW_LIMITS.steps} steps`);
    }
    hasStart = from ? record.id === from : record.command === 'open' && calls[0]?.id === record.id;
    if (hasStart) break;
  }

  const missing = unreadableAfter === undefined ? to : hasStart ? undefined : from;
  if (missing) {
    throw new Failure(
      'NOT_FOUND',
      `${quote(missing)} is not the id of one of ${quote(agent)}'s calls in that stretch`,
      {
        hint: 'Take the ids from history. from is the older one.',
      },
    );
  }
  if (happenings.excluded.total > (unreadableAfter ?? 0)) {
    throw new Failure('INTERNAL', 'a record in that stretch cannot be read, so a step may be missing', {
      hint: 'Do the job again, and save that.',
      evidence: {subject: happenings.excluded.subject()},
    });
  }
  return calls;
}

export function newFlowPath(given: string): string {
  privateFolder(flowsFolder());
  return outputPath(flowPath(given), ['json']);
}

export async function writeFlow(path: string, flow: Flow, leftOut: string[]): Promise<SavedFlow> {
  const text = formatFlow(flow);
  if (flow.steps.length > FLOW_LIMITS.steps) throw tooLong(`${FLOW_LIMITS.steps} steps`);
  if (Buffer.byteLength(text) > FLOW_LIMITS.bytes) throw tooLong('1 MiB');
  await writeNew(path, [text]);
  const columns = flow.steps.flatMap(({column}) => column ?? []);
  return {
    path,
    steps: flow.steps.length,
    parameters: Object.keys(flow.parameters),
    columns: columns.length ? columns : undefined,
    left_out: leftOut.length ? leftOut : undefined,
  };
}

export async function saveFlow(args: Args<'flow_save'>, context: LocalContext): Promise<SavedFlow> {
  const path = newFlowPath(args.flow);
  const calls = await stretchOf(context.agent, args);
  if (!calls.length) {
    throw new Failure('NOT_FOUND', `${quote(context.agent)} has done nothing that a flow could replay`, {
      hint: 'Do the job first, or name the agent that did it with --agent.',
    });
  }
  const draft = draftFlow(calls, args.parameters);
  await checkTargets(draft, context);
  return writeFlow(path, draft.flow, draft.leftOut);
}
