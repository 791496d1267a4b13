// Brings the dirty parts of the mirror up to date, and writes down how their lines changed.
import type {Diff, Placed} from '../../../shared/view/diff';
import {keyOfLine, type Line} from '../../../shared/view/outline';
import {clip} from '../../../shared/text';
import {handleOf} from '../handles';
import {secrets} from '../secrets';
import {flowsInline, itemsOf, Printer, VALUE_CHARS} from './lines';
import {textOf} from './names';
import {GROUPS, NAMED_BY_CONTENT} from './roles';
import {repeatedShapes, rowsIn, rowToTell} from './rows';
import {ancestry, walk, type Tree, type ViewNode} from './tree';

type Item = ViewNode | string;
const EDIT_CONTEXT = 40;
const SPEAKING = new Set(['alert', 'status', 'log', 'timer', 'row', 'listitem']);

/** The node on whose lines this one's text is printed. */
const ownerOf = (node: ViewNode) => ancestry(node).find((each) => !each.parent || !flowsInline(each)) ?? node;

/** The owner, and each ancestor that takes its name from what is inside. */
function namedAround(owner: ViewNode): ViewNode[] {
  const named = [owner];
  for (const node of ancestry(owner)) {
    if (GROUPS.has(node.facts.role)) break;
    if (node !== owner && (node.operable || NAMED_BY_CONTENT.has(node.facts.role))) named.push(node);
  }
  return named;
}

/** The items of `these` that `those` does not have, each with its index, and the rest in order. */
function partition(these: Item[], those: Item[]) {
  const available = new Map<Item, number>();
  for (const item of those) available.set(item, (available.get(item) ?? 0) + 1);
  const only: [Item, number][] = [];
  const shared: Item[] = [];
  these.forEach((item, index) => {
    const left = available.get(item) ?? 0;
    if (left) shared.push(item);
    else only.push([item, index]);
    available.set(item, Math.max(0, left - 1));
  });
  return {only, shared};
}

/** The items that left their place, going by the shorter of the two ways to explain a reordering. */
function movedItems(before: Item[], after: Item[]): Item[] {
  const stray = (from: Item[], to: Item[]) => {
    const taken = new Set<Item>();
    let next = 0;
    for (const item of to) {
      while (taken.has(from[next] ?? '')) next++;
      if (item === from[next]) next++;
      else taken.add(item);
    }
    return [...taken];
  };
  const [raised, lowered] = [stray(before, after), stray(after, before)];
  return raised.length <= lowered.length ? raised : lowered;
}

interface Valued {
  line?: Line;
  value: string;
}

/** The two lines. An edit beyond the part of a long value that a line shows is brought into it. */
function aroundEdit(before: Valued | undefined, after: Valued): [Line | undefined, Line | undefined] {
  const [was, line] = [before?.line, after.line];
  if (!before || !was || !line?.value?.endsWith('…') || before.value === after.value) return [was, line];
  const [old, now] = [secrets.hide(before.value), secrets.hide(after.value)];
  let at = 0;
  while (at < now.length && old[at] === now[at]) at++;
  if (at < VALUE_CHARS - EDIT_CONTEXT) return [was, line];
  const excerpt = (value: string) =>
    `…${clip(value.slice(at - EDIT_CONTEXT).replace(/^[\udc00-\udfff]/, ''), 3 * EDIT_CONTEXT)}`;
  return [
    {...was, value: excerpt(old)},
    {...line, value: excerpt(now)},
  ];
}

/** The row that each node in these rows is part of. */
function rowsByNode(rows: ViewNode[]): Map<ViewNode, Element> {
  const byNode = new Map<ViewNode, Element>();
  for (const row of rows) walk(row, (node) => byNode.set(node, row.element));
  return byNode;
}

function noteRow(diff: Diff<Element>, row: ViewNode, wasThere: boolean) {
  if (diff.rowsBefore.has(row.element)) return;
  const before = wasThere ? {role: row.facts.role, text: textOf(row), list: row.parent?.element} : undefined;
  diff.rowsBefore.set(row.element, before);
}

function rereadOwner(tree: Tree, printer: Printer, owner: ViewNode, dirty: ViewNode[], diff: Diff<Element>) {
  const look = () => {
    const named = namedAround(owner).map((node) => ({node, line: printer.ownLine(node), value: node.facts.value}));
    return {named, muted: named.some(({node, line}) => printer.saysItsText(node, line)), items: itemsOf(owner)};
  };
  const around = rowToTell(owner);
  const row = around?.element;
  if (around) noteRow(diff, around, true);

  const before = look();
  for (const node of dirty) if (node.current) tree.reread(node);
  const after = look();

  let shapes: Set<string> | undefined;
  const placed = (item: Item, index: number, isGone: boolean): Placed<Element>[] => {
    const {muted} = isGone ? before : after;
    const place = `${handleOf(owner.element)}:${index}`;
    if (typeof item === 'string') {
      const line: Line = {role: SPEAKING.has(owner.facts.role) ? owner.facts.role : '', name: item};
      return muted ? [] : [{line, source: owner.element, place: `${place}:0`, row, isText: true}];
    }
    shapes ??= repeatedShapes(before.items).union(repeatedShapes(after.items));
    const rows = around ? [] : rowsIn(item, shapes);
    for (const each of rows) noteRow(diff, each, isGone);
    const inner = rowsByNode(rows);
    return [...printer.print(item, 0, muted)].map(({line, node, isOwn}, offset) => ({
      line,
      source: node.element,
      place: `${place}:${offset}`,
      row: inner.get(node) ?? row,
      isText: !isOwn,
    }));
  };

  after.named.forEach(({node, ...now}) => {
    const [was, line] = aroundEdit(
      before.named.find((each) => each.node === node),
      now,
    );
    const asPlaced = (each: Line) => ({line: each, source: node.element, place: '', row});
    if (was && line && keyOfLine(was) !== keyOfLine(line)) diff.update(node.element, was, line, row);
    else if (was && !line) diff.remove(asPlaced(was));
    else if (line && !was) diff.add(asPlaced(line));
  });
  const gone = partition(before.items, after.items);
  const come = partition(after.items, before.items);
  for (const [item, index] of gone.only) for (const each of placed(item, index, true)) diff.remove(each);
  for (const [item, index] of come.only) diff.addAll(placed(item, index, false));
  for (const item of movedItems(gone.shared, come.shared)) {
    const isText = typeof item === 'string';
    const line = isText ? {role: '', name: item} : printer.describe(item);
    line.name ||= isText ? '' : textOf(item).slice(0, 80);
    if (line.name || line.role !== 'text') diff.move({line, source: isText ? owner.element : item.element, place: ''});
  }
}

/** Without a diff nothing is printed, which is much quicker. */
export function refresh(tree: Tree, dirty: Iterable<ViewNode>, diff?: Diff<Element>) {
  // From the top down, so that what a parent drops is reported as it last was.
  const depths = new Map([...dirty].map((node) => [node, ancestry(node).reduce((depth) => depth + 1, 0)]));
  const nodes = [...depths.keys()].sort((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0));
  const isThere = (node: ViewNode) => node.current && node.element.isConnected;
  if (!diff) {
    for (const node of nodes) if (isThere(node)) tree.reread(node);
    return;
  }
  const printer = new Printer(tree);
  for (const [owner, group] of Map.groupBy(nodes.filter(isThere), ownerOf)) {
    if (owner.current) rereadOwner(tree, printer, owner, group, diff);
  }
}
