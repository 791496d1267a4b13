// Moves through a list that draws only a part of itself, down and across, and reads each screen of it.
import {addHeaders, textOfRow, type Drawn, type Row} from '../../../shared/data/rows';
import {paneFor} from '../act/scroll';
import {nextFrame, nextTask} from '../dom';
import type {ViewNode} from '../view/tree';
import {listingOf, type Shape} from './collections';
import {columnsOf, gridOf, isTable, type Entry} from './tables';

export interface Screen extends Drawn {
  scrollTop: number;
  /** Some rows on it look like placeholders, or are not there. */
  isUnfinished: boolean;
  isNearEnd: boolean;
}

/** A place to scroll sideways to, and the columns that are drawn there. */
interface Stop {
  left: number;
  columns: number[];
}

/** How long a list gets to draw what it has at hand. */
const MOST_FRAMES = 12;
const PLACEHOLDER = /^(loading\b.{0,20}|…|\.\.\.)$/i;

const frame = () => nextFrame().then(nextTask);
const textsOf = ({cells}: Row) => Object.values(cells).map(({text}) => text);

function looksUnfinished(row: Row, before?: Row): boolean {
  const texts = textsOf(row);
  if (!texts.some(Boolean) || texts.some((text) => PLACEHOLDER.test(text))) return true;
  return !!before && textOfRow(before) === textOfRow(row);
}

/** The longest stretch with no number missing. Pinned rows, and a row that keeps the focus, lie outside it. */
function unbroken(entries: Entry[]): Entry[] {
  let [longest, current]: [Entry[], Entry[]] = [[], []];
  for (const entry of entries) {
    if (entry.index !== (current.at(-1)?.index ?? 0) + 1) current = [];
    current.push(entry);
    if (current.length > longest.length) longest = current;
  }
  return longest;
}

/** The fewest stops that show every column. */
function fewestStops(places: Stop[]): Stop[] {
  const missing = new Set(places.flatMap(({columns}) => columns));
  const gain = ({columns}: Stop) => columns.filter((column) => missing.has(column)).length;
  const stops: Stop[] = [];
  const showing = (column: number) => places.filter(({columns}) => columns.includes(column));
  // The columns that the fewest places show choose first, and pinned ones last.
  for (const column of [...missing].sort((a, b) => showing(a).length - showing(b).length)) {
    if (!missing.has(column)) continue;
    const best = showing(column).reduce((a, b) => (gain(b) > gain(a) ? b : a));
    stops.push(best);
    for (const shown of best.columns) missing.delete(shown);
  }
  return stops;
}

export class Scroller {
  private pane: Element;
  private stops: Stop[] = [];
  private sidePane?: Element;
  /** Of the last screen: the number of its last row, and how far the next step may go. */
  private reached = {index: 0, pixels: 0};
  /** Rows up to this number have been read. */
  private passed = 0;

  /** `find` gives the list's node in an up-to-date mirror. */
  constructor(
    private readonly find: (sweep: boolean) => ViewNode,
    private readonly shape: Shape,
  ) {
    this.pane = this.paneOfList();
  }

  async toTop() {
    this.pane.scrollTo({top: -this.pane.scrollHeight, behavior: 'instant'});
    await frame();
  }

  /** Learns which columns a grid draws where, if it numbers them. */
  async surveyColumns() {
    const table = this.find(false);
    const isNumbered = isTable(table) && !!table.element.querySelector('[aria-colindex]');
    const pane = isNumbered ? paneFor(table.element, 'right') : undefined;
    if (!pane) return;
    const sign = getComputedStyle(pane).direction === 'rtl' ? -1 : 1;
    const places: Stop[] = [];
    for (let left = 0; left < pane.scrollWidth; left += Math.max(20, pane.clientWidth / 3)) {
      pane.scrollTo({left: sign * left, behavior: 'instant'});
      if (pane.scrollLeft === places.at(-1)?.left) break;
      await this.untilStill();
      places.push({left: pane.scrollLeft, columns: columnsOf(gridOf(this.find(false)))});
    }
    this.sidePane = pane;
    this.stops = fewestStops(places);
  }

  /** Goes to the rows after the last screen. Some feeds load only on the wheel, and some lists scroll only by it. */
  async down(withWheel: boolean) {
    this.passed = this.reached.index;
    this.pane = this.paneOfList();
    const {pane} = this;
    const {scrollTop} = pane;
    const pixels = Math.max(this.reached.pixels, 0.85 * this.view().height);
    if (withWheel) {
      const {left, top, width, height} = this.view();
      const at = {clientX: left + width / 2, clientY: top + height / 2, deltaY: pixels};
      const wheel = new WheelEvent('wheel', {...at, bubbles: true, cancelable: true, composed: true});
      const node = this.find(false);
      const target = listingOf(node, this.shape).entries.at(-1)?.node ?? node;
      if (!target.element.dispatchEvent(wheel)) await this.untilStill();
    }
    if (pane.scrollTop === scrollTop) pane.scrollBy({top: pixels, behavior: 'instant'});
    await frame();
  }

  /** Reads the rows at this height, at every sideways stop. */
  async read(sweep: boolean): Promise<Screen> {
    const {pane, sidePane} = this;
    // Going back and forth saves a move for each screen.
    if (sidePane?.scrollLeft !== this.stops[0]?.left) this.stops.reverse();
    const screen = await this.readAt(this.stops[0], sweep);
    for (const stop of this.stops.slice(1)) {
      const more = await this.readAt(stop, false);
      addHeaders(screen, more);
      screen.isUnfinished ||= more.isUnfinished;
      const placeOf = ({index, top}: Row) => index ?? Math.round(top);
      const cellsAt = new Map(more.rows.map((row) => [placeOf(row), row.cells]));
      for (const row of screen.rows) Object.assign(row.cells, cellsAt.get(placeOf(row)));
    }
    const isNearEnd = pane.scrollHeight - pane.scrollTop < 2 * pane.clientHeight + this.reached.pixels;
    return {...screen, scrollTop: pane.scrollTop, isNearEnd};
  }

  private paneOfList(): Element {
    return paneFor(this.find(false).element, 'down') ?? document.scrollingElement ?? document.documentElement;
  }

  /** The part of the pane that shows, in the viewport's terms. */
  private view(): DOMRect {
    if (this.pane === document.scrollingElement) return new DOMRect(0, 0, innerWidth, innerHeight);
    const {x, y, width} = this.pane.getBoundingClientRect();
    return new DOMRect(x, y, width, Math.min(this.pane.clientHeight, innerHeight));
  }

  /** Waits for a frame in which the list does not change. */
  private async untilStill() {
    const changes = {count: 0};
    const observer = new MutationObserver(() => changes.count++);
    observer.observe(this.find(false).element, {subtree: true, childList: true, characterData: true});
    await frame();
    for (let left = MOST_FRAMES, before = -1; left && before !== changes.count; left--) {
      before = changes.count;
      await frame();
    }
    observer.disconnect();
  }

  private async readAt(stop: Stop | undefined, sweep: boolean) {
    if (stop && this.sidePane && this.sidePane.scrollLeft !== stop.left) {
      this.sidePane.scrollTo({left: stop.left, behavior: 'instant'});
      await frame();
    }
    const early = this.look(sweep);
    const isFilled = ({cells}: Row) => (stop?.columns ?? Object.keys(cells)).every((column) => cells[column]?.text);
    if (!early.isUnfinished && early.rows.length > 1 && early.rows.every(isFilled)) return early;
    await this.untilStill();
    // The step was too long for a list that draws less above the screen than it did before.
    for (let left = 4; left && this.hasSkipped(); left--) {
      this.pane.scrollBy({top: -this.view().height / 2, behavior: 'instant'});
      await this.untilStill();
    }
    return this.look(sweep);
  }

  private hasSkipped(entries = listingOf(this.find(false), this.shape).entries): boolean {
    return this.passed > 0 && (unbroken(entries)[0]?.index ?? 0) > this.passed + 1;
  }

  /** The rows that are drawn from here on, short of any that wait below the screen to be filled. */
  private look(sweep: boolean): Drawn & {isUnfinished: boolean} {
    const {entries, ...headers} = listingOf(this.find(sweep), this.shape);
    const view = this.view();
    const placed = entries.map((entry) => ({entry, box: entry.node.element.getBoundingClientRect()}));
    const isNumbered = entries[0]?.index !== undefined;
    // A virtual list reuses its elements in any order.
    placed.sort((a, b) => (isNumbered ? (a.entry.index ?? 0) - (b.entry.index ?? 0) : a.box.top - b.box.top));
    const stretch = new Set(isNumbered ? unbroken(placed.map(({entry}) => entry)) : entries);

    const rows: Row[] = [];
    let isUnfinished = !entries.length || (isNumbered && this.hasSkipped([...stretch]));
    let last: (typeof placed)[number] | undefined;
    for (const each of placed) {
      const {entry, box} = each;
      const isBehind = isNumbered
        ? (entry.index ?? 0) < this.passed
        : this.reached.pixels && box.bottom < view.top - view.height;
      if (isBehind) continue;
      const row = {
        index: entry.index,
        top: box.top - view.top + this.pane.scrollTop,
        height: box.height,
        cells: entry.read(),
      };
      if (stretch.has(entry) && looksUnfinished(row, rows.at(-1))) {
        if (box.top > view.bottom) break;
        isUnfinished = true;
      }
      rows.push(row);
      if (stretch.has(entry)) last = each;
    }

    const first = placed.find(({entry}) => stretch.has(entry));
    const drawnAbove = Math.min(view.top - (first?.box.top ?? view.top), view.height);
    // A numbered list is checked for skipped rows, so the step may count on what it draws above the screen.
    const overlap = isNumbered ? (last?.box.height ?? 0) - Math.max(0, drawnAbove) : view.height / 2;
    const pixels = Math.max(1, (last?.box.bottom ?? view.top) - view.top - overlap);
    this.reached = {index: last?.entry.index ?? this.passed, pixels};
    return {...headers, rows, isUnfinished};
  }
}
