// The questions that wait for the user, and the answers that wait for a caller.
import {Failure} from '../../../shared/request/failure';
import {LIMITS} from '../../../shared/limits';
import type {Answer, Question} from '../../../shared/consent/question';
import {quote} from '../../../shared/text';
import type {Call} from '../request/call';
import {abortable, ignore} from '../request/deadline';
import {announceChange} from './changes';

export interface Asking {
  /** Calls with one key ask one question. */
  key: string;
  question: Omit<Question, 'id' | 'at' | 'isAwaited'>;
  /** It need not be asked any more: its page has gone, or the user has settled it some other way. */
  isMoot: () => boolean;
  /** Runs when the user says yes, whether or not a caller is waiting. */
  onAllow?: () => void;
  /** Points the target out in the page. */
  show?: () => void;
}

/** `undefined` tells the caller to look again: the question became moot. */
type Waiter = PromiseWithResolvers<Answer | undefined>;

export interface Entry extends Asking {
  question: Question;
  waiters: Set<Waiter>;
  lapse?: ReturnType<typeof setTimeout>;
}

const WAIT_MS = 45_000;
const LAPSE_MS = 5 * 60_000;
/** By key, oldest first. */
const entries = new Map<string, Entry>();
const unclaimed = new Map<string, {answer: Answer; until: number}>();

export const questions = () => [...entries.values()].map(({question}) => question);
export const entryWithId = (id: string) => [...entries.values()].find(({question}) => question.id === id);
export const isAsked = (key: string) => entries.has(key);
export const forgetAnswer = (key: string) => unclaimed.delete(key);

export function denial({note}: Answer, what = 'the user denied it'): Failure {
  return new Failure('PERM_DENIED', note ? `${what}: ${quote(note)}` : what, {evidence: {approval: 'denied', note}});
}

function remove(entry: Entry, tell: (waiter: Waiter) => void) {
  clearTimeout(entry.lapse);
  if (entries.get(entry.key) === entry) entries.delete(entry.key);
  entry.waiters.forEach(tell);
  announceChange();
}

const refuse = (entry: Entry, why: string) => remove(entry, ({reject}) => reject(denial({allow: false}, why)));

export function settle(entry: Entry, answer: Answer) {
  for (const [key, {until}] of unclaimed) if (until < Date.now()) unclaimed.delete(key);
  // A yes that is remembered lives in the site access, and must go when that is taken away.
  const isRemembered = answer.allow && (answer.reach ?? 'once') !== 'once';
  if (!entry.waiters.size && !isRemembered && !answer.access)
    unclaimed.set(entry.key, {answer, until: Date.now() + LAPSE_MS});
  if (answer.allow) entry.onAllow?.();
  remove(entry, ({resolve}) => resolve(answer));
}

export function dropMootQuestions() {
  for (const entry of entries.values()) if (entry.isMoot()) remove(entry, ({resolve}) => resolve(undefined));
}

export function clearQueue() {
  unclaimed.clear();
  for (const entry of entries.values()) refuse(entry, 'the question was withdrawn');
}

/** The agent has made the same call with other values, so nobody will come for the earlier answer. */
const isOutdatedBy = (fresh: Question, {question, waiters}: Entry) =>
  !waiters.size &&
  !!fresh.element &&
  (['kind', 'agent', 'tab', 'command', 'element'] as const).every(
    (field) => JSON.stringify(question[field]) === JSON.stringify(fresh[field]),
  );

function enter(asking: Asking): Entry {
  const question = {...asking.question, id: crypto.randomUUID(), at: Date.now(), isAwaited: true};
  const entry = entries.get(asking.key) ?? {...asking, question, waiters: new Set<Waiter>()};
  if (entry.waiters.size && question.kind === 'action')
    throw denial({allow: false}, 'the same call is already waiting for the user, and one yes runs one call');
  for (const each of entries.values()) if (each !== entry && isOutdatedBy(question, each)) remove(each, ignore);
  entries.set(entry.key, entry);
  // A hand-over is what keeps the agent out of the tab, so it is never pushed out and never lapses.
  const oldest = [...entries.values()].find((each) => each.question.kind !== 'handover');
  if (oldest && oldest !== entry && entries.size > LIMITS.questions)
    refuse(oldest, `more than ${LIMITS.questions} questions were waiting for the user`);
  clearTimeout(entry.lapse);
  if (question.kind !== 'handover')
    entry.lapse = setTimeout(() => refuse(entry, 'the user did not answer in five minutes'), LAPSE_MS);
  return entry;
}

/** A click that led to a new site has been made, and must not be made again for the sake of an answer. */
function unanswered({sent}: Call): Failure {
  const then = sent
    ? 'This was sent, so do not repeat it: take a snapshot once they have answered.'
    : 'Then make this call again; in a batch, go on from this step.';
  return new Failure('TIMEOUT', 'the user has not answered yet', {
    hint: `Tell the user that a question waits in the tabwitness popup. ${then}`,
    evidence: {approval: 'pending'},
  });
}

/** Resolves to the user's answer, or to nothing if the question became moot. No answer is not a yes. */
export async function ask(call: Call, asking: Asking): Promise<Answer | undefined> {
  const kept = unclaimed.get(asking.key);
  unclaimed.delete(asking.key);
  if (kept && kept.until > Date.now()) return kept.answer;

  const {deadline, signal, args} = call;
  signal.throwIfAborted();
  const entry = enter(asking);
  const waiter: Waiter = Promise.withResolvers();
  const noteWaiters = () => {
    entry.question.isAwaited = entry.waiters.size > 0;
    announceChange();
  };
  entry.waiters.add(waiter);
  noteWaiters();
  const timer = setTimeout(() => waiter.reject(unanswered(call)), args.timeout_ms ? deadline.spareMs : WAIT_MS);
  try {
    const answered = abortable(waiter.promise, signal);
    return await (args.timeout_ms ? answered : deadline.pausedFor(answered));
  } catch (error) {
    throw signal.aborted && Failure.from(error).code === 'TIMEOUT' ? unanswered(call) : error;
  } finally {
    clearTimeout(timer);
    entry.waiters.delete(waiter);
    noteWaiters();
  }
}
