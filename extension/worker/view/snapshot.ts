// A snapshot: the lines of every visible frame, in one outline, within a budget.
import {formatLine, indent, sizeOf} from '../../../shared/view/outline';
import type {Snapshot} from '../../../shared/action/report';
import {clip} from '../../../shared/text';
import type {OutlineLine, Signpost} from '../../page/read/outline';
import type {Call} from '../request/call';
import {canRead} from '../consent/reading';
import {cursorFor, subjectOf} from './cursors';
import {showRef} from './refs';
import type {Frame} from '../tab/frames';
import {visibleFrames, type Scope} from './visible-frames';

const SIGNPOST_SHARE = 0.1;

interface Level extends Scope {
  depth: number;
  reading?: number;
  /** Fetched and not yet taken, last first. */
  lines: OutlineLine[];
  done?: boolean;
  signposts?: Signpost[];
}

type Placed = OutlineLine & {in: Frame};

/** Hands out a tab's lines one at a time, going down into each frame as it comes. */
export class Reader {
  readonly top: Level;
  private readonly levels: Level[];
  private readonly returned: Placed[] = [];

  constructor(
    scope: Scope,
    private readonly readable: Scope[],
  ) {
    this.top = {...scope, depth: 0, lines: []};
    this.levels = [this.top];
  }

  async next(call: Call, chars: number): Promise<Placed | undefined> {
    if (this.returned.length) return this.returned.pop();
    for (let level; (level = this.levels.at(-1));) {
      const line = level.lines.pop();
      if (line) {
        const inner = this.readable.find(
          ({frame}) => frame.id === line.frame && canRead(call.agent, call.originOf(frame)),
        );
        const depth = level.depth + line.depth;
        if (inner) this.levels.push({...inner, depth: depth + 1, lines: []});
        return {...line, depth, in: level.frame};
      }
      if (level.done || !level.frame.alive) this.levels.pop();
      else {
        const page = call.page(level.frame);
        const {reading, within} = level;
        const part = await (reading
          ? page.continueReading(reading, chars)
          : page.startReading(within, chars, level === this.top));
        Object.assign(level, part, {lines: part.lines.reverse()});
      }
    }
    return undefined;
  }

  putBack(line: Placed) {
    this.returned.push(line);
  }
}

function render(line: OutlineLine, ref?: string): string {
  return line.remark ? `(${line.remark})` : indent(line.depth) + formatLine(line, ref);
}

export const printLine = (call: Call, line: Placed) =>
  render(line, line.shown && showRef(call.tab, line.in, line.shown));

function printSignposts(call: Call, {frame, signposts = []}: Level, taken: Placed[], chars: number): string[] {
  const isShown = ({role, name}: {role: string; name: string}) =>
    taken.some((line) => line.role === role && !!name && line.name.startsWith(name));
  const lines = ['(not shown yet)'];
  let used = 16;
  for (const post of signposts) {
    if (isShown(post)) continue;
    if ((used += sizeOf(post, 1, true)) > chars) break;
    lines.push(printLine(call, {...post, depth: 1, in: frame}));
  }
  return lines.length > 1 ? lines : [];
}

async function takeLines(call: Call, reader: Reader, maxChars: number, isFirst: boolean) {
  const taken: Placed[] = [];
  const size = (line: Placed) => (line.remark ? render(line).length + 1 : sizeOf(line, line.depth, !!line.shown));
  let used = 0;
  let line: Placed | undefined;
  while ((line = await reader.next(call, maxChars)) && (used + size(line) <= maxChars || !taken.length)) {
    taken.push(line);
    used += size(line);
  }
  if (line) reader.putBack(line);
  while (line && isFirst && taken.length > 1 && used > maxChars * (1 - SIGNPOST_SHARE)) {
    const last = taken.pop() as Placed;
    used -= size(last);
    reader.putBack(last);
  }

  const lines = taken.map((each) => clip(printLine(call, each), maxChars));
  const ahead = line && isFirst ? printSignposts(call, reader.top, taken, maxChars - used) : [];
  return {text: [...lines, ...ahead].join('\n'), hasMore: !!line};
}

async function take(
  call: Call,
  reader: Reader,
  maxChars: number,
  excluded: string[],
  isFirst = false,
): Promise<Snapshot> {
  const [{url, title}, {text, hasMore}] = await Promise.all([
    call.page(call.tab.main).identify(),
    takeLines(call, reader, maxChars, isFirst),
  ]);
  const page = {url: clip(url, 2000), title: clip(title, 200), text};
  if (!hasMore) return {...page, subject: subjectOf(excluded)};
  const cursor = cursorFor(call, 'snapshot', (next, chars) => take(next, reader, chars, excluded));
  return {...page, subject: subjectOf(['the rest of the page: continue with cursor', ...excluded]), cursor};
}

export async function takeSnapshot(
  call: Call,
  scope: Scope,
  maxChars: number,
  alsoExcluded: string[] = [],
): Promise<Snapshot> {
  const {frame} = scope;
  if (!call.originOf(frame).startsWith('http')) return {url: frame.url, title: '', text: '', subject: subjectOf([])};
  const {scopes, excluded} = await visibleFrames(call, scope);
  const loading = call.tab.main.parsed || alsoExcluded.length ? alsoExcluded : ['what is still loading'];
  return take(call, new Reader(scope, scopes), maxChars, [...excluded, ...loading], true);
}
