// How a call turned out. A verdict says whether the page changed; a person wants to know whether it worked.
import {hasFailed, isWrite} from '../../action/requests';
import type {ErrorCode} from '../../request/failure';
import type {Body, Reading} from '../../request/read-reply';
import {changePhrase, failurePhrase, quoted, shortAddress, withoutRefs} from './phrases';
import type {Outcome, Tone} from './types';

const is = (tone: Tone, words: string): Outcome => ({words, tone});
const table = (rows: Record<string, Outcome>) => new Map<string | undefined, Outcome>(Object.entries(rows));

const FAILED_REASONS = table({
  refused: is('bad', 'Refused by the site'),
  write_failed: is('bad', 'Failed to save'),
  write_blocked: is('warn', 'Blocked, not sent'),
  write_denied: is('warn', 'You denied it'),
  script_error: is('bad', 'Page error'),
  validation_failed: is('bad', 'Form not accepted'),
  values_lost: is('bad', 'Fields were emptied'),
  navigation_failed: is('bad', 'Did not load'),
});

/** The action had not finished. If it goes on to fail, its record is amended. */
const UNFINISHED_REASONS = table({
  dialog_opened: is('plain', 'Opened a dialog'),
  browser_prompt: is('plain', 'Opened a prompt'),
  write_held: is('plain', 'Waited for you'),
  still_pending: is('plain', 'Was still working'),
});

const FAILED_VERDICTS = table({
  intercepted: is('warn', 'Something in the way'),
  not_kept: is('bad', 'Value not kept'),
  no_effect: is('warn', 'No effect'),
  unknown: is('warn', 'Outcome unknown'),
});

const CODES = table({
  STALE_REF: is('warn', 'Page had changed'),
  NOT_FOUND: is('warn', 'Not found'),
  AMBIGUOUS: is('warn', 'Several matches'),
  NOT_ACTIONABLE: is('warn', 'Not possible'),
  TIMEOUT: is('warn', 'Took too long'),
  ASSERTION_FAILED: is('bad', 'Not as expected'),
  PERM_DENIED: is('warn', 'Not allowed'),
  ABORTED: is('warn', 'Stopped'),
  PROTOCOL: is('warn', 'Invalid request'),
  INTERNAL: is('bad', 'Broke off'),
} satisfies Record<ErrorCode, Outcome>);

/** For a word from a newer version, which must not pass for a success. */
const UNFAMILIAR = is('warn', 'Needs a look');

export function wasSent({requests = [], reason = ''}: Body): boolean {
  const wasStopped = reason === 'write_held' || reason === 'write_denied';
  return requests.some((each) => isWrite(each) && (wasStopped ? each.status !== undefined : each.error !== 'blocked'));
}

const failedWrite = ({requests = []}: Body) => requests.find((each) => isWrite(each) && hasFailed(each));

/** What the page or its server did wrong, if anything. */
function failureIn(body: Body): Outcome | undefined {
  const {verdict, reason, next, download, status = 0} = body;
  const named = FAILED_REASONS.get(reason) ?? FAILED_VERDICTS.get(verdict);
  if (named || next === 'proceed') return named;
  if (download?.state === 'interrupted') return is('bad', 'Download failed');
  const write = failedWrite(body);
  if (write) return FAILED_REASONS.get(write.error === 'blocked' ? 'write_blocked' : 'write_failed');
  return status >= 400 ? is('bad', 'Error page') : undefined;
}

function verdictOutcome(body: Body): Outcome {
  const {verdict = '', next} = body;
  if (body.reason === 'tool_answered') return is('good', 'Done');
  if (verdict === 'not_checked') return is('plain', 'Not checked');
  if (verdict === 'unchanged') return is(next === 'proceed' ? 'plain' : 'warn', 'No change seen');
  if (!['changed', 'navigated'].includes(verdict)) return UNFAMILIAR;
  if (next === 'wait') return is('plain', 'Was still working');
  if (next !== 'proceed') return UNFAMILIAR;
  if (wasSent(body)) return is('good', 'Sent');
  return is('good', verdict === 'navigated' ? 'Page loaded' : 'Done');
}

export function outcomeOf(reading: Reading, {isCheck, failedLate}: {isCheck: boolean; failedLate: boolean}): Outcome {
  if (reading.outcome === 'unreadable') return is('warn', 'Unreadable');
  const {body} = reading;
  if (failedLate && body.reason !== 'write_denied') return is('bad', 'Failed later');
  const unfinished = reading.outcome === 'answer' && UNFINISHED_REASONS.get(body.reason);
  if (unfinished) return unfinished;
  const failure = failureIn(body);
  if (failure) return failure;
  if (reading.outcome === 'answer')
    return body.verdict ? verdictOutcome(body) : is('good', isCheck ? 'Passed' : 'Done');
  if (body.approval === 'pending' || body.reason === 'write_held') return is('plain', 'Waited for you');
  if (isCheck && reading.code === 'ASSERTION_FAILED') return is('bad', 'Check failed');
  return CODES.get(reading.code) ?? UNFAMILIAR;
}

function problemGist(body: Body): string | undefined {
  const {refusal = [], errors = [], blocker, download, status = 0} = body;
  const write = failedWrite(body);
  if (refusal.length) return `The site said ${quoted(refusal.join(' '), 160)}`;
  if (write) return failurePhrase(write);
  if (download?.state === 'interrupted') return `The download broke off: ${download.error ?? download.url}`;
  if (status >= 400) return `The site answered ${status}`;
  if (blocker) return `In the way: ${withoutRefs(blocker)}`;
  return errors[0];
}

function changeGist({dialog, download, url, verdict, reason = '', changes = []}: Body): string | undefined {
  if (dialog) return `The page asked ${quoted(dialog.message || 'whether to leave', 160)}`;
  if (download) return `Downloaded ${download.path ?? download.url}`;
  if (verdict === 'navigated') return url && `Went to ${shortAddress(url)}`;
  // The title already says what was written.
  if (/^value_(kept|normalised)$/.test(reason)) return undefined;
  const additionsFirst = changes.toSorted((a, b) => Number(b.startsWith('+')) - Number(a.startsWith('+')));
  return additionsFirst.map(changePhrase).find(Boolean);
}

function refusalGist({code, message, body}: Extract<Reading, {outcome: 'refusal'}>): string {
  if (code === 'STALE_REF') return 'It was no longer as the agent had seen it';
  if (body.verdict === 'not_kept' && typeof body.actual === 'string') return `It holds ${quoted(body.actual, 160)}`;
  const words = withoutRefs(message).replace(/^the condition does not hold:/, 'found');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function gistOf(reading: Reading, {tone}: Outcome): string | undefined {
  if (reading.outcome === 'unreadable') return reading.problem;
  const {body} = reading;
  const problem = tone === 'good' ? undefined : problemGist(body);
  if (problem) return problem;
  if (reading.outcome === 'refusal') return refusalGist(reading);
  return body.reason === 'navigation_failed' ? undefined : changeGist(body);
}
