// Finds the table or run that a page is about, and the same one again on the page that follows.
import {textOf} from '../view/names';
import {LANDMARKS} from '../view/roles';
import {ancestry, childrenOf, walk, type ViewNode} from '../view/tree';
import {fieldsOf, kindOf, listRun, runIn} from './runs';
import {isLayout, isTable, listTable, rowsIn, type Listing} from './tables';

/** What a collection is known by on another page. */
export interface Shape {
  /** The tags from it up to the root. */
  path: string;
  /** Its id and first class, without digits. */
  label: string;
  /** The kind of a run's items. A table has none. */
  kind?: string;
  /** A table's first few headers. */
  titles: string[];
  /** A table with no headers whose rows each hold all their fields in one cell, as a list of mails may. */
  isList: boolean;
}

const pathOf = (node: ViewNode) => [...ancestry(node).map(({element}) => element.localName)].join(' ');
const labelOf = ({element}: ViewNode) =>
  `${element.getAttribute('id') ?? ''} ${element.classList[0] ?? ''}`.replace(/\d+/g, '');
const titlesOf = (table: ViewNode) =>
  Object.values(listTable(table).titles ?? {})
    .filter(Boolean)
    .slice(0, 30);

function holdsFieldsInOneCell(row: ViewNode): boolean {
  const [cell, another] = childrenOf(row).filter((each) => textOf(each));
  return !!cell && !another && Object.keys(fieldsOf(cell)).filter((name) => name !== 'url').length > 1;
}

export function shapeOf(node: ViewNode): Shape {
  const place = {path: pathOf(node), label: labelOf(node)};
  if (!isTable(node)) {
    const [item] = runIn(node);
    return {...place, kind: item ? kindOf(item) : '', titles: [], isList: false};
  }
  const titles = titlesOf(node);
  return {...place, titles, isList: !titles.length && rowsIn(node).slice(0, 10).every(holdsFieldsInOneCell)};
}

export function listingOf(node: ViewNode, {kind, isList}: Shape): Listing {
  if (!isTable(node)) return listRun(node, kind);
  const listing = listTable(node);
  if (!isList) return listing;
  return {entries: listing.entries.map((entry) => ({...entry, read: () => fieldsOf(entry.node)}))};
}

/** How likely these items are what the page is about: many, with some text, and not in a menu. */
function scoreOf(node: ViewNode, items: ViewNode[]): number {
  const isFurniture = ancestry(node).some(({facts: {role}}) => LANDMARKS.has(role) && !/main|region|form/.test(role));
  const sample = items.slice(0, 10);
  const length = sample.reduce((sum, item) => sum + Math.min(textOf(item).length, 120), 0) / sample.length;
  const isProse = items[0]?.element.localName === 'p';
  return items.length * Math.sqrt(length) * (isTable(node) ? 2 : 1) * (isFurniture ? 0.1 : 1) * (isProse ? 0.3 : 1);
}

const isDataTable = (node: ViewNode) => isTable(node) && node.presence === 'shown' && !isLayout(node);

/** The table or run that holds the most of the text under `root`. */
export function mainCollection(root: ViewNode): ViewNode | undefined {
  if (isDataTable(root) || root.facts.role === 'list') return root;
  let best: {node?: ViewNode; score: number} = {score: 0};
  walk(root, (node) => {
    const isData = isDataTable(node);
    const items = isData ? rowsIn(node) : runIn(node);
    // The rows of a layout table are the parts of a page. They count only if nothing else does.
    const weight = !isData && items[0]?.facts.role === 'row' && items.length < 8 ? 0.01 : 1;
    const score = items.length >= (isData ? 1 : 2) ? weight * scoreOf(node, items) : 0;
    if (score > best.score) best = {node, score};
    return !isData;
  });
  return best.node;
}

/** The collection of this shape, however few items it has: a last page may have fewer than a menu beside it. */
export function collectionLike(root: ViewNode, shape: Shape): ViewNode | undefined {
  let best: {node?: ViewNode; likeness: number; size: number} = {likeness: 0, size: 0};
  walk(root, (node) => {
    if (!shape.path.startsWith(`${node.element.localName} `) || node.presence !== 'shown') return;
    if (isTable(node) !== (shape.kind === undefined)) return;
    const size = (isTable(node) ? rowsIn(node) : runIn(node, shape.kind)).length;
    if (!size) return;
    const shared = isTable(node) ? titlesOf(node).filter((title) => shape.titles.includes(title)).length : 0;
    const hasPlace = pathOf(node) === shape.path;
    const hasLabel = labelOf(node) === shape.label;
    const isAlike = shape.titles.length
      ? shared * 2 > shape.titles.length
      : hasLabel && (hasPlace || !!shape.label.trim());
    const likeness = isAlike ? 1 + Number(hasPlace) + Number(hasLabel) + shared : 0;
    if (likeness > best.likeness || (isAlike && likeness === best.likeness && size > best.size))
      best = {node, likeness, size};
  });
  return best.node;
}
