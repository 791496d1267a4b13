// Moves through a list that draws only a part of itself, down and across, and reads each screen of it.
import {addHeaders, type Drawn, type Row} from '../../../shared/data/rows';
import {paneFor} from '../act/scroll';
import {closest, elementAt, encloses, lineage, nextFrame, nextTask} from '../dom';
import type {ViewNode} from '../view/tree';
import {listingOf, type Shape} from './collections';
import {lookAt, type Look, type Reach} from './screen';
import {columnsOf, gridOf, isTable} from './tables';

export interface Screen extends Drawn {
  scrollTop: number;
  isNearEnd: boolean;
}

/** A place to scroll sideways to, and the columns that are drawn there. */
interface Stop {
  left: number;
  columns: number[];
}

/** How long a list gets to draw what it has at hand. */
const MOST_FRAMES = 12;
const WHEEL_CHANGES = 'input, select, textarea, canvas, iframe, object, embed, [role=slider], [role=spinbutton]';
const PLACEHOLDER_MS = 1500;

const frame = () => nextFrame().then(nextTask);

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
  private reach: Reach = {index: 0, pixels: 0};
  /** The number of the last row of the screen before. Missing on the first screen. */
  private passed?: number;
  /** Shrinks each time that rows which looked like placeholders turn out to be real. */
  private patienceMs = PLACEHOLDER_MS;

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
    this.passed = this.reach.index;
    this.pane = this.paneOfList();
    const {pane} = this;
    const {scrollTop} = pane;
    const pixels = Math.max(this.reach.pixels, 0.85 * this.view().height);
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

  /** A point on the list at which a real wheel can only scroll: not over a field, which it may change, or a frame. */
  pointForWheel(): {x: number; y: number} | undefined {
    const {element} = this.find(false);
    const [box, view] = [element.getBoundingClientRect(), this.view()];
    const x = (Math.max(box.left, view.left, 0) + Math.min(box.right, view.right, innerWidth)) / 2;
    const y = (Math.max(box.top, view.top, 0) + Math.min(box.bottom, view.bottom, innerHeight)) / 2;
    const hit = elementAt(x, y);
    const isSafe = encloses(element, hit) && !closest(hit, WHEEL_CHANGES);
    return isSafe ? {x, y} : undefined;
  }

  /** Reads the rows at this height, at every sideways stop. */
  async read(sweep: boolean): Promise<Screen> {
    const {pane, sidePane} = this;
    // Going back and forth saves a move for each screen.
    if (sidePane?.scrollLeft !== this.stops[0]?.left) this.stops.reverse();
    const {drawn, reach} = await this.readAt(this.stops[0], sweep);
    this.reach = reach;
    for (const stop of this.stops.slice(1)) {
      const more = await this.readAt(stop, false);
      addHeaders(drawn, more.drawn);
      if (more.reach.pixels < this.reach.pixels) this.reach = more.reach;
      const placeOf = ({index, top}: Row) => index ?? Math.round(top);
      const cellsAt = new Map(more.drawn.rows.map((row) => [placeOf(row), row.cells]));
      for (const row of drawn.rows) Object.assign(row.cells, cellsAt.get(placeOf(row)));
    }
    const isNearEnd = pane.scrollHeight - pane.scrollTop < 2 * pane.clientHeight + this.reach.pixels;
    return {...drawn, scrollTop: pane.scrollTop, isNearEnd};
  }

  private paneOfList(): Element {
    return paneFor(this.find(false).element, 'down') ?? document.scrollingElement ?? document.documentElement;
  }

  /** The part of the pane that shows, in the viewport's terms. */
  private view(): DOMRect {
    if (this.pane === document.scrollingElement)
      return this.ownWindow()?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const {x, y, width} = this.pane.getBoundingClientRect();
    return new DOMRect(x, y, width, Math.min(this.pane.clientHeight, innerHeight));
  }

  /** The box of a list that does its own scrolling, by script, on the wheel. */
  private ownWindow(): Element | undefined {
    const clips = (each: Element) => /hidden|clip/.test(getComputedStyle(each).overflowY);
    return lineage(this.find(false).element).find((each) => each.clientHeight < innerHeight && clips(each));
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
    if (!early.isUnfinished && early.drawn.rows.length > 1 && early.drawn.rows.every(isFilled)) return early;
    await this.untilStill();
    let look = this.look(sweep);
    // The step was too long for a list that draws less above the screen than it did before.
    for (let left = 4; left && look.hasSkipped; left--) {
      this.pane.scrollBy({top: -this.view().height / 2, behavior: 'instant'});
      await this.untilStill();
      look = this.look(sweep);
    }
    const until = performance.now() + this.patienceMs;
    while (look.isUnfinished && performance.now() < until) {
      await this.untilStill();
      look = this.look(true);
    }
    if (look.isUnfinished) this.patienceMs /= 4;
    return look;
  }

  private look(sweep: boolean): Look {
    const listing = listingOf(this.find(sweep), this.shape);
    return lookAt(listing, {view: this.view(), scrollTop: this.pane.scrollTop, passed: this.passed});
  }
}
