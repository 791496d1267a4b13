// Follows an action through the callbacks that it sets off, so that its work can be told from the page's own.
import {WATCH_MS} from '../../../shared/limits';
import type {Work} from '../../../shared/action/work';
import type {Attribution, Origin, Tally, Trace} from './channel';
import {Math, performance, scheduler, Set} from './natives';

export interface Cause {
  /** Counts this document's actions from 1, which is its load. 0 is the page itself. */
  action: number;
  /** How many timers lie between the action and here. */
  hops: number;
  repeats: boolean;
}

export interface Job {
  cause: Cause;
  kind: Work['kind'];
  label: string;
  delayMs: number;
  dueAt: number;
  /** For work whose end may never be heard of. */
  expiresAt: number;
}

export const AMBIENT: Cause = {action: 0, hops: 0, repeats: false};
const now = performance.now.bind(performance);
const postTask = scheduler.postTask.bind(scheduler);

const jobs = new Set<Job>();
let action = 1;
let watchedUntil = document.readyState === 'loading' ? now() + 2 * WATCH_MS : 0;
let running: Cause | undefined;
let lastRun = AMBIENT;
let record = emptyRecord();

function emptyRecord() {
  const attribution: Attribution = {requests: [], foreignErrors: []};
  return {timers: 0, traces: new Set<Trace>(), foreignTraces: new Set<Trace>(), attribution};
}

const isWatching = () => now() < watchedUntil;

function originOf(cause: Cause): Origin {
  if (cause.action === action && isWatching()) return 'own';
  return cause.action && !cause.repeats ? 'earlier' : 'ambient';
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
  const job: Job = {cause, kind, label, delayMs, dueAt: now() + delayMs, expiresAt: now() + forMs};
  if (isOwn(cause)) jobs.add(job);
  return job;
}

export const cancel = (job?: Job) => job && jobs.delete(job);

export function finish(job: Job) {
  jobs.delete(job);
  enter(job.cause);
}

export const countTimer = () => record.timers++;
export const trace = (what: Trace) => (isOwn() ? record.traces : record.foreignTraces).add(what);

export function noteRequest(url: string) {
  if (isWatching()) record.attribution.requests.push({url: url.replace(/#.*/s, ''), isOwn: isOwn()});
}

/** A rejection is reported in a task of its own, just after the one that caused it. */
export function noteError(message: string, isRejection: boolean) {
  if (isWatching() && !isOwn(isRejection ? lastRun : presentCause())) record.attribution.foreignErrors.push(message);
}

export function begin() {
  action++;
  jobs.clear();
  record = emptyRecord();
  watchedUntil = Infinity;
  running = undefined;
  lastRun = inputCause();
}

export function end() {
  watchedUntil = 0;
  jobs.clear();
}

export function tally(): Tally {
  const work = [...jobs]
    .filter(({expiresAt}) => expiresAt > now())
    .map(({kind, label, delayMs, dueAt, cause}) => ({
      kind,
      label,
      delayMs,
      dueInMs: Math.max(0, dueAt - now()),
      repeats: kind === 'timer' && cause.repeats,
    }));
  return {...record, work, traces: [...record.traces], foreignTraces: [...record.foreignTraces]};
}
