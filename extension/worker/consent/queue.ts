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
const unclaimed = new Map<string, {question: Question; answer: Answer; until: number}>();
/** By agent: what the user wrote with a yes, until a reply carries it. */
const notes = new Map<string, string>();

export const questions = () => [...entries.values()].map(({question}) => question);
export const entryWithId = (id: string) => [...entries.values()].find(({question}) => question.id === id);
export const isAsked = (key: string) => entries.has(key);
export const forgetAnswer = (key: string) => unclaimed.delete(key);

const joined = (first: string | undefined, second: string) => (first ? `${first}\n${second}` : second);

export function leaveNote(agent: string, note?: string) {
  if (note) notes.set(agent, joined(notes.get(agent), note));
}

export function deliverNotes(call: Call) {
  const note = notes.get(call.agent.name);
  notes.delete(call.agent.name);
  if (note) call.note = joined(call.note, note);
}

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
  const {key, question, waiters} = entry;
  if (!waiters.size && (isRemembered || answer.access)) leaveNote(question.agent, answer.note);
  else if (!waiters.size) unclaimed.set(key, {question, answer, until: Date.now() + LAPSE_MS});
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

export function withdrawQuestionsOf(agent: string) {
  notes.delete(agent);
  for (const [key, {question}] of unclaimed) if (question.agent === agent) unclaimed.delete(key);
  // A write waits in its page, not in a call, so the user can still send it.
  const open = [...entries.values()].filter(({question}) => question.agent === agent && question.kind !== 'write');
  for (const entry of open) refuse(entry, 'the question was withdrawn');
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
  // With a new id, a press that was meant for the earlier message answers nothing.
  if (entry.question.message !== question.message) entry.question = question;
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

/** Waits 45 s, which do not count against the call, or for as long as its own `timeout_ms` allows. */
export async function waitForUser<Result>(call: Call, answered: Promise<Result>): Promise<Result> {
  const {deadline, signal, args} = call;
  const {promise: timeUp, reject} = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(unanswered(call)), args.timeout_ms ? deadline.spareMs : WAIT_MS);
  try {
    const waiting = abortable(Promise.race([answered, timeUp]), signal);
    return await (args.timeout_ms ? waiting : deadline.pausedFor(waiting));
  } catch (error) {
    throw signal.aborted && Failure.from(error).code === 'TIMEOUT' ? unanswered(call) : error;
  } finally {
    clearTimeout(timer);
  }
}

/** Asks on behalf of a page, which waits for as long as the question is open. */
export function askWithoutCall(asking: Asking): Promise<Answer | undefined> {
  const waiter: Waiter = Promise.withResolvers();
  enter(asking).waiters.add(waiter);
  announceChange();
  return waiter.promise;
}

function takeKeptAnswer({key, question}: Asking): Answer | undefined {
  const kept = unclaimed.get(key);
  unclaimed.delete(key);
  return kept && kept.until > Date.now() && kept.question.message === question.message ? kept.answer : undefined;
}

async function waitInQueue(call: Call, asking: Asking): Promise<Answer | undefined> {
  call.signal.throwIfAborted();
  const entry = enter(asking);
  const waiter: Waiter = Promise.withResolvers();
  const noteWaiters = () => {
    entry.question.isAwaited = entry.waiters.size > 0;
    announceChange();
  };
  entry.waiters.add(waiter);
  noteWaiters();
  try {
    return await waitForUser(call, waiter.promise);
  } finally {
    entry.waiters.delete(waiter);
    noteWaiters();
  }
}

/** Resolves to the user's answer, or to nothing if the question became moot. No answer is not a yes. */
export async function ask(call: Call, asking: Asking): Promise<Answer | undefined> {
  const answer = takeKeptAnswer(asking) ?? (await waitInQueue(call, asking));
  if (answer?.allow && answer.note) call.note = joined(call.note, answer.note);
  return answer;
}
