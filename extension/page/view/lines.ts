// Turns the mirror's nodes into the lines that an agent reads.
import {MASK, type CELL_BORDER, type Line} from '../../../shared/view/outline';
import {clip, squash} from '../../../shared/text';
import {hideIn, isSecret, secrets} from '../secrets';
import {hintFor} from './hints';
import {contentName, Namer, textOf} from './names';
import {looksOperable} from './operable';
import {CELLS, CHECKABLE, CONTROLS, DIALOGS, GROUPS, NAMED_BY_CONTENT} from './roles';
import {ancestry, childrenOf, walk, type ViewNode} from './tree';

const NAME_CHARS = 150;
const EXCERPT_CHARS = 80;
const SIMPLE_NODES = 60;
export const VALUE_CHARS = 300;
const CELL_BREAK = '\u0000';
/** Roles that say nothing unless they have a name. */
const QUIET = new Set(['img', 'group', 'list', 'figure', 'form']);

export interface Printed {
  line: Line;
  node: ViewNode;
  depth: number;
  /** The line is the node itself, not text within it. */
  isOwn: boolean;
  /** What the node holds, when that goes on its own line. */
  pieces?: (Printed | typeof CELL_BORDER)[];
  note?: string;
  isOffScreen?: boolean;
}

/** An option may hold a control of its own, such as a cross, but the part with all its text is the option. */
const isInControl = (node: ViewNode) =>
  ancestry(node.parent).some((outer) => {
    const {role} = outer.facts;
    if (role === 'option') return textOf(outer) === textOf(node);
    return role === 'button' || role === 'link' || CHECKABLE.has(role);
  });

/** A component's own element, or a cell, that is filled by the one control in it. */
function wrapsOneControl(node: ViewNode): boolean {
  let [inner, ...others] = childrenOf(node);
  while (inner && !others.length && !CONTROLS.has(inner.facts.role)) [inner, ...others] = childrenOf(inner);
  if (!inner || others.length || node.element.getAttribute('draggable') === 'true') return false;
  const area = ({element}: ViewNode) => {
    const {width, height} = element.getBoundingClientRect();
    return width * height;
  };
  return 2 * area(inner) >= area(node) && textOf(inner) === textOf(node);
}

export function isOperable(node: ViewNode): boolean {
  if (CONTROLS.has(node.facts.role)) return false;
  if (node.element.isConnected)
    node.operable =
      node.presence === 'shown' && looksOperable(node.element) && !isInControl(node) && !wrapsOneControl(node);
  return node.operable;
}

/** Whether the node's text runs on in its parent's line. */
export const flowsInline = (node: ViewNode) =>
  (node.facts.inline || (CELLS.has(node.facts.role) && !node.facts.states)) && !isOperable(node);

/** Small, and with no controls inside: one thing to click, not a surface that holds others. */
export function isSimple(root: ViewNode): boolean {
  if (GROUPS.has(root.facts.role)) return false;
  let left = root.element instanceof SVGSVGElement && root.element.clientWidth > 100 ? 0 : SIMPLE_NODES;
  walk(root, (node) => {
    if (node !== root && node.presence === 'shown' && CONTROLS.has(node.facts.role)) left = 0;
    return --left > 0;
  });
  return left > 0;
}

/** A node's runs of text and the children between them. */
export function itemsOf(owner: ViewNode): (ViewNode | string)[] {
  const items: (ViewNode | string)[] = [];
  const keepsLines = owner.element.localName === 'pre';
  let run = '';
  const endRun = () => {
    const cells = run.split(CELL_BREAK).map((cell) => (keepsLines ? cell.trimEnd() : squash(cell)));
    const text = cells.slice(cells.findIndex(Boolean), cells.findLastIndex(Boolean) + 1).join(' | ');
    if (text) items.push(hideIn(owner.element, text));
    run = '';
  };
  const visit = (node: ViewNode) => {
    for (const part of node.parts) {
      if (typeof part === 'string') run += part;
      else if (part.presence === 'gone') continue;
      else if (flowsInline(part)) {
        if (!part.facts.inline) run += CELL_BREAK;
        visit(part);
      } else {
        if (run) endRun();
        items.push(part);
      }
    }
  };
  visit(owner);
  if (run) endRun();
  return items;
}

/** Prints nodes as they are in the mirror at one moment. */
export class Printer extends Namer {
  /** The node as one line, whether or not an outline would show it. */
  describe(node: ViewNode): Line {
    const line = this.ownLine(node) ?? {role: node.facts.role || 'text', name: clip(textOf(node), NAME_CHARS)};
    // With no outline below it, a dialog or a row that has no name is known by its text.
    if (!line.name && (DIALOGS.has(line.role) || line.role === 'row'))
      return {...line, name: clip(textOf(node), EXCERPT_CHARS)};
    return line;
  }

  ownLine(node: ViewNode): Line | undefined {
    const {element, facts} = node;
    if (node.presence !== 'shown') return undefined;
    const operable = isOperable(node);
    if (!facts.role && !operable) return undefined;

    let name = this.nameOf(node);
    const isLeaf = operable && isSimple(node);
    if (!name && isLeaf) name = contentName(node);
    if (!name && !operable && QUIET.has(facts.role)) return undefined;
    const states = facts.states ? facts.states.split(',') : [];
    if (operable && element.getAttribute('draggable') === 'true') states.push('draggable');
    if (operable && facts.role) states.push('clickable');
    const line: Line = {role: facts.role || 'clickable', name: clip(name, NAME_CHARS), states};
    // A name such as × or 🗑 says little more than none.
    const isKnownByText = DIALOGS.has(facts.role) || facts.role === 'row';
    const needsHint = (operable || CONTROLS.has(facts.role)) && !isKnownByText && !/[\p{L}\p{N}]/u.test(name);
    if (needsHint)
      line.hint = clip(secrets.hide(squash(hintFor(element, (isLeaf || !operable) && !facts.opaque))), 40) || undefined;
    if (line.hint === name) delete line.hint;
    if (facts.value) line.value = isSecret(element, name) ? MASK : clip(secrets.hide(facts.value), VALUE_CHARS);
    if (facts.optionsKey) line.optionsKey = facts.optionsKey;
    if (states.includes('invalid')) line.error = clip(this.errorOf(node), NAME_CHARS) || undefined;
    return line;
  }

  /** Whether the text within a node is already said by its line. */
  saysItsText(node: ViewNode, line: Line | undefined): boolean {
    if (!line?.name || !(node.operable || NAMED_BY_CONTENT.has(line.role) || CELLS.has(line.role))) return false;
    return line.name === contentName(node) || line.name === textOf(node);
  }

  /** The node and all below it. `skip` may claim any block, to leave it out or print it later. */
  *print(node: ViewNode, depth = 0, muted = false, skip?: Skip): Generator<Printed> {
    const line = this.ownLine(node);
    const items = itemsOf(node);
    const isMuted = (muted && !GROUPS.has(node.facts.role)) || this.saysItsText(node, line);
    const [only] = items;

    if (line && !line.name && !CONTROLS.has(line.role) && items.length === 1 && typeof only === 'string') {
      if (isMuted) return;
      if (only.length <= NAME_CHARS) {
        const named = {line: {...line, name: only}, node, depth, isOwn: true};
        if (!this.leavesOut(named)) yield named;
        return;
      }
    }
    // A list item that is just one link says no more than the link.
    const isWrapper = line?.role === 'listitem' && !line.name && !node.operable && items.length <= 1;
    const isEmpty =
      !items.length && !node.facts.opaque && !node.operable && !line?.name && !CONTROLS.has(node.facts.role);
    const isShown = line && !isWrapper && !isEmpty && !(muted && !node.operable && !CONTROLS.has(line.role));
    const own = isShown ? {line, node, depth, isOwn: true} : undefined;
    const isPrinted = !!own && !this.leavesOut(own);
    if (isPrinted) yield own;
    yield* this.printItems(node, items, isPrinted ? depth + 1 : depth, isMuted, skip);
  }

  /** For a printer that keeps back what tells an agent nothing. */
  leavesOut: (printed: Printed) => boolean = () => false;

  protected *printItems(node: ViewNode, items: (ViewNode | string)[], depth: number, muted: boolean, skip?: Skip) {
    for (const item of items) {
      if (typeof item !== 'string') {
        if (!skip?.(item, depth, muted)) yield* this.print(item, depth, muted, skip);
      } else if (!muted) {
        const text: Printed = {line: {role: '', name: item}, node, depth, isOwn: false};
        if (!this.leavesOut(text)) yield text;
      }
    }
  }
}

export type Skip = (node: ViewNode, depth: number, muted: boolean) => boolean;
