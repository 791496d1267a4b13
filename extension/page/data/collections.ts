// Finds the table or run that a page is about, and the same one again on the page that follows.
import {textOf} from '../view/names';
import {LANDMARKS} from '../view/roles';
import {ancestry, childrenOf, collect, walk, type ViewNode} from '../view/tree';
import {fieldsOf, kindOf, listRun, runIn} from './runs';
import {isLayout, isTable, listTable, rowsIn, type Listing} from './tables';

/** What a collection is known by on another page. */
export interface Shape {
  /** The tags from it up to the root. */
  path: string;
  /** Its place, and that of each of its ancestors, among their siblings with the same tag. */
  position: string;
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

function positionOf(node: ViewNode): string {
  const placeOf = (each: ViewNode) => {
    const siblings = each.parent ? childrenOf(each.parent) : [];
    return siblings.filter(({element}) => element.localName === each.element.localName).indexOf(each);
  };
  return [...ancestry(node).map(placeOf)].join(' ');
}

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
  const place = {path: pathOf(node), position: positionOf(node), label: labelOf(node)};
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

/** 0 for what is not the same collection. A table is known by its headers, and anything else by where it stands. */
function likenessOf(node: ViewNode, shape: Shape): number {
  const hasPath = pathOf(node) === shape.path;
  const hasPosition = hasPath && positionOf(node) === shape.position;
  const hasLabel = labelOf(node) === shape.label;
  const shared = isTable(node) ? titlesOf(node).filter((title) => shape.titles.includes(title)).length : 0;
  const isAlike = shape.titles.length
    ? shared * 2 > shape.titles.length
    : hasLabel && (hasPath || shape.label.trim() !== '');
  return isAlike ? 1 + shared + Number(hasPath) + Number(hasPosition) + Number(hasLabel) : 0;
}

/** The collection of this shape, however few items it has: a last page may have fewer than a menu beside it. */
export function collectionLike(root: ViewNode, shape: Shape): ViewNode | undefined {
  const isCandidate = (node: ViewNode) =>
    shape.path.startsWith(`${node.element.localName} `) && isTable(node) === (shape.kind === undefined);
  const alike = collect(root, isCandidate).flatMap((node) => {
    const size = (isTable(node) ? rowsIn(node) : runIn(node, shape.kind)).length;
    const likeness = size && likenessOf(node, shape);
    return likeness ? [{node, likeness, size}] : [];
  });
  return alike.sort((a, b) => b.likeness - a.likeness || b.size - a.size)[0]?.node;
}
