// What a list has that it does not draw, as far as it shows.
import {paneFor} from '../act/scroll';
import type {ViewNode} from '../view/tree';
import {columnsOf, gridOf, isTable, numberIn, type Entry} from './tables';

export interface Extent {
  /** The number of its last row, where it says. */
  lastIndex?: number;
  columnCount?: number;
  /** It leaves room for far more rows than it draws, as a virtual list does. */
  hasRoomBelow: boolean;
  /** It leaves room for more columns, and does not number them. */
  hasRoomBeside: boolean;
}

const MOST_DRAWN = 500;

function spanOf(nodes: ViewNode[], from: 'top' | 'left', to: 'bottom' | 'right'): number {
  const boxes = nodes.map(({element}) => element.getBoundingClientRect());
  return Math.max(...boxes.map((box) => box[to])) - Math.min(...boxes.map((box) => box[from]));
}

function hasRoomBelow({element}: ViewNode, entries: Entry[]): boolean {
  const pane = paneFor(element, 'down');
  if (!pane || !entries.length || entries.length > MOST_DRAWN) return false;
  const drawn = spanOf(
    entries.map(({node}) => node),
    'top',
    'bottom',
  );
  const room = pane === document.scrollingElement ? element.scrollHeight : pane.scrollHeight;
  return room > 2 * drawn + pane.clientHeight;
}

function hasRoomBeside(table: ViewNode): boolean {
  if (!isTable(table) || table.element.localName === 'table' || table.element.querySelector('[aria-colindex]'))
    return false;
  const pane = paneFor(table.element, 'right');
  const grid = gridOf(table);
  if (!pane || pane === document.scrollingElement || !columnsOf(grid).length) return false;
  const cells = grid.slice(0, 3).flatMap((row) => [...row.cells.values()]);
  return spanOf(cells, 'left', 'right') < 0.8 * pane.scrollWidth;
}

export function extentOf(list: ViewNode, entries: Entry[]): Extent {
  const {ariaRowCount, ariaColCount} = list.element;
  return {
    lastIndex: numberIn(ariaRowCount ?? entries[0]?.node.element.ariaSetSize ?? null),
    columnCount: numberIn(ariaColCount),
    hasRoomBelow: hasRoomBelow(list, entries),
    hasRoomBeside: hasRoomBeside(list),
  };
}
