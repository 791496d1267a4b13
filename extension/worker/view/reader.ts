// Hands out a tab's lines one at a time, going down into each frame as it comes.
import type {ReadingOptions, Signpost} from '../../page/read/outline';
import type {OutlineLine} from '../../page/read/outliner';
import {canRead} from '../consent/reading';
import type {Call} from '../request/call';
import type {Frame} from '../tab/frames';
import type {Scope} from './visible-frames';

interface Level extends Scope {
  depth: number;
  reading?: number;
  /** Fetched and not yet taken, last first. */
  lines: OutlineLine[];
  done?: boolean;
  signposts?: Signpost[];
}

/** `at` is its place in the reading. */
export type FrameLine = OutlineLine & {in: Frame; at: number};

export const inOrder = (lines: FrameLine[]) => lines.toSorted((a, b) => a.at - b.at);

interface Options extends ReadingOptions {
  /** The frames that it may go down into. */
  readable?: Scope[];
  withSignposts?: boolean;
}

export class Reader {
  readonly top: Level;
  private readonly levels: Level[];
  private returned: FrameLine[] = [];
  private count = 0;

  /** With `reading`, it takes up lines that the page has kept. */
  constructor(
    start: Scope & {reading?: number},
    private readonly options: Options,
  ) {
    this.top = {...start, depth: 0, lines: []};
    this.levels = [this.top];
  }

  /** `batchChars` is how much to fetch, if it has to ask the page. */
  async next(call: Call, batchChars: number): Promise<FrameLine | undefined> {
    if (this.returned.length) return this.returned.pop();
    for (let level = this.levels.at(-1); level; level = this.levels.at(-1)) {
      const line = level.lines.pop();
      if (line) {
        const inner = this.options.readable?.find(
          ({frame}) => frame.id === line.frame && canRead(call.agent, call.originOf(frame)),
        );
        const depth = level.depth + (line.depth ?? 0);
        if (inner) this.levels.push({...inner, depth: depth + 1, lines: []});
        return {...line, depth, in: level.frame, at: this.count++};
      }
      if (level.done || !level.frame.alive) this.levels.pop();
      else await this.fetch(call, level, batchChars);
    }
    return undefined;
  }

  /** The lines come out again first. */
  putBack(lines: FrameLine[]) {
    this.returned = inOrder([...this.returned, ...lines]).reverse();
  }

  private async fetch(call: Call, level: Level, batchChars: number) {
    const page = call.page(level.frame);
    const {chars, isBrief, withSignposts = false} = this.options;
    const part = await (level.reading
      ? page.continueReading(level.reading, batchChars)
      : page.startReading(level.within, {chars, isBrief}, batchChars, withSignposts && level === this.top));
    Object.assign(level, part, {lines: part.lines.reverse()});
  }
}
