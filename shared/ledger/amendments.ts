// A failure that came after an action's reply. The ledger is only ever appended to, so it is a record of its own, and
// readers join it to the action.
import type {Report, RequestSummary} from '../action/report';
import type {Envelope} from '../request/envelope';
import {bodyOf} from '../request/reply';

/** What the report would have said, had the failure come in time. */
export type LateFailure = Pick<Report, 'reason' | 'next'> &
  Partial<Pick<Report, 'verdict' | 'hint' | 'requests' | 'errors' | 'download'>> & {refusal?: string[]};

export interface Amendment {
  id: string;
  at: number;
  agent: string;
  /** The id of the action that failed. */
  action: string;
  reply: LateFailure;
}

const joined = (earlier: string[] = [], later: string[] = []) =>
  earlier.length || later.length ? [...new Set([...earlier, ...later])] : undefined;

/** A request that had no answer at the time of the reply is replaced by the same request with its answer. */
function withAnswers(earlier: RequestSummary[] = [], later: RequestSummary[] = []) {
  const wasAnswered = ({method, url, status, error}: RequestSummary) =>
    status === undefined && error === undefined && later.some((each) => each.method === method && each.url === url);
  const requests = [...earlier.filter((request) => !wasAnswered(request)), ...later];
  return requests.length ? requests : undefined;
}

function amendedReply(reply: Envelope, failure: LateFailure): Envelope {
  const {pending, ...before} = bodyOf(reply) as Partial<Report & LateFailure>;
  const report = {
    ...before,
    ...failure,
    hint: failure.hint,
    requests: withAnswers(before.requests, failure.requests),
    errors: joined(before.errors, failure.errors),
    refusal: joined(before.refusal, failure.refusal),
  };
  return reply.ok ? {...reply, data: report} : {...reply, error: {...reply.error, evidence: report}};
}

/** `amendments` are oldest first. `failed_late` is the time of the first. */
export function amended<Call extends {reply: Envelope}>(
  call: Call,
  amendments: {at: number; reply: object}[] = [],
): Call & {failed_late?: number} {
  const [first] = amendments;
  if (!first) return call;
  const reply = amendments.reduce((sofar, each) => amendedReply(sofar, each.reply as LateFailure), call.reply);
  return {...call, reply, failed_late: first.at};
}
