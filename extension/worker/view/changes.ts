// What an action changed, as the lines of its report.
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import {isRemark} from '../../../shared/view/outline';
import {count} from '../../../shared/text';
import type {ChangeList} from '../../page/watch/changes';
import type {Call} from '../request/call';
import type {Frame} from '../tab/frames';
import {cursorFor, pageThrough} from './cursors';
import {Reader} from './reader';
import {notYetShown, rememberChanges, type Viewer} from './shown';
import {cursorAfter, printLine, readPart} from './snapshot';
import type {Scope} from './visible-frames';

export type {Viewer};

/** What an action says of a new page or frame, unless it is given `max_chars`. */
export const BRIEF_CHARS = 2000;
const MARK_CHARS = 60;

/** The call's own `max_chars`, if it has one. */
export const givenBudget = ({args}: Call) => (args as {max_chars?: number}).max_chars;

const wayOn = (cursor: string) => `snapshot --cursor ${cursor}`;

export function printChanges(viewer: Viewer, frame: Frame, {listed, rest, isLate}: ChangeList): string[] {
  const lines = isLate ? notYetShown(frame, listed) : listed;
  if (!lines.length) return [];
  rememberChanges(viewer, lines);
  const lastCut = rest ? lines.findLastIndex(({mark}) => !mark) : -1;
  return lines.map((line, at) => {
    if (at !== lastCut) return printLine(viewer, frame, line);
    const cursor = cursorAfter(viewer, new Reader({frame, reading: rest}, {chars: DEFAULT_MAX_CHARS}));
    return printLine(viewer, frame, {...line, note: `${line.note ?? ''}: ${wayOn(cursor)}`});
  });
}

/** A frame that came with the action has lines that no diff has seen. */
export async function printNewFrame(call: Call, scope: Scope): Promise<string[]> {
  const chars = givenBudget(call) ?? BRIEF_CHARS;
  const reader = new Reader(scope, {chars, isBrief: true});
  const {lines, hasMore} = await readPart(call, reader, chars - MARK_CHARS);
  const printed = lines.map(({line}) => {
    return printLine(call, scope.frame, {...line, depth: 0, mark: isRemark(line) ? undefined : '+'});
  });
  return hasMore ? [...printed, `(… more in the frame: ${wayOn(cursorAfter(call, reader))})`] : printed;
}

/** Each frame keeps to the budget by itself. This holds the lines of all frames to it. */
export function withinBudget(call: Call, lines: string[]): string[] {
  const maxChars = givenBudget(call) ?? DEFAULT_MAX_CHARS;
  if (lines.join('\n').length <= maxChars) return lines;
  let used = MARK_CHARS;
  const firstCut = lines.findIndex((line) => {
    used += line.length + 1;
    return used > maxChars;
  });
  const items = lines.slice(firstCut);
  const cursor = cursorFor(call, 'snapshot', async (next, chars) => {
    const page = await next.page(next.tab.main).identify();
    return pageThrough(next, {items, noun: 'changes', shape: (part) => ({...page, text: part.join('\n')})}, chars);
  });
  return [...lines.slice(0, firstCut), `(… ${count(items.length, 'more line')}: ${wayOn(cursor)})`];
}
