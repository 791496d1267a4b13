// Learns which parts of the page change by themselves.
import {withoutDigits} from '../../../shared/view/diff';
import type {Origin} from '../hooks/channel';

interface History {
  score: number;
  at: number;
  /** The longer of the pauses before its last two changes. */
  periodMs: number;
  pauseMs: number;
  /** The text without its digits, while that has stayed the same: the mark of a clock or a counter. */
  shape?: string;
}

/** Two changes from the page's own timers, or three from anywhere else. */
const RESTLESS_SCORE = 3;
const FORGET_MS = 15_000;
/** A little over the longest loop that a watch outlasts. */
const STEADY_MS = 1200;
const FOLLOWED_LOOPS = 20;
const loops = new Set<History>();
const histories = {content: new WeakMap<Node, History>(), attributes: new WeakMap<Node, History>()};

/** Nearly always there is one node, and iterating would cost more than the rest of a mutation's handling. */
const textIn = (nodes: NodeList) =>
  nodes.length === 1 ? (nodes[0]?.textContent ?? '') : Array.from(nodes, (node) => node.textContent).join('');

export const placeOf = ({type, target}: MutationRecord) => (type === 'characterData' && target.parentNode) || target;

function historyOf(record: MutationRecord): History {
  const kind = histories[record.type === 'attributes' ? 'attributes' : 'content'];
  const known = kind.get(placeOf(record));
  if (known && performance.now() - known.at < FORGET_MS) return known;
  const fresh = {score: 0, at: performance.now(), periodMs: Infinity, pauseMs: 0};
  kind.set(placeOf(record), fresh);
  return fresh;
}

export const isRestless = (record: MutationRecord) => historyOf(record).score >= RESTLESS_SCORE;

/** Drawing the same thing again is not a change, and must not hide one later. */
function changesNothing({type, target, attributeName, oldValue, addedNodes, removedNodes}: MutationRecord): boolean {
  if (type === 'attributes') return (target as Element).getAttribute(attributeName ?? '') === oldValue;
  return type === 'characterData' ? target.textContent === oldValue : textIn(addedNodes) === textIn(removedNodes);
}

function shapeOf({type, target, addedNodes}: MutationRecord): string | undefined {
  if (type === 'attributes') return undefined;
  return withoutDigits((type === 'characterData' ? (target.textContent ?? '') : textIn(addedNodes)).slice(0, 2000));
}

function keepTime(history: History) {
  const pauseMs = performance.now() - history.at;
  // One turn of a loop may make several mutations.
  if (history.score && pauseMs > 2) {
    history.periodMs = Math.max(pauseMs, history.pauseMs);
    history.pauseMs = pauseMs;
  }
  history.at = performance.now();
  if (history.periodMs > STEADY_MS || loops.has(history)) return;
  if (loops.size >= FOLLOWED_LOOPS) loops.delete(loops.values().next().value as History);
  loops.add(history);
}

/**
 * Learns from a mutation that is not the action's. Returns whether it is more of what that place always does. A place
 * is not taken for restless on the strength of what it does during a watch: that may be the action's doing.
 */
export function learn(record: MutationRecord, origin: Origin, isWatched: boolean): boolean {
  const history = historyOf(record);
  const wasRestless = history.score >= RESTLESS_SCORE;
  if (changesNothing(record)) return wasRestless;
  if (isWatched && !history.score) return false;
  const shape = shapeOf(record);
  const breaksPattern = wasRestless && history.shape !== undefined && history.shape !== shape;
  history.shape = !history.score || history.shape === shape ? shape : undefined;
  keepTime(history);
  history.score += origin === 'earlier' || origin === 'unknown' ? 1 : 2;
  return history.score >= RESTLESS_SCORE && !breaksPattern;
}

/** Whether the mutation is nothing, or is one more turn of a loop that has been changing that place all along. */
export const isSteady = (record: MutationRecord) => historyOf(record).periodMs <= STEADY_MS || changesNothing(record);

/** Whether a place that was changing steadily up to that time has missed a turn since. */
export function hasLoopStopped(since: number): boolean {
  const isOverdue = ({at, periodMs}: History) =>
    periodMs <= STEADY_MS && at < since && since - at < 2 * periodMs + 20 && performance.now() - since > periodMs + 20;
  return loops.values().some(isOverdue);
}
