// What an action changed, as the lines of its report.
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import {formatChange} from '../../../shared/view/diff';
import {count} from '../../../shared/text';
import type {ChangeList} from '../../page/watch/changes';
import type {Call} from '../request/call';
import type {Frame} from '../tab/frames';
import {showRef} from './refs';
import {printLine, Reader} from './snapshot';
import type {Scope} from './visible-frames';

/** Who is told. A call will do. */
export type Viewer = Pick<Call, 'agent' | 'tab'>;

const FRAME_LINES = 15;

/** The call's own `max_chars`, if it has one. */
export const givenBudget = ({args}: Call) => (args as {max_chars?: number}).max_chars;

export function printChanges({tab}: Viewer, frame: Frame, {listed, total}: ChangeList): string[] {
  const lines = listed.map((change) => formatChange(change, change.source && showRef(tab, frame, change.source)));
  return total > listed.length ? [...lines, `… and ${count(total - listed.length, 'more change')}`] : lines;
}

/** A frame that came with the action has lines that no diff has seen. */
export async function printNewFrame(call: Call, scope: Scope): Promise<string[]> {
  const reader = new Reader(scope, []);
  const lines: string[] = [];
  while (lines.length < FRAME_LINES) {
    const line = await reader.next(call, 1000);
    if (!line) break;
    lines.push(`+ ${printLine(call, {...line, depth: 0})}`);
  }
  return lines;
}

/** Each frame keeps to the budget by itself. This holds the lines of all frames to it. */
export function withinBudget(call: Call, lines: string[]): string[] {
  let left = givenBudget(call) ?? DEFAULT_MAX_CHARS;
  const firstCut = lines.findIndex((line) => (left -= line.length + 1) < 0);
  return firstCut < 0 ? lines : [...lines.slice(0, firstCut), `… ${count(lines.length - firstCut, 'more line')}`];
}
