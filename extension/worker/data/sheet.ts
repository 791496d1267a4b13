// The rows of one page, and what could not be reached there.
import {namedRows, type NamedRow} from '../../../shared/data/records';
import {isLoading, type Drawn} from '../../../shared/data/rows';
import {Failure} from '../../../shared/request/failure';
import {clip, count, quote} from '../../../shared/text';
import type {Shape} from '../../page/data/collections';
import type {Extent} from '../../page/data/undrawn';
import type {Call} from '../request/call';
import {scopeOf} from '../view/locate';
import {visibleFrames} from '../view/visible-frames';
import {collectByScrolling} from './scrolling';

export interface Sheet {
  rows: NamedRow[];
  shape: Shape;
  /** What could not be reached. */
  excluded: string[];
  footers: string[];
}

function unreached({rows, titles = {}}: Drawn, extent: Extent, {scroll, next}: Call<'extract'>['args']): string[] {
  const [first = 0, last = 0] = [rows[0]?.index, rows.at(-1)?.index];
  const skipped = last ? last - first + 1 - rows.length : 0;
  // With a pager, the count is that of all pages.
  const beyond = next ? 0 : (extent.lastIndex ?? 0) - (last || rows.length + 1);
  const drawnColumns = new Set([titles, ...rows.slice(0, 100).map(({cells}) => cells)].flatMap(Object.keys)).size;
  const columns = (extent.columnCount ?? 0) - drawnColumns;

  const gaps: string[] = [];
  if (!scroll && (extent.hasRoomBelow || beyond > 0)) gaps.push('the rows that are not drawn: use scroll');
  if (!scroll && columns > 0) gaps.push(`${count(columns, 'column')} not drawn: use scroll`);
  if (scroll && skipped > 0) gaps.push(`${count(skipped, 'row')} that scrolling did not show`);
  if (scroll && beyond > 0) gaps.push(`${count(beyond, 'more row')} that the list counts: if it has pages, use next`);
  if (scroll && columns > 0) gaps.push(`${count(columns, 'column')} that scrolling did not show`);
  const loading = rows.filter(isLoading).length;
  if (loading) gaps.push(`what ${count(loading, 'row')} may still have been loading`);
  if (extent.hasRoomBeside) gaps.push('any columns that are not drawn: scroll right and extract again');
  return gaps;
}

/** The collection as it is drawn now. `like` is an earlier page's. */
export async function findCollection(call: Call<'extract'>, like?: Shape) {
  const scope = await scopeOf(call, call.args).catch(async (error: unknown) => {
    // A ref names the collection on the first page only.
    if (like && Failure.from(error).code === 'STALE_REF') return {frame: await call.document()};
    throw error;
  });
  const {scopes, excluded} = await visibleFrames(call, scope);
  const inFrames = await Promise.all(
    scopes.map(async ({frame, within}) => {
      const found = await call.page(frame).findCollection(within, like);
      return found ? [{...found, frame, excluded}] : [];
    }),
  );
  // A page that only frames an app has a menu of its own at most.
  const sizeOf = ({drawn}: {drawn: Drawn}) => drawn.rows.length * (drawn.titles ? 2 : 1);
  return inFrames.flat().sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

export type Found = NonNullable<Awaited<ReturnType<typeof findCollection>>>;

/** Takes more than `limit` rows if there are more, so that the caller can tell. */
export async function readSheet(call: Call<'extract'>, found: Found, limit: number): Promise<Sheet> {
  const stops: string[] = [];
  const drawn = call.args.scroll ? await collectByScrolling(call, found, limit, stops) : found.drawn;
  const isCutShort = stops.length > 0 || (call.args.scroll && drawn.rows.length > limit);
  const gaps = isCutShort ? stops : unreached(drawn, found.extent, call.args);
  const footers = (drawn.footers ?? []).map((text) => `the footer ${quote(clip(text, 200))}`);
  return {rows: namedRows(drawn), shape: found.shape, excluded: [...found.excluded, ...gaps], footers};
}
