// A snapshot: the lines of every visible frame, in one outline, within a budget.
import {rememberView} from '../../../shared/view/memory';
import type {Folded} from '../../../shared/view/runs';
import {formatViewLine, partsOf, sizeOf, THE_REST, type ViewLine} from '../../../shared/view/outline';
import type {Snapshot} from '../../../shared/action/report';
import {clip} from '../../../shared/text';
import type {Shown} from '../../page/describe';
import type {Call} from '../request/call';
import type {Frame} from '../tab/frames';
import {cursorFor, subjectOf} from './cursors';
import {inOrder, Reader, type FrameLine} from './reader';
import {showRef} from './refs';
import {memoryOf, rememberSnapshot, type Viewer} from './shown';
import {visibleFrames, type Scope} from './visible-frames';

const SIGNPOST_SHARE = 0.1;
const CANVAS = 'what a canvas draws, which only screenshot can show';

/** The lines of one reply. */
export interface Part {
  lines: Folded<FrameLine>[];
  hasMore: boolean;
  excluded?: string[];
  signpostChars?: number;
}

export const printLine = ({tab}: Viewer, frame: Frame, line: ViewLine<Shown>) =>
  formatViewLine(line, (shown) => showRef(tab, frame, shown));

/** Lines for as long as `fits` takes them, and at least one. */
export async function readWhile(call: Call, reader: Reader, batchChars: number, fits: (line: FrameLine) => boolean) {
  const lines: FrameLine[] = [];
  for (;;) {
    const line = await reader.next(call, batchChars);
    if (!line) return {lines, hasMore: false};
    if (!fits(line) && lines.length) {
      reader.putBack([line]);
      return {lines, hasMore: true};
    }
    lines.push(line);
  }
}

export async function readPart(call: Call, reader: Reader, maxChars: number): Promise<Part> {
  let used = 0;
  const {lines, hasMore} = await readWhile(call, reader, maxChars, (line) => {
    used += sizeOf(line);
    return used <= maxChars;
  });
  return {lines: lines.map((line) => ({line, covers: [line]})), hasMore};
}

/** Gives lines back until the rest fit. Returns how much of the budget is left. */
function trim(part: Part, reader: Reader, maxChars: number): number {
  let used = part.lines.reduce((sum, {line}) => sum + sizeOf(line), 0);
  part.hasMore ||= used > maxChars && part.lines.length > 1;
  const most = part.hasMore && reader.top.signposts?.length ? maxChars * (1 - SIGNPOST_SHARE) : maxChars;
  while (used > most && part.lines.length > 1) {
    const {line, covers} = part.lines.pop() as Folded<FrameLine>;
    used -= sizeOf(line);
    reader.putBack(covers);
  }
  return maxChars - used;
}

function printSignposts(call: Call, {top}: Reader, taken: FrameLine[], chars: number, isCutMarked: boolean): string[] {
  const isShown = ({role, name, shown}: ViewLine<Shown>) =>
    taken.some(
      (line) =>
        line.shown?.handle === shown?.handle ||
        (line.role === role && !!name && partsOf(line).some((part) => part.name.startsWith(name))),
    );
  const lines = ['(not shown yet)'];
  let used = 16;
  for (const post of top.signposts ?? []) {
    // How long a table is can only be told here, unless its cut is marked.
    if (isShown(post) && (isCutMarked || !post.states?.length)) continue;
    const line = {...post, depth: 1};
    used += sizeOf(line);
    if (used > chars) break;
    lines.push(printLine(call, top.frame, line));
  }
  return lines.length > 1 ? lines : [];
}

interface Reading {
  reader: Reader;
  excluded: string[];
  /** It starts at the top of the whole tab. */
  isWholeTab?: boolean;
}

async function reply(call: Call, reading: Reading, maxChars: number, take: () => Promise<Part>): Promise<Snapshot> {
  const {reader, excluded, isWholeTab} = reading;
  const [{url, title}, part] = await Promise.all([call.page(call.tab.main).identify(), take()]);
  const left = trim(part, reader, maxChars);
  const taken = inOrder(part.lines.flatMap(({covers}) => covers));
  const printed = part.lines.map(({line, covers}) =>
    clip(printLine(call, covers[0]?.in ?? call.tab.main, line), maxChars),
  );
  const ahead = part.hasMore
    ? printSignposts(
        call,
        reader,
        taken,
        Math.min(left, part.signpostChars ?? 2 * SIGNPOST_SHARE * maxChars),
        part.lines.some(({line}) => line.note?.startsWith('…')),
      )
    : [];
  reader.top.signposts = undefined;
  const isComplete = !!isWholeTab && !part.hasMore;
  if (!call.run) rememberSnapshot(taken, isComplete);
  if (isWholeTab) rememberView(memoryOf(call), taken, call.tab.main.url);

  const page = {url: clip(url, 2000), title: clip(title, 200), text: [...printed, ...ahead].join('\n')};
  const hasCanvas = taken.some(({role}) => role === 'canvas');
  const leftOut = [...(part.excluded ?? []), ...(hasCanvas ? [CANVAS] : []), ...excluded];
  if (!part.hasMore) return {...page, subject: subjectOf(leftOut)};
  const subject = subjectOf([THE_REST, ...leftOut]);
  return {...page, subject, cursor: cursorAfter(call, reader, excluded)};
}

/** A cursor with which `snapshot` gives the reader's next lines. */
export function cursorAfter(viewer: Viewer, reader: Reader, excluded: string[] = []): string {
  return cursorFor(viewer, 'snapshot', (call, chars) =>
    reply(call, {reader, excluded}, chars, () => readPart(call, reader, chars)),
  );
}

export interface Brief {
  /** A page that needs more than this is shown from the screen on. */
  chars: number;
  take: (reader: Reader) => Promise<Part>;
}

export async function takeSnapshot(
  call: Call,
  scope: Scope,
  maxChars: number,
  alsoExcluded: string[] = [],
  brief?: Brief,
): Promise<Snapshot> {
  const {frame, within} = scope;
  if (!call.originOf(frame).startsWith('http')) return {url: frame.url, title: '', text: '', subject: subjectOf([])};
  const {scopes, excluded} = await visibleFrames(call, scope);
  const loading = call.tab.main.parsed || alsoExcluded.length ? alsoExcluded : ['what is still loading'];
  const reader = new Reader(scope, {
    chars: brief?.chars ?? maxChars,
    isBrief: !!brief,
    readable: scopes,
    withSignposts: true,
  });
  const reading = {reader, excluded: [...excluded, ...loading], isWholeTab: !within && !frame.parentId};
  return reply(call, reading, maxChars, () => brief?.take(reader) ?? readPart(call, reader, maxChars));
}
