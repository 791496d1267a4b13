// The order in which a page that does not fit is shown: an open dialog, the screen, what is below, what is above.
import {isOnScreen} from '../dom';
import {observer} from '../observer';
import type {Printed, Skip} from '../view/lines';
import {DIALOGS} from '../view/roles';
import type {ViewNode} from '../view/tree';
import type {Outliner} from './outliner';

/** After this many neighbours below the screen, the rest are taken to be below it too. */
const MEASURED_NEIGHBOURS = 20;
const PARAGRAPH_PARTS = 50;

type Side = 'above' | 'below';

/** Neighbouring nodes that are off the screen. */
interface Gap {
  side: Side;
  nodes: [node: ViewNode, depth: number, muted: boolean][];
  /** The lines that they belong under, outermost first. */
  parents: Printed[];
  heading?: Printed;
  /** The line that came before them. */
  after?: Printed;
}

/** A link in a sentence stays in it. */
const isParagraph = (node?: ViewNode) =>
  !!node && node.parts.length < PARAGRAPH_PARTS && node.parts.some((part) => typeof part === 'string' && !!part.trim());

function sideFinder(): (node: ViewNode) => Side | undefined {
  let neighbours: {parent?: ViewNode; below: number; isParagraph?: boolean} = {below: 0};
  return (node) => {
    const {parent, element, facts} = node;
    if (neighbours.parent !== parent) neighbours = {parent, below: 0, isParagraph: isParagraph(parent)};
    if (neighbours.isParagraph && facts.role === 'link') return undefined;
    if (neighbours.below >= MEASURED_NEIGHBOURS && !facts.boxed) return 'below';
    const {top, bottom, height} = element.getBoundingClientRect();
    // A box with no height says nothing about where its content is.
    const isBelow = top >= innerHeight && height > 0;
    neighbours.below = isBelow ? neighbours.below + 1 : 0;
    if (isBelow) return 'below';
    return height > 0 && bottom <= 0 && element.scrollHeight + top <= 0 ? 'above' : undefined;
  };
}

class ViewingOrder {
  private readonly gaps: Gap[] = [];
  /** The lines that the next line may belong under, by depth. */
  private readonly open: Printed[] = [];
  private last?: Printed;
  private heading?: Printed;

  constructor(
    private readonly outliner: Outliner,
    private readonly root: ViewNode,
  ) {}

  *lines(): Generator<Printed> {
    const {outliner, root} = this;
    const isOpenDialog = ({facts, element}: ViewNode) =>
      DIALOGS.has(facts.role) && isOnScreen(element.getBoundingClientRect());
    const dialog = observer().mirror.tree.collectAmong('dialog, [role*=dialog i]', root, isOpenDialog).at(-1);
    if (dialog) yield* outliner.print(dialog);
    if (root === dialog) return;

    const sideOf = sideFinder();
    const skip: Skip = (node, depth, muted) => {
      if (node === dialog) return true;
      const side = sideOf(node);
      if (side) this.gapFor(side, depth).nodes.push([node, depth, muted]);
      return !!side;
    };
    let marked = 0;
    for (const printed of outliner.print(root, 0, false, skip)) {
      for (const gap of this.gaps.slice(marked))
        if (this.firstLineOf(gap)) yield this.remark(`more ${gap.side} the screen`, gap.nodes[0]?.[1]);
      marked = this.gaps.length;
      yield this.follow(printed);
    }

    for (const printed of this.offScreen(dialog)) yield {...printed, isOffScreen: true};
  }

  private *offScreen(dialog?: ViewNode): Generator<Printed> {
    const {outliner} = this;
    for (const side of ['below', 'above']) {
      const gaps = this.gaps.filter((gap) => gap.side === side && this.firstLineOf(gap));
      if (side === 'above' && gaps.length) yield this.remark('above the screen');
      for (const gap of gaps) {
        yield* this.wayBackTo(gap);
        for (const each of gap.nodes)
          for (const printed of outliner.print(...each, (node) => node === dialog)) yield this.follow(printed);
      }
    }
  }

  private firstLineOf({nodes}: Gap): Printed | undefined {
    for (const each of nodes) for (const printed of this.outliner.print(...each)) return printed;
    return undefined;
  }

  private remark = (note: string, depth = 0): Printed => ({
    line: {role: '', name: ''},
    node: this.root,
    isOwn: false,
    depth,
    note,
  });

  private follow(printed: Printed): Printed {
    this.open.length = printed.depth;
    this.open.push(printed);
    if (printed.line.role === 'heading') this.heading = printed;
    else if (printed.depth < (this.heading?.depth ?? 0)) this.heading = undefined;
    this.last = printed;
    return printed;
  }

  private gapFor(side: Side, depth: number): Gap {
    const latest = this.gaps.at(-1);
    if (latest?.side === side && latest.after === this.last) return latest;
    const gap = {side, nodes: [], parents: this.open.slice(0, depth), heading: this.heading, after: this.last};
    this.gaps.push(gap);
    return gap;
  }

  /** Says again what the gap belongs under, so that its lines are not taken for part of what came last. */
  private *wayBackTo(gap: Gap): Generator<Printed> {
    const {parents, heading, after} = gap;
    if (after === this.last) return;
    const firstOther = parents.findIndex((parent, depth) => parent.node !== this.open[depth]?.node);
    const again = firstOther < 0 ? [] : parents.slice(firstOther);
    const startsSection = this.firstLineOf(gap)?.line.role === 'heading';
    if (!startsSection && heading?.depth === parents.length && heading.node !== this.heading?.node) again.push(heading);
    if (!again.length && after && !startsSection) yield this.remark('continued', parents.length);
    for (const each of again) yield this.follow({...each, note: 'continued'});
  }
}

export const inViewingOrder = (outliner: Outliner, root: ViewNode) => new ViewingOrder(outliner, root).lines();
