// Tables and runs of repeated items, as records.
import {squash} from '../../../shared/text';
import {isSecret, secrets} from '../secrets';
import {contentName, textOf} from '../view/names';
import {CELLS, CHECKABLE, LANDMARKS} from '../view/roles';
import {ancestry, childrenOf, collect, walk, type ViewNode} from '../view/tree';

export interface Item {
  fields: [string, string][];
  /** Where it lies down its pane, to know it again after scrolling. */
  top: number;
  height: number;
}

const TABLES = new Set(['table', 'grid', 'treegrid']);
const MOST_SPAN = 100;

function outermost(root: ViewNode, wanted: (node: ViewNode) => boolean): ViewNode[] {
  const found: ViewNode[] = [];
  walk(root, (node) => node === root || !(node.presence === 'shown' && wanted(node) && found.push(node)));
  return found;
}

/** A table's rows, with a spanning cell repeated in each place that it covers. */
export function gridOf(table: ViewNode) {
  const rows = outermost(table, ({facts}) => facts.role === 'row').map((row) => ({
    row,
    cells: [] as (ViewNode | undefined)[],
  }));
  rows.forEach(({row, cells}, index) => {
    let column = 0;
    for (const cell of outermost(row, ({facts}) => CELLS.has(facts.role))) {
      while (cells[column]) column++;
      const {colSpan = 1, rowSpan = 1} = cell.element as Partial<HTMLTableCellElement>;
      for (const covered of rows.slice(index, index + Math.max(1, rowSpan))) {
        for (let across = 0; across < Math.min(colSpan, MOST_SPAN); across++) covered.cells[column + across] = cell;
      }
    }
  });
  return rows;
}

/** What a person would read there: its text, else the state or value of its controls, else their names. */
function contentOf(node: ViewNode): string {
  const held = collect(node, ({facts}) => facts.live || CHECKABLE.has(facts.role)).map(({element, facts}) =>
    CHECKABLE.has(facts.role)
      ? (/unchecked|checked|mixed/.exec(facts.states)?.[0] ?? '')
      : isSecret(element)
        ? ''
        : facts.value,
  );
  return secrets.hide(squash([textOf(node), ...held].join(' '))) || contentName(node);
}

function numbered(names: string[]): string[] {
  const uses = new Map<string, number>();
  return names.map((name) => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use > 1 ? `${name} ${use}` : name;
  });
}

type Grid = ReturnType<typeof gridOf>;

const widthOf = (grid: Grid) => grid.reduce((most, {cells}) => Math.max(most, cells.length), 0);

/** One cell across the table, below the headers, heads a group of rows and no column. */
function headersIn(grid: Grid): Grid {
  const isHeader = ({row, cells}: Grid[number], index: number) =>
    !!row.element.closest('thead') ||
    (cells.some((cell) => cell?.facts.role === 'columnheader') &&
      cells.every((cell) => !cell || cell.facts.role === 'columnheader' || !textOf(cell)) &&
      (!index || new Set(cells).size > 1));
  const first = grid.findIndex((row, index) => !isHeader(row, index));
  return grid.slice(0, first < 0 ? grid.length : first);
}

/** A table that scrolls under fixed headers often has them in a table of their own, just before it. */
function headersBefore(table: ViewNode, width: number): Grid {
  for (const holder of ancestry(table.parent).take(3)) {
    const tables = outermost(holder, ({facts}) => TABLES.has(facts.role));
    const before = tables[tables.indexOf(table) - 1];
    const grid = before ? gridOf(before) : [];
    // One more column may stand over the scroll bar.
    if (before) return headersIn(grid).length === grid.length && [width, width + 1].includes(widthOf(grid)) ? grid : [];
  }
  return [];
}

function tableRows(table: ViewNode): [ViewNode, Item['fields']][] {
  const grid = gridOf(table);
  const width = widthOf(grid);
  const own = headersIn(grid);
  const headers = own.length ? own : headersBefore(table, width);
  const names = numbered(
    Array.from({length: width}, (_, column) => {
      const titles = new Set(headers.flatMap(({cells}) => cells[column] ?? []));
      return [...titles].map(contentName).filter(Boolean).join(' ') || `column ${column + 1}`;
    }),
  );
  const body = grid
    .slice(own.length)
    .filter(({cells}) => cells.some((cell) => cell && contentName(cell) + contentOf(cell)));
  return body.map(({row, cells}) => [
    row,
    names.map((name, column) => [name, cells[column] ? contentOf(cells[column]) : '']),
  ]);
}

function fieldName({element, facts}: ViewNode): string {
  const named =
    element.getAttribute('itemprop') ?? [...element.classList].find((name) => /^[a-z_-]{3,30}$/i.test(name));
  return (
    named ??
    (facts.role === 'heading'
      ? 'title'
      : facts.role === 'link'
        ? 'link'
        : element.localName === 'time'
          ? 'time'
          : 'text')
  );
}

function itemFields(item: ViewNode): Item['fields'] {
  const hasText = (node: ViewNode) =>
    node.facts.live || node.parts.some((part) => typeof part === 'string' && part.trim());
  const isField = (node: ViewNode) => hasText(node) || node.facts.role === 'heading';
  const leaves = hasText(item) ? [item] : outermost(item, isField);
  const names = numbered(leaves.map((leaf) => (leaf === item ? 'text' : fieldName(leaf))));
  const fields = leaves.map((leaf, index): [string, string] => [names[index] ?? '', contentOf(leaf)]);
  const [link] = collect(item, ({element}) => element instanceof HTMLAnchorElement && /^https?:/.test(element.href));
  return link ? [...fields, ['url', (link.element as HTMLAnchorElement).href]] : fields;
}

/** The largest group of children that look alike. */
function runIn(node: ViewNode): ViewNode[] {
  const blocks = childrenOf(node).filter(
    ({facts, parts}) =>
      parts.length && !CELLS.has(facts.role) && (!facts.inline || parts.some((part) => typeof part !== 'string')),
  );
  const kindOf = ({element, facts}: ViewNode) =>
    facts.role || `${element.localName} ${(element.classList[0] ?? '').replace(/\d+|odd|even/g, '')}`;
  return [...Map.groupBy(blocks, kindOf).values()].reduce(
    (most, group) => (group.length > most.length ? group : most),
    [],
  );
}

/** The table or run that holds the most of the text under `root`. */
export function mainCollection(root: ViewNode): ViewNode | undefined {
  if (TABLES.has(root.facts.role) || root.facts.role === 'list') return root;
  let best: {node?: ViewNode; score: number} = {score: 0};
  walk(root, (node) => {
    const isTable = TABLES.has(node.facts.role) && node.presence === 'shown';
    const items = isTable ? outermost(node, ({facts}) => facts.role === 'row') : runIn(node);
    if (items.length < (isTable ? 1 : 2)) return true;
    const isFurniture = ancestry(node).some(({facts: {role}}) => LANDMARKS.has(role) && !/main|region|form/.test(role));
    const sample = items.slice(0, 10);
    const length = sample.reduce((sum, item) => sum + Math.min(textOf(item).length, 120), 0) / sample.length;
    const score =
      items.length *
      Math.sqrt(length) *
      (isTable ? 2 : 1) *
      (isFurniture ? 0.1 : 1) *
      (items[0]?.element.localName === 'p' ? 0.3 : 1);
    if (score > best.score) best = {node, score};
    return !isTable;
  });
  return best.node;
}

/** Each term of a description list, with all that is said of it. */
function termsIn(list: ViewNode): [ViewNode, Item['fields']][] {
  const terms: {term: ViewNode; said: string[]}[] = [];
  for (const node of outermost(list, ({element}) => /^d[td]$/.test(element.localName))) {
    if (node.element.localName === 'dt') terms.push({term: node, said: []});
    else terms.at(-1)?.said.push(contentOf(node));
  }
  return terms.map(({term, said}) => [term, Object.entries({term: contentOf(term), description: said.join(', ')})]);
}

export function itemsIn(collection: ViewNode, pane?: Element): Item[] {
  const rows = TABLES.has(collection.facts.role)
    ? tableRows(collection)
    : collection.element.localName === 'dl'
      ? termsIn(collection)
      : runIn(collection).map((item) => [item, itemFields(item)] as const);
  const items = rows.flatMap(([{element}, fields]) => {
    const {top = 0, height = 0} = pane ? element.getBoundingClientRect() : {};
    return fields.length ? [{fields, top: top + (pane?.scrollTop ?? 0), height}] : [];
  });
  // A virtual list reuses its elements in any order.
  return pane ? items.sort((a, b) => a.top - b.top) : items;
}

/** Whether the list leaves room for far more rows than it draws, as a virtual list does. */
export function isPartial(collection: ViewNode, pane: Element): boolean {
  const rows = TABLES.has(collection.facts.role)
    ? outermost(collection, ({facts}) => facts.role === 'row')
    : runIn(collection);
  if (Number(collection.element.ariaRowCount) > rows.length + 1) return true;
  const boxes = rows.slice(0, 500).map(({element}) => element.getBoundingClientRect());
  const drawn = Math.max(...boxes.map(({bottom}) => bottom)) - Math.min(...boxes.map(({top}) => top));
  const room = pane === document.scrollingElement ? collection.element.scrollHeight : pane.scrollHeight;
  return rows.length <= 500 && room > 2 * drawn + pane.clientHeight;
}
