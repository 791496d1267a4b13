// The order in which a snapshot shows the page, handed over a batch at a time.
import {Failure} from '../../../shared/request/failure';
import {sizeOf, type Line} from '../../../shared/view/outline';
import type {Box} from '../../../shared/commands/results';
import {count} from '../../../shared/text';
import {canScroll} from '../act/scroll';
import {Describer, type Shown} from '../describe';
import {isOnScreen} from '../dom';
import {observer} from '../observer';
import type {Printed, Skip} from '../view/lines';
import {CONTROLS, DIALOGS, LANDMARKS} from '../view/roles';
import {ancestry, childrenOf, collect, walk, type ViewNode} from '../view/tree';

export interface OutlineLine extends Line {
  depth: number;
  /** For what gets a ref. */
  shown?: Shown;
  frame?: string;
  /** The outline's own remark. It comes in place of a node. */
  remark?: string;
}

export type Signpost = Line & {shown: Shown};

const ADDRESSABLE = new Set(['canvas', 'frame', 'table', 'grid', 'video', 'dialog', 'alertdialog', 'region']);
const KEPT_READINGS = 8;
/** After this many neighbours below the screen, the rest are taken to be below it too. */
const MEASURED_NEIGHBOURS = 20;

const deservesRef = ({facts, operable}: ViewNode) =>
  operable || CONTROLS.has(facts.role) || ADDRESSABLE.has(facts.role);

type Postponed = [node: ViewNode, depth: number, muted: boolean];

/** An open dialog, then what is on screen, then what is below, then what is above. */
function* inViewingOrder(describer: Describer, root: ViewNode): Generator<Printed | string> {
  const dialog = collect(
    root,
    ({facts, element}) => DIALOGS.has(facts.role) && isOnScreen(element.getBoundingClientRect()),
  ).at(-1);
  if (dialog) yield* describer.print(dialog);

  const below: Postponed[] = [];
  const above: Postponed[] = [];
  let neighbours = {parent: root.parent, below: 0};
  const skip: Skip = (node, ...rest) => {
    if (node === dialog) return true;
    if (neighbours.parent !== node.parent) neighbours = {parent: node.parent, below: 0};
    const box =
      neighbours.below < MEASURED_NEIGHBOURS || node.facts.boxed ? node.element.getBoundingClientRect() : undefined;
    // A box with no height says nothing about where its content is.
    const isBelow = box ? box.top >= innerHeight && box.height > 0 : true;
    neighbours.below = isBelow ? neighbours.below + 1 : 0;
    if (isBelow) return !!below.push([node, ...rest]);
    return (
      !!box?.height && box.bottom <= 0 && node.element.scrollHeight + box.top <= 0 && !!above.push([node, ...rest])
    );
  };
  const skipDialog: Skip = (node) => node === dialog;

  if (root !== dialog) yield* describer.print(root, 0, false, skip);
  for (const each of below) yield* describer.print(...each, skipDialog);
  if (above.length) yield 'above the screen';
  for (const each of above) yield* describer.print(...each, skipDialog);
}

/** A label's text is already its control's name. */
function repeatsLabel({node, isOwn, line}: Printed, describer: Describer): boolean {
  if (isOwn) return false;
  const isLabelOfShown = (each: ViewNode) => {
    const control = each.element instanceof HTMLLabelElement && each.element.control;
    const labelled = control && describer.nodes.get(control);
    return !!labelled && labelled.presence === 'shown' && describer.nameOf(labelled) === line.name;
  };
  return (
    ancestry(node).take(3).some(isLabelOfShown) || (node.parts.length < 200 && childrenOf(node).some(isLabelOfShown))
  );
}

function* linesOf(
  printed: Iterable<Printed | string>,
  describer: Describer,
  textChars: number,
): Generator<OutlineLine> {
  for (const each of printed) {
    if (typeof each === 'string') {
      yield {role: '', name: '', depth: 0, remark: each};
      continue;
    }
    const {line, node, depth, isOwn} = each;
    if (repeatsLabel(each, describer)) continue;
    if (isOwn) {
      const scrolls = node.facts.boxed && canScroll(node.element);
      const states = scrolls ? [...(line.states ?? []), 'scrollable'] : line.states;
      const shown = deservesRef(node) || scrolls ? describer.shown(node) : undefined;
      yield {...line, states, depth, shown, frame: describer.frameOf(node)};
      continue;
    }
    for (let from = 0; from < line.name.length;) {
      const space = line.name.lastIndexOf(' ', from + textChars);
      const isLast = from + textChars >= line.name.length;
      let to = !isLast && space > from ? space + 1 : from + textChars;
      if (/[\udc00-\udfff]/.test(line.name.charAt(to))) to++;
      yield {role: '', name: line.name.slice(from, to).trimEnd(), depth};
      from = to;
    }
  }
}

const readings = new Map<number, Generator<OutlineLine>>();
let lastReading = 0;

function fitsIn(chars: number, root: ViewNode, describer: Describer): boolean {
  // Counting is far quicker than printing, and rules most pages out.
  let least = 0;
  walk(root, ({parts, facts}) => {
    least += facts.role.length + 1;
    for (const part of parts) if (typeof part === 'string') least += part.trim().length;
    return least <= 2 * chars;
  });
  let used = 0;
  return (
    least <= 2 * chars &&
    describer.print(root).every(({line, depth, node}) => (used += sizeOf(line, depth, deservesRef(node))) <= chars)
  );
}

export function startReading(within: Element | undefined, chars: number): number {
  const {nodes, root: top} = observer().syncLayout();
  const root = within ? nodes.get(within) : top;
  if (!root || root.presence === 'gone') throw new Failure('NOT_ACTIONABLE', 'the target is hidden');
  const describer = new Describer();
  const hasDialog = !within && !!document.querySelector('dialog[open], [role*=dialog]');
  const inOrder = within ?? (!hasDialog && fitsIn(chars, root, describer));
  const printed = inOrder ? describer.print(root) : inViewingOrder(describer, root);
  readings.set(++lastReading, linesOf(printed, describer, Math.min(1000, Math.floor(chars / 4))));
  readings.delete(lastReading - KEPT_READINGS);
  return lastReading;
}

export function continueReading(reading: number, chars: number): {lines: OutlineLine[]; done: boolean} {
  const source = readings.get(reading);
  if (!source) throw new Failure('STALE_REF', 'that cursor has expired', {hint: 'Take a new snapshot.'});
  const lines: OutlineLine[] = [];
  for (let used = 0; used <= chars;) {
    const next = source.next();
    if (next.done) return {lines, done: true};
    lines.push(next.value);
    used += sizeOf(next.value, next.value.depth, !!next.value.shown);
  }
  return {lines, done: false};
}

export const forgetReadings = () => readings.clear();

/** Headings, landmarks and tables from the screen on, for an outline of what a snapshot left out. */
export function signposts(within: Element | undefined): Signpost[] {
  const {nodes, root} = observer().mirror.tree;
  const describer = new Describer();
  const isSignpost = ({facts: {role}, element}: ViewNode) =>
    role === 'heading'
      ? !/^h[4-6]$/.test(element.localName)
      : LANDMARKS.has(role) || role === 'table' || role === 'grid';
  const ahead = collect((within && nodes.get(within)) ?? root, isSignpost)
    .values()
    .filter(({element}) => element.getBoundingClientRect().bottom > innerHeight);
  return [...ahead.take(40)].map((node) => {
    const states = node.element instanceof HTMLTableElement ? [count(node.element.rows.length, 'row')] : [];
    return {role: node.facts.role, name: describer.nameOf(node).slice(0, 50), states, shown: describer.shown(node)};
  });
}

/** Everything on screen that has a ref, with its box, for a labelled screenshot. */
export function labelled(wholePage: boolean): (Line & {shown: Shown; box: Box})[] {
  const describer = new Describer();
  const isOut = (node: ViewNode) => {
    const box = node.element.getBoundingClientRect();
    return !wholePage && box.height > 0 && !isOnScreen(box);
  };
  const printed = describer
    .print(observer().sync().root, 0, false, isOut)
    .filter(({node, isOwn}) => isOwn && deservesRef(node));
  return [...printed.take(300)].map(({line, node}) => {
    const {x, y, width, height} = node.element.getBoundingClientRect();
    return {...line, shown: describer.shown(node), box: {x, y, width, height}};
  });
}
