// What a snapshot and a labelled screenshot show of this document.
import {Failure} from '../../../shared/request/failure';
import {sizeOf, type Line} from '../../../shared/view/outline';
import type {Box} from '../../../shared/commands/results';
import {count} from '../../../shared/text';
import {Describer, type Shown} from '../describe';
import {isOnScreen, matches} from '../dom';
import {observer, treeToShow} from '../observer';
import type {Printed} from '../view/lines';
import {LANDMARKS} from '../view/roles';
import type {ViewNode} from '../view/tree';
import {withoutCaptions} from './noise';
import {deservesRef, Outliner, rowCountOf, type OutlineLine} from './outliner';
import {inViewingOrder} from './reading-order';
import {keepReading} from './readings';

export type Signpost = Line & {shown: Shown};

export interface ReadingOptions {
  /** The budget of the reply that the first lines go in. */
  chars: number;
  /** It is the view that comes with an action. */
  isBrief?: boolean;
}

const SUBMITS = 'form [type=submit], form :default';
const MAY_BE_SIGNPOST = `[role], [aria-level], h1, h2, h3, table, main, nav, aside, header, footer, search, form, section, ${SUBMITS}`;

/** Long text is broken between words, so that any budget can be kept to. */
function* linesOf(printed: Iterable<Printed>, outliner: Outliner, textChars: number): Generator<OutlineLine> {
  for (const each of withoutCaptions(printed)) {
    const line = outliner.toLine(each);
    if (each.isOwn || each.note) {
      yield line;
      continue;
    }
    for (let from = 0; from < line.name.length;) {
      const space = line.name.lastIndexOf(' ', from + textChars);
      const isLast = from + textChars >= line.name.length;
      let to = !isLast && space > from ? space + 1 : from + textChars;
      if (/[\udc00-\udfff]/.test(line.name.charAt(to))) to++;
      yield {...line, name: line.name.slice(from, to).trimEnd()};
      from = to;
    }
  }
}

/** Counting is far quicker than printing, and rules most large pages out. */
function mayFit(root: ViewNode, chars: number): boolean {
  let least = 0;
  const fits = (part: ViewNode | string): boolean => {
    least += typeof part === 'string' ? part.trim().length : part.facts.role.length + 1;
    return least <= 2 * chars && (typeof part === 'string' || part.parts.every(fits));
  };
  return fits(root);
}

function allIfItFits(lines: Iterable<OutlineLine>, chars: number): OutlineLine[] | undefined {
  const all: OutlineLine[] = [];
  let used = 0;
  for (const line of lines) {
    used += sizeOf(line);
    if (used > chars) return undefined;
    all.push(line);
  }
  return all;
}

export function startReading(within: Element | undefined, {chars, isBrief}: ReadingOptions): number {
  const {nodes, root: top} = treeToShow();
  const root = within ? nodes.get(within) : top;
  if (!root || root.presence === 'gone') throw new Failure('NOT_ACTIONABLE', 'the target is hidden');
  const read = (order: (outliner: Outliner) => Iterable<Printed>) => {
    const outliner = new Outliner(isBrief, chars);
    return linesOf(order(outliner), outliner, Math.min(1000, Math.floor(chars / 4)));
  };
  const inPageOrder = () => read((outliner) => outliner.print(root));
  if (within) return keepReading(inPageOrder());

  const hasDialog = !!document.querySelector('dialog[open], [role*=dialog]');
  const all = !hasDialog && mayFit(root, chars) ? allIfItFits(inPageOrder(), chars) : undefined;
  return keepReading(all?.values() ?? read((outliner) => inViewingOrder(outliner, root)));
}

/** Headings, landmarks, tables and submit buttons from the screen on, for an outline of what a snapshot left out. */
export function signposts(within: Element | undefined): Signpost[] {
  const {tree} = observer().mirror;
  const describer = new Describer();
  const hasForms = document.forms.length > 0;
  const isSignpost = (node: ViewNode) => {
    const {role, states} = node.facts;
    if (role === 'heading') return /level [1-3]/.test(states);
    if (role === 'button') return hasForms && matches(node.element, SUBMITS);
    return role === 'table' || role === 'grid' || (LANDMARKS.has(role) && !!describer.nameOf(node));
  };
  const ahead = tree
    .collectAmong(MAY_BE_SIGNPOST, (within && tree.nodes.get(within)) ?? tree.root, isSignpost)
    .values()
    .filter(({element}) => element.getBoundingClientRect().bottom > innerHeight);
  return [...ahead.take(40)].map((node) => {
    const rows = rowCountOf(node);
    const states = rows ? [count(rows, 'row')] : [];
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
