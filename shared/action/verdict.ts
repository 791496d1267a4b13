// The judge: from an action's record to its verdict, its reason, what to do next and a hint. Nothing rewrites them.
import {HINTS} from './hints';
import {EFFECTS, type ActionRecord, type Arrival} from './record';
import type {Next, Report, Verdict} from './report';
import {finishedWrites, hasFailed, mayHaveActedAtServer} from './requests';

export type Judgement = Pick<Report, 'verdict' | 'reason' | 'next' | 'hint' | 'expect'>;

function is(verdict: Verdict, reason: string, next: Next, hint = HINTS[reason]): Judgement {
  return {verdict, reason, next, hint};
}

const wasBlocked = ({requests = [], blocksWrites}: ActionRecord) =>
  !!blocksWrites && requests.some(({error}) => error === 'blocked');

function valueLoss(record: ActionRecord, hasWritten: boolean): string | undefined {
  if (!record.readback) return record.notKept;
  const {kept, emptied, reappeared} = record.readback;
  // A field that is emptied as a write goes out has been consumed by it, not lost.
  const wasConsumed = emptied && (hasWritten || reappeared);
  return kept === 'value_kept' || kept === 'value_normalised' || wasConsumed ? undefined : kept;
}

function judgeArrival(record: ActionRecord, {status = 0, failed, error, isUnread}: Arrival): Judgement {
  const reason = failed && !status ? 'navigation_failed' : 'document_replaced';
  if (wasBlocked(record) && !record.onlyLooks) return is('navigated', reason, 'inspect', HINTS.write_blocked);
  if (status >= 400) return is('navigated', reason, 'inspect', `The server answered ${status}.`);
  if (reason === 'navigation_failed')
    return is('navigated', reason, 'inspect', error && `The page did not load: ${error}.`);
  // Only a status counts, because leaving a page cuts its open requests short.
  if (finishedWrites(record).some(({request, answer}) => request.beforeArrival && (answer.status ?? 0) >= 400))
    return is('navigated', reason, 'inspect', HINTS.write_failed_earlier);
  const hint = isUnread ? HINTS.arrival_unread : wasBlocked(record) ? HINTS.page_writes_blocked : undefined;
  return is('navigated', reason, 'proceed', hint);
}

function judgeStillness(record: ActionRecord): Judgement {
  const {sent, delivered, pending = [], churn, watchedMs = 0} = record;
  if (pending.length) return is('unknown', 'still_pending', 'wait');
  if (churn) return is('unknown', 'unattributed_churn', 'inspect');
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
function judgeChanges(record: ActionRecord): Judgement {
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
  if (wasBlocked(record) || writes.some(({request}) => request.error === 'blocked'))
    return is('changed', 'write_blocked', 'inspect');
  if (writes.some(({answer}) => hasFailed(answer))) return is('changed', 'write_failed', 'inspect');
  if (errors.length) return is('changed', 'script_error', 'inspect');
  if (signs.has('validation_failed')) return is('changed', 'validation_failed', 'inspect');
  if (signs.has('values_lost') && !signs.has('request_sent')) return is('changed', 'values_lost', 'inspect');

  const effect = EFFECTS.find((sign) => signs.has(sign));
  if (!effect) return judgeStillness(record);
  if (downloads.includes('interrupted')) return is('changed', effect, 'inspect', HINTS.download_broken);
  if (pending.length) return is('changed', effect, 'wait', HINTS.still_pending);
  return {verdict: 'changed', reason: effect, next: 'proceed'};
}

/** The verdict ladder. The first row that matches wins. */
function judgeOutcome(record: ActionRecord): Judgement {
  // An overlay that swallows a click often changes the page too, so the target speaks first.
  if (record.blocked) return is('intercepted', record.blocked, 'dismiss');
  if (record.alreadySatisfied && !record.sent) return is('unchanged', 'already_satisfied', 'proceed');
  if (record.dialogOpen) return is('changed', 'dialog_opened', 'dismiss');
  if (record.denied) return is(record.arrival ? 'navigated' : 'changed', 'write_denied', 'stop');
  if (record.held?.length) return is(record.arrival ? 'navigated' : 'changed', 'write_held', 'wait');
  if (record.prompt) return is('changed', 'browser_prompt', 'inspect', record.prompt.hint);
  if (record.unwatched && wasBlocked(record) && !record.onlyLooks) return is('changed', 'write_blocked', 'inspect');
  if (record.unwatched) return is('not_checked', 'reporting_disabled', 'proceed');
  if (record.lost) return is('unknown', record.lost, 'inspect');
  const outcome = record.arrival ? judgeArrival(record, record.arrival) : judgeChanges(record);
  const isCutShort = record.keysCutShort && outcome.next === 'proceed';
  return isCutShort ? {...outcome, next: 'inspect', hint: HINTS.keys_cut_short} : outcome;
}

export function judge(record: ActionRecord): Judgement {
  const outcome = judgeOutcome(record);
  const {expectation, sent, dialogOpen} = record;
  if (!expectation || !sent || outcome.verdict === 'intercepted' || outcome.verdict === 'not_kept') return outcome;
  if (expectation.heldBefore && expectation.holds !== false)
    return {...outcome, expect: 'already_true', hint: `${HINTS.already_true} ${outcome.hint ?? ''}`.trim()};
  // The dialog or the user's question has to be answered before anything can come true.
  if (dialogOpen || outcome.reason === 'write_held' || outcome.reason === 'write_denied') return outcome;
  if (!expectation.holds) return {...outcome, expect: 'not_met', next: 'inspect', hint: HINTS.not_met};
  // What the page shows does not make up for a write that did not get through.
  if (outcome.reason.startsWith('write_') || wasBlocked(record)) return {...outcome, expect: 'met'};
  return {...outcome, expect: 'met', next: 'proceed', hint: undefined};
}

/** The report for an action whose reply never came. */
export const lostReport = (): Report => ({...judge({sent: true, lost: 'connection_lost', signs: []}), sent: true});
