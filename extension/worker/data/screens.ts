// Joins the screens of a scrolled list, each row once.
import {addHeaders, textOfRow, type Drawn, type Row} from '../../../shared/data/rows';

/** How far the rows have shifted in their pane, as they do when a virtual list measures what it had guessed. */
function shiftBetween(earlier: Map<string, Row[]>, present: Map<string, Row[]>): number {
  const shifts = [...present].flatMap(([text, [row, twin]]) => {
    const [before, twinBefore] = earlier.get(text) ?? [];
    return row && before && !twin && !twinBefore ? [row.top - before.top] : [];
  });
  return shifts.sort((a, b) => a - b)[shifts.length >> 1] ?? 0;
}

/** The rows that were not on show one screen ago. Equal rows are told apart by where they lie. */
function newcomers(before: Row[], now: Row[]): Row[] {
  const [earlier, present] = [Map.groupBy(before, textOfRow), Map.groupBy(now, textOfRow)];
  const shift = shiftBetween(earlier, present);
  return now.filter((row) => {
    const twins = earlier.get(textOfRow(row)) ?? [];
    const isOnlyOne = twins.length === 1 && present.get(textOfRow(row))?.length === 1;
    const tolerance = row.height * (isOnlyOne ? 4 : 0.5);
    return !twins.some(({top}) => Math.abs(top + shift - row.top) <= tolerance);
  });
}

/** The screens of one list, as one. */
export class JoinedScreens {
  private readonly all: Drawn = {rows: []};
  private readonly byIndex = new Map<number, Row>();
  private last: Row[] = [];

  get count() {
    return this.all.rows.length;
  }

  get drawn(): Drawn {
    const {rows} = this.all;
    const isNumbered = this.byIndex.size === rows.length;
    return {...this.all, rows: isNumbered ? rows.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)) : rows};
  }

  /** Returns how many rows were new. */
  add(screen: Drawn): number {
    const before = this.count;
    addHeaders(this.all, screen);
    const unnumbered = screen.rows.filter(({index}) => index === undefined);
    for (const row of newcomers(this.last, unnumbered)) this.all.rows.push(row);
    if (unnumbered.length) this.last = unnumbered;
    for (const row of screen.rows) {
      if (row.index === undefined) continue;
      const known = this.byIndex.get(row.index);
      if (known) Object.assign(known.cells, row.cells);
      else {
        this.byIndex.set(row.index, row);
        this.all.rows.push(row);
      }
    }
    return this.count - before;
  }
}
