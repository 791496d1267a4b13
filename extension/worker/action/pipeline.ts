// The one path of every action: find, authorize, act, watch, judge.
import type {Args, CommandName} from '../../../shared/commands';
import type {Level} from '../../../shared/commands/define';
import type {Condition} from '../../../shared/commands/condition';
import {Failure} from '../../../shared/request/failure';
import {formatLine} from '../../../shared/view/outline';
import type {Report} from '../../../shared/action/report';
import {classify, HINTS} from '../../../shared/action/verdict';
import type {Call} from '../request/call';
import {evaluateIfReadable, type Outcome} from '../view/conditions';
import type {Proposal} from '../consent/authorize';
import {ignore} from '../request/deadline';
import {inWords, type Located} from '../view/locate';
import {showRef} from '../view/refs';
import {Action, Intercepted} from './action';
import type {Blocked} from './aiming';
import {putBackLate, takeLate} from './late';
import {gather, type Gathered} from './observe';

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

function judge(call: Call, {seen, report: facts, blindSpots, blocked}: Gathered, watchedMs?: number): Report {
  const assessment = classify({...seen, sent: call.sent, blocked: blocked?.blocked});
  const {verdict, reason, next} = assessment;
  const unwatched = [...new Set(blindSpots)].join(', ') || 'whether the event arrived';
  const hints: Partial<Record<string, string>> = {
    delivered_no_change: `The event reached the target, and in ${watchedMs ?? 0} ms the page's content, style, focus, address, requests and timers showed nothing. Confirm that it is the right target.`,
    identical_tree: `Nothing was seen to change, but this could not be watched: ${unwatched}. Confirm with screenshot or verify.`,
  };
  const {hint: given, ...rest} = facts;
  const hint = given ?? hints[reason] ?? HINTS[reason] ?? (next === 'wait' ? HINTS.still_pending : undefined);
  const blocker = blocked && formatLine(blocked.blocker, showRef(call.tab, blocked.frame, blocked.blocker));
  const filled = Object.entries(rest).filter(
    ([key, value]) => key === 'expected' || key === 'actual' || !Array.isArray(value) || value.length,
  );
  return {verdict, reason, sent: call.sent, next, hint, blocker, ...Object.fromEntries(filled), watched_ms: watchedMs};
}

function withExpectation(report: Report, expected: Condition, wasTrue: boolean, outcome?: Outcome): Report {
  if (!report.sent || report.verdict === 'intercepted' || report.verdict === 'not_kept') return report;
  if (wasTrue && outcome?.holds !== false) {
    const hint = ['The expected condition was true before the action, so it proves nothing.', report.hint]
      .filter(Boolean)
      .join(' ');
    return {...report, expect: 'already_true', hint};
  }
  // The dialog has to be answered before anything can come true.
  if (report.dialog) return report;
  if (!outcome?.holds) {
    const hint = 'It was sent: look at what happened before you repeat it.';
    return {
      ...report,
      expect: 'not_met',
      next: 'inspect',
      hint,
      expected,
      actual: outcome?.actual ?? 'the page could not be read',
    };
  }
  // What the page shows does not make up for a write that did not get through.
  return report.reason.startsWith('write_')
    ? {...report, expect: 'met'}
    : {...report, expect: 'met', next: 'proceed', hint: undefined};
}

const withoutWatch = (action: Action, late: string[], blocked?: Blocked): Gathered => ({
  seen: {sent: action.call.sent, signs: [], ...action.contribution.seen},
  report: {changes: [], unattributed: [], ...action.contribution.report, late},
  blindSpots: [],
  blocked,
});

async function conclude(
  action: Action,
  element: Located | undefined,
  late: string[],
  expect?: {condition: Condition; wasTrue: boolean},
) {
  const {call, watch} = action;
  if (!watch || !call.sent) return judge(call, withoutWatch(action, late));
  if (!action.isWatched && !call.tab.dialog && !expect) {
    action.contribute({seen: {unwatched: true}});
    return judge(call, withoutWatch(action, late));
  }

  let outcome: Outcome | undefined;
  const isMet = expect && (async () => (outcome = await evaluateIfReadable(call, expect.condition)).holds);
  if (!watch.lost) await watch.settle(expect?.wasTrue ? undefined : isMet);
  if (!watch.lost && !watch.isReplaced && !call.tab.obstacle()) {
    await action.afterSettling?.().catch((error: unknown) => watch.survives(error));
    if (expect?.wasTrue) await isMet?.().catch(ignore);
  }
  const watchedMs = Math.round(performance.now() - watch.startedAt);

  const gathered = await gather(action, watch, element);
  gathered.report.late.unshift(...late);
  const report = judge(call, gathered, watchedMs);
  if (action.input.wasCutShort && report.next === 'proceed')
    Object.assign(report, {next: 'inspect', hint: 'The page was left before the last keys, which were not sent.'});
  // A menu that opened under the pointer is no effect of the click, but the agent should know of it.
  if (action.hovered && watch.meanwhile.length && report.next === 'confirm') report.unattributed = watch.meanwhile;
  return expect ? withExpectation(report, expect.condition, expect.wasTrue, outcome) : report;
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
  const wasTrue = !!isAnswerable && (await evaluateIfReadable(call, condition)).holds;
  const late = call.ownTab ? await takeLate(call.agent, call.tab) : [];
  try {
    await definition.perform({action, element, args: call.args, call});
  } catch (error) {
    if (error instanceof Intercepted) return judge(call, withoutWatch(action, late, error.by));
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
  return conclude(action, element, late, condition && {condition, wasTrue});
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
        const wasRebuilt =
          error instanceof Failure && error.code === 'STALE_REF' && !/^\s*@?e\d/i.test(target ?? '@e0');
        if (call.sent || !wasRebuilt || tries >= REBUILT_TRIES) throw error;
      } finally {
        await cleanUp(action);
      }
    }
  };
}
