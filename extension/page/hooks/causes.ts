// Follows an action through the callbacks that it sets off, so that its work can be told from the page's own.
import {WATCH_MS} from '../../../shared/limits';
import type {Work} from '../../../shared/action/work';
import type {Afterwards, Attribution, Origin, RequestNote, Tally, Trace} from './channel';
import {isHabit, practise} from './habits';
import {Math, performance, scheduler, Set} from './natives';

export interface Cause {
  /** Counts this document's actions from 1, which is its load. 0 is the page itself. */
  action: number;
  /** How many timers lie between the action and here. */
  hops: number;
  repeats: boolean;
  /** It came through a socket's message, which also sets off the protocol's acknowledgements and keep-alives. */
  viaSocket?: boolean;
  /** Called when it changes the document. */
  onChange?: () => void;
  /** The code of the timer that it came through last. */
  source?: string;
}

export interface Job {
  cause: Cause;
  kind: Work['kind'];
  label: string;
  delayMs: number;
  dueAt: number;
  /** For work whose end may never be heard of. */
  expiresAt: number;
  /** From then on it is still pending, but is no longer waited for. */
  overdueAt: number;
  /** An interval or a chain of timers that has shown itself to be a loop. */
  repeats: boolean;
  /** For work whose end has to be asked about. */
  isOver?: () => boolean;
}

export const AMBIENT: Cause = {action: 0, hops: 0, repeats: false};
const MOST_AFTERWARDS = 50;
const now = performance.now.bind(performance);
const postTask = scheduler.postTask.bind(scheduler);

const jobs = new Set<Job>();
let action = 1;
let watchedUntil = document.readyState === 'loading' ? now() + 2 * WATCH_MS : 0;
let running: Cause | undefined;
let lastRun = AMBIENT;
let record = emptyRecord();
const afterwards: Afterwards = {requests: [], errors: []};

function emptyRecord() {
  const attribution: Attribution = {requests: [], foreignErrors: []};
  return {timers: 0, traces: new Set<Trace>(), foreignTraces: new Set<Trace>(), hasNewHabit: false, attribution};
}

const isWatching = () => now() < watchedUntil;

function originOf(cause: Cause): Origin {
  if (cause.action === action && isWatching()) return 'own';
  return cause.action && !cause.repeats ? 'earlier' : 'ambient';
}

/** The observer asks this when the document has changed. */
export function originOfChange(): Origin {
  running?.onChange?.();
  return origin();
}

export const origin = (): Origin => (running ? originOf(running) : 'unknown');
export const inputCause = (): Cause => (isWatching() ? {action, hops: 0, repeats: false} : AMBIENT);
/** During a watch, work of unknown parentage is waited for: waiting too long is the safe mistake. */
export const presentCause = (): Cause => running ?? inputCause();
export const isOwn = (cause = presentCause()) => originOf(cause) === 'own';

/** The cause lasts through the task's microtasks, which is when mutation observers ask for it. */
export function enter(cause: Cause) {
  if (!running) void postTask(() => (running = undefined), {priority: 'user-blocking'});
  running = lastRun = cause;
}

export function start(kind: Job['kind'], label: string, {cause = presentCause(), delayMs = 0, forMs = Infinity} = {}) {
  const times = {delayMs, dueAt: now() + delayMs, expiresAt: now() + forMs, overdueAt: Infinity};
  const job: Job = {cause, kind, label, repeats: false, ...times};
  if (isOwn(cause)) jobs.add(job);
  return job;
}

export const cancel = (job?: Job) => job && jobs.delete(job);

export function finish(job: Job) {
  jobs.delete(job);
  enter(job.cause);
}

export const countTimer = () => record.timers++;

/** Whether it is the work of an agent's action, as against the page's loading. */
export const isActing = (cause = presentCause()) => isOwn(cause) && cause.action > 1;

/** Notes something that the page does by itself. Returns whether it is new: it may then be the action's doing. */
function isNewForPage(what: string): boolean {
  const isNew = isWatching() && action > 1 && origin() === 'ambient' && !isHabit(what);
  if (!isNew) practise(what);
  return isNew;
}

export function trace(what: Trace) {
  (isOwn() ? record.traces : record.foreignTraces).add(what);
  if (!isActing() && isNewForPage(what)) record.hasNewHabit = true;
}

function keep<Item>(list: Item[], item: Item) {
  if (list.push(item) > MOST_AFTERWARDS) list.shift();
}

const actionOf = ({action: number, repeats}: Cause) => (repeats ? 0 : number);

export function noteRequest(address: string, body: unknown, {ignoresAnswer = false, sendsCookies = false} = {}) {
  const url = address.replace(/#.*/s, '');
  // A poll sends the same again and again, but for its clock.
  const shape = `${url} ${typeof body === 'string' ? body.slice(0, 500) : ''}`.replace(/\d+/g, '');
  const wasHabit = isHabit(shape);
  const isNew = !isActing() && isNewForPage(shape);
  const note: RequestNote = {url, action: actionOf(presentCause()), isOwn: isOwn(), isNew, ignoresAnswer, sendsCookies};
  if (isWatching()) record.attribution.requests.push(note);
  else if (note.action || !wasHabit) keep(afterwards.requests, {...note, isNew: !note.action});
}

/** A rejection is reported in a task of its own, just after the one that caused it. */
export function noteError(message: string, isRejection: boolean) {
  const cause = isRejection ? lastRun : presentCause();
  if (isOwn(cause)) return;
  if (isWatching()) record.attribution.foreignErrors.push(message);
  if (actionOf(cause)) keep(afterwards.errors, {message, action: cause.action});
}

export const takeAfterwards = (): Afterwards => ({
  requests: afterwards.requests.splice(0),
  errors: afterwards.errors.splice(0),
});

export function begin() {
  action++;
  jobs.clear();
  record = emptyRecord();
  watchedUntil = Infinity;
  running = undefined;
  lastRun = inputCause();
  return action;
}

export function end() {
  watchedUntil = 0;
  jobs.clear();
}

export function tally(): Omit<Tally, 'loopMs'> {
  const work = [...jobs]
    .filter(({expiresAt, isOver}) => expiresAt > now() && !isOver?.())
    .map(({kind, label, delayMs, dueAt, overdueAt, repeats}) => ({
      kind,
      label,
      delayMs,
      dueInMs: Math.max(0, dueAt - now()),
      repeats,
      isOverdue: overdueAt < now(),
    }));
  return {...record, work, traces: [...record.traces], foreignTraces: [...record.foreignTraces]};
}
