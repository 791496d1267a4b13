// One look at a list that is being scrolled: the rows that it draws, and how far on the next look may be.
import {isLoading, textOfRow, type Drawn, type Row} from '../../../shared/data/rows';
import type {Entry, Listing} from './tables';

export interface Reach {
  /** The number of the last row that was read. */
  index: number;
  /** How far the pane may scroll without passing over a row. */
  pixels: number;
}

export interface Look {
  drawn: Drawn;
  reach: Reach;
  /** Rows on the screen look like placeholders, or are not there. */
  isUnfinished: boolean;
  hasSkipped: boolean;
}

interface Position {
  /** The part of the pane that shows, in the viewport's terms. */
  view: DOMRect;
  scrollTop: number;
  /** The last row's number on the screen before, which is 0 in a list with no numbers. Missing on the first screen. */
  passed?: number;
}

type Placed = Entry & {box: DOMRect};

function looksUnfinished(row: Row, before?: Row): boolean {
  const isBlank = Object.values(row.cells).every(({text}) => /^[….\s]*$/.test(text));
  return isBlank || isLoading(row) || (!!before && textOfRow(before) === textOfRow(row));
}

/** The longest stretch with no number missing. Pinned rows, and a row that keeps the focus, lie outside it. */
function unbroken(entries: Placed[]): Placed[] {
  let [longest, current]: [Placed[], Placed[]] = [[], []];
  for (const entry of entries) {
    if (entry.index !== (current.at(-1)?.index ?? 0) + 1) current = [];
    current.push(entry);
    if (current.length > longest.length) longest = current;
  }
  return longest;
}

/** Reads from the screen before onwards, short of any rows that wait below the screen to be filled. */
export function lookAt({entries, ...headers}: Listing, {view, scrollTop, passed}: Position): Look {
  const isNumbered = entries[0]?.index !== undefined;
  const placed = entries.map((entry) => ({...entry, box: entry.node.element.getBoundingClientRect()}));
  // A virtual list reuses its elements in any order.
  placed.sort((a, b) => (a.index ?? a.box.top) - (b.index ?? b.box.top));
  const stretch = isNumbered ? unbroken(placed) : placed;
  const isInStretch = new Set(stretch);
  const isBehind = ({index, box}: Placed) =>
    passed !== undefined && (index ? index < passed : box.bottom < view.top - view.height);

  const [first] = stretch;
  const hasSkipped = !!passed && (first?.index ?? 0) > passed + 1;
  const rows: Row[] = [];
  let isUnfinished = !first || hasSkipped;
  let last: Placed | undefined;
  for (const entry of placed.filter((each) => !isBehind(each))) {
    const {index, box, read} = entry;
    const row = {index, top: box.top - view.top + scrollTop, height: box.height, cells: read()};
    if (isInStretch.has(entry) && looksUnfinished(row, rows.at(-1))) {
      if (box.top > view.bottom) break;
      isUnfinished = true;
    }
    rows.push(row);
    if (isInStretch.has(entry)) last = entry;
  }

  // A numbered list is checked for skipped rows, so the step may count on what it draws above the screen.
  const drawnAbove = Math.max(0, Math.min(view.top - (first?.box.top ?? view.top), view.height));
  const overlap = isNumbered ? (last?.box.height ?? 0) - drawnAbove : view.height / 2;
  const reach = {index: last?.index ?? passed ?? 0, pixels: (last?.box.bottom ?? view.top) - view.top - overlap};
  return {drawn: {...headers, rows}, reach, isUnfinished, hasSkipped};
}
