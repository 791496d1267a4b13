// Rows as a page draws them.

export interface Cell {
  text: string;
  /** For a cell that holds buttons: what they say, and the text without them. */
  buttons?: {say: string; rest: string};
  /** The addresses of its links, parted by spaces. */
  url?: string;
}

export interface Row {
  /** Its place in the whole list, where the page says. */
  index?: number;
  /** Where it lies down its pane, to know it again after scrolling. */
  top: number;
  height: number;
  /** A table's cells by column number, or an item's fields by name. */
  cells: Record<string, Cell>;
}

export interface Drawn {
  rows: Row[];
  /** A table's headers by column number. */
  titles?: Record<string, string>;
  /** The columns whose tick boxes only select rows. */
  selectors?: string[];
  footers?: string[];
}

export const textOfRow = ({cells}: Row) => JSON.stringify(Object.values(cells).map(({text, url}) => [text, url]));

export const isLoading = ({cells}: Row) =>
  Object.values(cells).some(({text}) => /^loading( \w+)?(…|\.\.\.)$|^loading$/i.test(text));

/** Adds the headers and footers of `more` to `all`. */
export function addHeaders(all: Drawn, more: Drawn) {
  if (more.titles) all.titles = {...all.titles, ...more.titles};
  if (more.selectors) all.selectors = [...new Set([...(all.selectors ?? []), ...more.selectors])];
  all.footers = more.footers ?? all.footers;
}
