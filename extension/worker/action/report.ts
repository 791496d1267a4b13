// Puts an action's record to the judge, and sets the details that bear the answer out beside it.
import type {ActionRecord} from '../../../shared/action/record';
import type {Report} from '../../../shared/action/report';
import {hasWritten, notableRequests} from '../../../shared/action/requests';
import {judge, type Judgement} from '../../../shared/action/verdict';
import {clip} from '../../../shared/text';
import {formatLine} from '../../../shared/view/outline';
import {takeBlockedWrites} from '../consent/blocked-writes';
import type {Call} from '../request/call';
import {showRef} from '../view/refs';
import type {Gathered} from './gathered';
import {leaveUnfinished} from './late';
import {findLateFailures, followPastReply, hasLateFailures} from './late-failures';
import {forgetStanding} from './new-documents';

/** Adds what the debugger cannot see: the writes that the tab's block has stopped elsewhere. Returns the late ones. */
async function addBlockedWrites(call: Call, record: ActionRecord): Promise<string[]> {
  const blocked = await takeBlockedWrites(call, !!record.onlyLooks);
  if (!blocked) return [];
  const {during, late, ...facts} = blocked;
  const known = record.requests ?? [];
  const unseen = during.filter(
    ({method, url}) => !known.some((each) => each.method === method && each.url === url && each.error === 'blocked'),
  );
  Object.assign(record, facts, {blocksWrites: true, requests: [...known, ...unseen]});
  return late;
}

function comparison({verdict, expect}: Judgement, {record, values, condition}: Gathered) {
  if (expect === 'not_met') return condition;
  return verdict === 'not_kept' || record.readback?.kept === 'value_normalised' ? values : undefined;
}

function handOn(call: Call, {record, leftOver}: Gathered, {refusal = []}: Judgement) {
  if (!leftOver) return;
  const {role = '', name = ''} = call.facts.element ?? {};
  const words = `${call.command} ${formatLine({role, name: clip(name, 80)})}`.trim();
  leaveUnfinished(call.tab, leftOver.requests, leftOver.downloads);
  followPastReply(call, {id: call.id, words, hasWritten: hasWritten(record), ...leftOver}, refusal);
  if (refusal.length) forgetStanding(call.tab, refusal);
}

export async function reportOn(call: Call, gathered: Gathered, earlierLate: string[]): Promise<Report> {
  const {record, report, blocked, meanwhile = []} = gathered;
  const lateBlocks = await addBlockedWrites(call, record);
  if (call.ownTab) await findLateFailures(call, {onlyIfDue: true});
  const followsLateFailure = hasLateFailures(call.agent);
  const judgement = judge({...record, sent: call.sent, blocked: blocked?.blocked, followsLateFailure});
  handOn(call, gathered, judgement);

  const {verdict, reason, next, hint, expect, refusal} = judgement;
  const details: Partial<Report> = {
    ...report,
    // A menu that opened under the pointer is no effect of the click, but the agent should know of it.
    unattributed: next === 'confirm' && meanwhile.length ? meanwhile : report.unattributed,
    late: [...new Set([...earlierLate, ...report.late, ...lateBlocks])],
    errors: record.errors,
    requests: notableRequests(record, verdict !== 'changed' && verdict !== 'navigated'),
    pending: [...(record.held ?? []), ...(record.pending ?? [])],
  };
  const filled = Object.entries(details).filter(
    ([key, value]) => key === 'expected' || key === 'actual' || !Array.isArray(value) || value.length,
  );
  return {
    ...{verdict, reason, sent: call.sent, next, hint, refusal},
    blocker: blocked && formatLine(blocked.blocker, showRef(call.tab, blocked.frame, blocked.blocker)),
    ...Object.fromEntries(filled),
    ...comparison(judgement, gathered),
    watched_ms: record.watchedMs,
    expect,
  };
}
