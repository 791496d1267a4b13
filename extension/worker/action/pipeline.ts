// The one path of every action: find, authorize, act, watch, judge.
import {COMMANDS, type Args, type CommandName} from '../../../shared/commands';
import type {Level} from '../../../shared/commands/define';
import type {Condition} from '../../../shared/commands/condition';
import {Failure} from '../../../shared/request/failure';
import type {Report} from '../../../shared/action/report';
import {parseTarget} from '../../../shared/view/target';
import type {Call} from '../request/call';
import {refuseIfCovered} from '../tab/prompts';
import {evaluateIfReadable, type Outcome} from '../view/conditions';
import type {Proposal} from '../consent/authorize';
import {ignore} from '../request/deadline';
import {inWords, type Located} from '../view/locate';
import {Action, Intercepted} from './action';
import {fromHandler} from './gathered';
import {putBackLate, takeLate} from './late';
import {gather} from './observe';
import {reportOn} from './report';

interface ActionDefinition<Name extends CommandName, Subject extends Located | undefined> {
  /** What it acts on. */
  subject: (call: Call<Name>) => Promise<Subject>;
  /** Its side-effect level, or more of what the user is to be asked about. */
  level: (subject: Subject, call: Call<Name>) => Level | Partial<Proposal> | Promise<Partial<Proposal>>;
  /** It may be aimed at a control that is disabled. */
  evenIfDisabled?: boolean;
  perform: (step: {action: Action; element: Subject; args: Args<Name>; call: Call<Name>}) => Promise<void>;
}

/** An element that the page draws anew every frame is found again until one is caught. */
const REBUILT_TRIES = 20;

function refuseOrReturn(report: Report): Report {
  const evidence = {...report};
  const {verdict, hint, blocker = ''} = report;
  if (verdict === 'intercepted')
    throw new Failure('NOT_ACTIONABLE', `the target is covered by ${blocker}`, {hint, evidence});
  if (verdict === 'not_kept')
    throw new Failure('ASSERTION_FAILED', 'the control does not hold what was written', {hint, evidence});
  if (report.expect === 'not_met')
    throw new Failure('ASSERTION_FAILED', 'the expected condition did not come true', {hint, evidence});
  return report;
}

async function watchOutcome(action: Action, element?: Located, expect?: {condition: Condition; heldBefore: boolean}) {
  const {call, watch} = action;
  if (!watch || !call.sent) return fromHandler(action);
  if (!action.isWatched && !call.tab.dialog && !expect) {
    action.contribute({seen: {unwatched: true}});
    return fromHandler(action);
  }

  let outcome: Outcome | undefined;
  const isMet = expect && (async () => (outcome = await evaluateIfReadable(call, expect.condition)).holds);
  watch.hasOwnEffect = !!action.contribution.seen?.signs?.length || !!action.afterSettling;
  if (!watch.lost) await watch.settle(expect?.heldBefore ? undefined : isMet);
  if (!watch.lost && !watch.isReplaced && !call.tab.obstacle()) {
    await action.afterSettling?.().catch((error: unknown) => watch.survives(error));
    if (expect?.heldBefore) await isMet?.().catch(ignore);
  }
  const watchedMs = Math.round(performance.now() - watch.startedAt);

  const gathered = await gather(action, watch, element);
  gathered.record.watchedMs = watchedMs;
  if (action.hovered) gathered.meanwhile = watch.meanwhile;
  if (expect) {
    gathered.record.expectation = {heldBefore: expect.heldBefore, holds: outcome?.holds};
    gathered.condition = {expected: expect.condition, actual: outcome?.actual ?? 'the page could not be read'};
  }
  return gathered;
}

async function run<Name extends CommandName, Subject extends Located | undefined>(
  call: Call<Name>,
  definition: ActionDefinition<Name, Subject>,
  action: Action,
): Promise<Report> {
  const {expect: condition} = call.args as {expect?: Condition};
  const element = await definition.subject(call);
  if (element?.disabled && !definition.evenIfDisabled) {
    throw new Failure('NOT_ACTIONABLE', `${inWords(element)} is disabled`, {
      hint: 'Do what the page needs to enable it.',
    });
  }
  const asked = await definition.level(element, call);
  const proposal = typeof asked === 'string' ? {level: asked} : asked;
  const origin = proposal.origin ?? call.originOf(element?.frame ?? call.tab.main);
  await call.authorize({level: 'external', element, ...proposal, origin});

  const isAnswerable =
    condition &&
    call.ownTab &&
    !call.tab.obstacle() &&
    !call.tab.main.failed &&
    call.originOf(call.tab.main).startsWith('http');
  const heldBefore = !!isAnswerable && (await evaluateIfReadable(call, condition)).holds;
  if (COMMANDS[call.command].group !== 'Go' && call.ownTab) await refuseIfCovered(call.tab, call.signal);
  const late = call.ownTab ? await takeLate(call.agent, call.tab) : [];
  try {
    await definition.perform({action, element, args: call.args, call});
  } catch (error) {
    if (error instanceof Intercepted) return reportOn(call, {...fromHandler(action), blocked: error.by}, late);
    // A handler's own refusal stands. Anything else that cuts input short is for the watch to explain.
    const isOwn =
      error instanceof Failure &&
      !call.tab.obstacle() &&
      !call.signal.aborted &&
      !action.watch?.isReplaced &&
      error.code !== 'INTERNAL';
    if (!call.sent || !action.watch || isOwn) {
      if (call.ownTab) putBackLate(call.tab, late);
      throw error;
    }
    action.watch.survives(error);
  }
  return reportOn(call, await watchOutcome(action, element, condition && {condition, heldBefore}), late);
}

async function cleanUp({call, watch, cleanUps}: Action) {
  const tab = call.ownTab;
  if (!tab) return;
  tab.onRequest = undefined;
  if (!tab.session.isAttached) return;
  for (const each of cleanUps) void each().catch(ignore);
  // Under a dialog the page's watch stays open, for `dialog` to take up.
  if (tab.obstacle() || !watch || watch.finished) return;
  const signal = AbortSignal.timeout(5000);
  await Promise.race([
    Promise.allSettled(watch.frames.map((frame) => call.page(frame, signal).stopWatching())),
    tab.until(ignore, 20, signal),
  ]);
}

export function defineAction<Name extends CommandName, Subject extends Located | undefined = Located>(
  definition: ActionDefinition<Name, Subject>,
) {
  return async (call: Call<Name>): Promise<Report> => {
    const {verdict = true, target} = call.args as {verdict?: boolean; target?: string};
    for (let tries = 1; ; tries++) {
      const action = new Action(call, verdict);
      try {
        return refuseOrReturn(await run(call, definition, action));
      } catch (error) {
        const isBySelector = !!target && parseTarget(target).kind !== 'ref';
        const wasRebuilt = isBySelector && error instanceof Failure && error.code === 'STALE_REF';
        if (call.sent || !wasRebuilt || tries >= REBUILT_TRIES) throw error;
      } finally {
        await cleanUp(action);
      }
    }
  };
}
