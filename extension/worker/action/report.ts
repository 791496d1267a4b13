// Puts an action's record to the judge, and sets the details that bear the answer out beside it.
import type {ActionRecord} from '../../../shared/action/record';
import type {Report} from '../../../shared/action/report';
import {notableRequests} from '../../../shared/action/requests';
import {judge, type Judgement} from '../../../shared/action/verdict';
import {COMMANDS} from '../../../shared/commands';
import {formatLine} from '../../../shared/view/outline';
import {takeBlockedWrites} from '../consent/blocked-writes';
import type {Call} from '../request/call';
import {showRef} from '../view/refs';
import type {Gathered} from './observe';

/** Adds what the debugger cannot see: the writes that the tab's block has stopped elsewhere. Returns the late ones. */
async function addBlockedWrites(call: Call, record: ActionRecord): Promise<string[]> {
  record.onlyLooks = COMMANDS[call.command].group === 'Go' || call.facts.level === 'none';
  const blocked = await takeBlockedWrites(call, record.onlyLooks);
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

export async function reportOn(call: Call, gathered: Gathered, earlierLate: string[]): Promise<Report> {
  const {record, report, blocked, meanwhile = []} = gathered;
  const lateBlocks = await addBlockedWrites(call, record);
  const judgement = judge({...record, sent: call.sent, blocked: blocked?.blocked});

  const {verdict, reason, next, hint, expect, refusal} = judgement;
  const details: Partial<Report> = {
    ...report,
    // A menu that opened under the pointer is no effect of the click, but the agent should know of it.
    unattributed: next === 'confirm' && meanwhile.length ? meanwhile : report.unattributed,
    late: [...new Set([...earlierLate, ...report.late, ...lateBlocks])],
    errors: record.errors,
    requests: notableRequests(record, judgement.verdict !== 'changed' && judgement.verdict !== 'navigated').map(
      ({method, shownUrl = '', status, error}) => ({
        method,
        url: shownUrl,
        status,
        error,
      }),
    ),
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
