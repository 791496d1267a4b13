// The judge: from an action's record to its verdict, its reason, what to do next and a hint. Nothing rewrites them.
import {hintFor} from '../browser/prompts';
import {HINTS} from './hints';
import {EFFECTS, type ActionRecord, type Arrival} from './record';
import {refusalsIn} from './refusals';
import type {Next, Report, Verdict} from './report';
import {finishedWrites, hasFailed, isWrite, mayHaveActedAtServer, ownRequests, type Write} from './requests';

export type Judgement = Pick<Report, 'verdict' | 'reason' | 'next' | 'hint' | 'expect' | 'refusal'>;

function is(verdict: Verdict, reason: string, next: Next, hint = HINTS[reason]): Judgement {
  return {verdict, reason, next, hint};
}

const wasBlocked = (record: ActionRecord) =>
  !!record.blocksWrites && ownRequests(record).some(({error}) => error === 'blocked');

function valueLoss(record: ActionRecord, hasWritten: boolean): string | undefined {
  if (!record.readback) return record.notKept;
  const {kept, emptied, reappeared} = record.readback;
  // A field that is emptied as a write goes out has been consumed by it, not lost.
  const wasConsumed = emptied && (hasWritten || reappeared);
  return kept === 'value_kept' || kept === 'value_normalised' || wasConsumed ? undefined : kept;
}

function judgeArrival(record: ActionRecord, arrival: Arrival, isRefused: boolean): Judgement {
  const {status = 0, failed, error, isUnread, isMovingOn} = arrival;
  const reason = failed && !status ? 'navigation_failed' : 'document_replaced';
  if (wasBlocked(record) && !record.onlyLooks) return is('navigated', reason, 'inspect', HINTS.write_blocked);
  if (isRefused) return is('navigated', 'refused', 'inspect');
  if (status >= 400) return is('navigated', reason, 'inspect', `The server answered ${status}.`);
  if (reason === 'navigation_failed')
    return is('navigated', reason, 'inspect', error && `The page did not load: ${error}.`);
  // Leaving a page cuts its open requests short, which says nothing of what the server did with them.
  const failedEarlier = ({request, answer}: Write) =>
    request.beforeArrival && hasFailed(answer) && !/ABORTED/.test(answer.error ?? '') && answer.error !== 'blocked';
  if (finishedWrites(record).some(failedEarlier)) return is('navigated', reason, 'inspect', HINTS.write_failed_earlier);
  if (record.downloads?.includes('interrupted')) return is('navigated', reason, 'inspect', HINTS.download_broken);
  if (isMovingOn) return is('navigated', reason, 'wait', HINTS.moving_on);
  const hint = isUnread ? HINTS.arrival_unread : wasBlocked(record) ? HINTS.page_writes_blocked : undefined;
  return is('navigated', reason, 'proceed', hint);
}

function judgeStillness(record: ActionRecord): Judgement {
  const {sent, delivered, pending = [], churn, watchedMs = 0} = record;
  if (pending.length) return is('unknown', 'still_pending', 'wait');
  if (record.tool?.onlyReads) return is('unchanged', 'tool_answered', 'proceed');
  const hasStrayRequest = record.requests?.some(({isUnattributed}) => isUnattributed);
  if (churn || hasStrayRequest) return is('unknown', 'unattributed_churn', 'inspect');
  const blindSpots = new Set(record.blindSpots);
  if (mayHaveActedAtServer(record)) blindSpots.add('what a request did at the server');
  if (sent && delivered && !blindSpots.size) {
    const hint = `The event reached the target, and in ${watchedMs} ms the page's content, style, focus, address, requests and timers showed nothing. Confirm that it is the right target.`;
    return is('no_effect', 'delivered_no_change', 'confirm', hint);
  }
  const unwatched = [...blindSpots].join(', ') || 'whether the event arrived';
  const hint = `Nothing was seen to change, but this could not be watched: ${unwatched}. Confirm with screenshot or verify.`;
  return is('unchanged', 'identical_tree', 'confirm', hint);
}

/** The document stayed. */
function judgeChanges(record: ActionRecord, isRefused: boolean): Judgement {
  const {readback, rewritten, errors = [], downloads = [], pending = []} = record;
  const writes = finishedWrites(record);
  const signs = new Set<string>(record.signs);
  if (writes.length) signs.add('request_sent');
  if (readback) signs.add(readback.kept);
  if (downloads.length) signs.add('download_started');

  const loss = valueLoss(record, signs.has('request_sent'));
  if (rewritten) {
    const then = rewritten.withheld ? HINTS.rewritten_withheld : HINTS.rewritten_sent;
    return is(
      'not_kept',
      'value_rewritten',
      'stop',
      `The page changed ${rewritten.field} when it lost the focus. ${then}`,
    );
  }
  if (loss) return is('not_kept', loss, 'stop', HINTS[readback?.cause ?? loss]);
  if (wasBlocked(record)) return is('changed', 'write_blocked', 'inspect');
  if (writes.some(({request}) => request.error === 'blocked'))
    return is('changed', 'write_failed', 'inspect', HINTS.blocked_by_other);
  if (writes.some(({answer}) => hasFailed(answer))) return is('changed', 'write_failed', 'inspect');
  // A form that the page stops never reaches the app.
  if (signs.has('validation_failed') && !signs.has('request_sent'))
    return is('changed', 'validation_failed', 'inspect');
  if (isRefused || signs.has('validation_failed')) return is('changed', 'refused', 'inspect');
  if (errors.length) return is('changed', 'script_error', 'inspect');
  if (signs.has('values_lost') && !signs.has('request_sent')) return is('changed', 'values_lost', 'inspect');

  const effect = EFFECTS.find((sign) => signs.has(sign));
  if (!effect) return judgeStillness(record);
  if (downloads.includes('interrupted')) return is('changed', effect, 'inspect', HINTS.download_broken);
  if (pending.length) return is('changed', effect, 'wait', HINTS.still_pending);
  return {verdict: 'changed', reason: effect, next: 'proceed'};
}

/** The verdict ladder. The first row that matches wins. */
function judgeOutcome(record: ActionRecord, isRefused: boolean): Judgement {
  // An overlay that swallows a click often changes the page too, so the target speaks first.
  if (record.blocked) return is('intercepted', record.blocked, 'dismiss');
  if (record.alreadySatisfied && !record.sent) return is('unchanged', 'already_satisfied', 'proceed');
  if (record.dialogOpen) return is('changed', 'dialog_opened', 'dismiss');
  const landed = record.arrival ? 'navigated' : 'changed';
  if (record.denied) return is(landed, 'write_denied', 'stop');
  if (record.held?.length) return is(landed, 'write_held', 'wait');
  const hasFailedWrite = finishedWrites(record).some(({answer}) => hasFailed(answer));
  if (record.prompt && !hasFailedWrite) return is(landed, 'browser_prompt', 'inspect', hintFor(record.prompt));
  if (record.unwatched && wasBlocked(record) && !record.onlyLooks) return is('changed', 'write_blocked', 'inspect');
  if (record.unwatched) return is('not_checked', 'reporting_disabled', 'proceed');
  if (record.isBackAtOpener) return is('unknown', 'tab_closed', 'inspect', HINTS.back_at_opener);
  if (record.lost) return is('unknown', record.lost, 'inspect');
  const outcome = record.arrival ? judgeArrival(record, record.arrival, isRefused) : judgeChanges(record, isRefused);
  const isCutShort = record.keysCutShort && outcome.next === 'proceed';
  return isCutShort ? {...outcome, next: 'inspect', hint: HINTS.keys_cut_short} : outcome;
}

/** Whether the outcome is only short of evidence, which a condition that came true supplies. It mends no failure. */
function lacksOnlyEvidence(record: ActionRecord, {reason, next}: Judgement): boolean {
  if (next !== 'wait') return next === 'confirm' || reason === 'unattributed_churn' || reason === 'values_lost';
  const isWriting = ownRequests(record).some((request) => isWrite(request) && !request.done);
  return !isWriting && !record.downloads?.includes('in_progress');
}

function withExpectation(record: ActionRecord, outcome: Judgement): Judgement {
  const {expectation, sent, dialogOpen, denied, held = []} = record;
  if (!expectation || !sent || outcome.verdict === 'intercepted' || outcome.verdict === 'not_kept') return outcome;
  if (expectation.heldBefore && expectation.holds !== false)
    return {...outcome, expect: 'already_true', hint: `${HINTS.already_true} ${outcome.hint ?? ''}`.trim()};
  // The dialog or the user's question has to be answered before anything can come true.
  if (dialogOpen || denied || held.length) return outcome;
  if (!expectation.holds) {
    const hint = outcome.next === 'inspect' ? outcome.hint : HINTS.not_met;
    return {...outcome, expect: 'not_met', next: 'inspect', hint};
  }
  if (lacksOnlyEvidence(record, outcome)) return {...outcome, expect: 'met', next: 'proceed', hint: undefined};
  return {...outcome, expect: 'met'};
}

export function judge(record: ActionRecord): Judgement {
  const refusal = refusalsIn(record);
  const outcome = withExpectation(record, judgeOutcome(record, refusal.length > 0));
  if (outcome.next !== 'proceed') return refusal.length ? {...outcome, refusal} : outcome;
  return record.followsLateFailure ? {...outcome, next: 'inspect', hint: HINTS.late_failure} : outcome;
}

/** The report for an action whose reply never came. */
export const lostReport = (): Report => ({...judge({sent: true, lost: 'connection_lost', signs: []}), sent: true});
