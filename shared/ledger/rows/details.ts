// All that is known of a call, for a row that has been opened.
import {inPlainText, namedArgs} from '../../consent/named-args';
import {readReply, type Body, type Reading} from '../../request/read-reply';
import type {RecordedCall} from '../entries';
import {withoutRefs} from './phrases';
import type {Details} from './types';

function listsIn(body: Body): Details['lists'] {
  const requests = body.requests?.map(({method, url, status, error}) => {
    return `${method} ${url} → ${error ?? status ?? 'no answer yet'}`;
  });
  const lists = {
    'The site said': body.refusal,
    'Changes in the page': body.changes,
    Requests: requests,
    'Errors in the page': body.errors,
    'Not finished at the time': body.pending,
    'Changed, perhaps by itself': body.unattributed,
    'Late results of earlier actions': body.late,
  };
  return Object.entries(lists).flatMap(([title, lines]) =>
    lines?.length ? {title, lines: lines.map(withoutRefs)} : [],
  );
}

function factsIn(call: RecordedCall, reading: Exclude<Reading, {outcome: 'unreadable'}>): Record<string, unknown> {
  const {body, duration_ms} = reading;
  const refusal = reading.outcome === 'refusal' ? reading : undefined;
  const {url, element, failed_late, at} = call;
  return {
    Page: url,
    'Went to': body.url === url ? undefined : body.url,
    'Part of': element?.context === 'form' ? undefined : element?.context,
    'In the way': body.blocker,
    Dialog: body.dialog?.message,
    File: body.path ?? body.download?.path ?? body.download?.url,
    'Your note': body.note,
    Expected: body.expected,
    Found: body.actual,
    Failed: failed_late && `${((failed_late - at) / 1000).toFixed(1)} s after it began, when the agent had its reply`,
    Error: refusal && `${refusal.code}: ${refusal.message}`,
    Verdict: body.verdict && `${body.verdict} (${body.reason ?? ''})`,
    'Advice to the agent': body.hint ?? refusal?.hint,
    Call: `${call.command} by ${call.agent}${call.unfinished ? '' : `, ${duration_ms} ms`}`,
  };
}

export function detailsOf(call: RecordedCall, reading = readReply(call.reply)): Details {
  if (reading.outcome === 'unreadable')
    return {lists: [], facts: [{name: 'Error', value: `This reply cannot be read. ${reading.problem}`}]};
  const known = Object.entries(factsIn(call, reading)).filter(([, value]) => value !== undefined && value !== '');
  const facts = known.map(([name, value]) => ({name, value: withoutRefs(inPlainText(value))}));
  const args = namedArgs(call.args).filter(({name}) => name !== 'url');
  return {lists: listsIn(reading.body), facts: [...facts, ...args]};
}
