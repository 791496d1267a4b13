// Learns which parts of the page change by themselves.
import {withoutDigits} from '../../../shared/view/diff';
import type {Origin} from '../hooks/channel';

interface History {
  score: number;
  at: number;
  /** The text without its digits, while that has stayed the same: the mark of a clock or a counter. */
  shape?: string;
}

/** Two changes from the page's own timers, or three from anywhere else. */
const RESTLESS_SCORE = 3;
const FORGET_MS = 15_000;
const histories = {content: new WeakMap<Node, History>(), attributes: new WeakMap<Node, History>()};

/** Nearly always there is one node, and iterating would cost more than the rest of a mutation's handling. */
const textIn = (nodes: NodeList) =>
  nodes.length === 1 ? (nodes[0]?.textContent ?? '') : Array.from(nodes, (node) => node.textContent).join('');

export const placeOf = ({type, target}: MutationRecord) => (type === 'characterData' && target.parentNode) || target;

function historyOf(record: MutationRecord): History {
  const kind = histories[record.type === 'attributes' ? 'attributes' : 'content'];
  const known = kind.get(placeOf(record));
  if (known && performance.now() - known.at < FORGET_MS) return known;
  const fresh = {score: 0, at: performance.now()};
  kind.set(placeOf(record), fresh);
  return fresh;
}

export const isRestless = (record: MutationRecord) => historyOf(record).score >= RESTLESS_SCORE;

/** Learns from a mutation that is not the action's. Returns whether it is more of what that place always does. */
export function learn(record: MutationRecord, origin: Origin): boolean {
  const history = historyOf(record);
  let shape: string | undefined;
  if (record.type !== 'attributes') {
    const isText = record.type === 'characterData';
    const text = isText ? (record.target.textContent ?? '') : textIn(record.addedNodes);
    // Drawing the same thing again is not a change, and must not hide one later.
    if (text === (isText ? record.oldValue : textIn(record.removedNodes))) return history.score >= RESTLESS_SCORE;
    shape = withoutDigits(text.slice(0, 2000));
  }
  const breaksPattern = history.score >= RESTLESS_SCORE && history.shape !== undefined && history.shape !== shape;
  history.shape = !history.score || history.shape === shape ? shape : undefined;
  history.score += origin === 'earlier' || origin === 'unknown' ? 1 : 2;
  history.at = performance.now();
  return history.score >= RESTLESS_SCORE && !breaksPattern;
}
