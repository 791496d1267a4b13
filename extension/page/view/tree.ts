// The mirror's nodes: a copy of what is drawn, which outlives the changes that it is compared against.
import {shadowOf} from '../dom';
import {presenceOf, readFacts, type Facts, type Presence} from './facts';

export interface ViewNode {
  element: Element;
  parent: ViewNode | undefined;
  facts: Facts;
  presence: Presence;
  /** Text and children, in drawing order. Empty for what is gone. */
  parts: (ViewNode | string)[];
  shadow: ShadowRoot | undefined;
  /** False once it has been replaced or removed. */
  current: boolean;
  /** As last judged, for when the element can no longer be asked. */
  operable: boolean;
  /** It shows nothing but its children. Kept by the sweep, until the node is read again. */
  isWrapper?: boolean;
}

export function* ancestry(node?: ViewNode): Generator<ViewNode> {
  for (let each = node; each; each = each.parent) yield each;
}

/** Visits the node and all below it, in drawing order. Returning false skips a node's children. */
export function walk(root: ViewNode, visit: (node: ViewNode) => unknown) {
  if (visit(root) === false) return;
  for (const part of root.parts) if (typeof part !== 'string') walk(part, visit);
}

export function collect(root: ViewNode, wanted: (node: ViewNode) => boolean): ViewNode[] {
  const found: ViewNode[] = [];
  walk(root, (node) => {
    if (node.presence === 'shown' && wanted(node)) found.push(node);
  });
  return found;
}

export const childrenOf = (node: ViewNode) =>
  node.parts.filter((part): part is ViewNode => typeof part !== 'string' && part.presence !== 'gone');

/** Run together, $12 and its raised 99 would read as $1299. */
const raisesDigits = (element: Element) =>
  element.localName === 'sup' &&
  /^\d/.test(element.textContent) &&
  /\d$/.test(element.previousSibling?.textContent ?? '');

export class Tree {
  readonly nodes = new Map<Element, ViewNode>();
  /** The controls whose values can change with no mutation. */
  readonly live = new Set<ViewNode>();
  readonly root: ViewNode;

  constructor(private readonly onShadowRoot: (root: ShadowRoot) => void) {
    this.root = this.read(document.documentElement, undefined);
  }

  /** Reads the node's own text and children again, keeping the children that are still current. */
  reread(node: ViewNode) {
    const before = node.parts;
    node.facts = readFacts(node.element);
    node.parts = this.readParts(node, true);
    node.isWrapper = undefined;
    const kept = new Set(node.parts);
    for (const part of before) if (typeof part !== 'string' && !kept.has(part)) this.drop(part);
  }

  private drop(root: ViewNode) {
    walk(root, (node) => {
      node.current = false;
      this.live.delete(node);
      if (this.nodes.get(node.element) === node) this.nodes.delete(node.element);
    });
  }

  private read(element: Element, parent: ViewNode | undefined): ViewNode {
    const facts = readFacts(element);
    const presence = presenceOf(element, facts);
    const node: ViewNode = {
      element,
      parent,
      facts,
      presence,
      parts: [],
      shadow: undefined,
      current: true,
      operable: false,
      isWrapper: undefined,
    };
    this.nodes.set(element, node);
    if (facts.live && presence !== 'gone') this.live.add(node);
    node.parts = this.readParts(node, false);
    return node;
  }

  private readParts(node: ViewNode, reuse: boolean): ViewNode['parts'] {
    const {element, presence, facts} = node;
    const parts: ViewNode['parts'] = [];
    if (presence === 'gone' || facts.opaque) return parts;
    const showsText =
      presence === 'shown' && !facts.hidesText && !(element instanceof HTMLDetailsElement && !element.open);
    const add = (child: Node) => {
      if (child.nodeType === Node.ELEMENT_NODE) {
        if (showsText && raisesDigits(child as Element)) parts.push('^');
        const known = reuse ? this.nodes.get(child as Element) : undefined;
        parts.push(known?.parent === node && known.current ? known : this.read(child as Element, node));
      } else if (showsText && child.nodeType === Node.TEXT_NODE) parts.push((child as Text).data);
    };

    const shadow = node.shadow ?? shadowOf(element);
    if (shadow && !node.shadow) this.onShadowRoot((node.shadow = shadow));
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : undefined;
    if (assigned?.length) assigned.forEach(add);
    // Most elements hold only text, which is quicker to take whole than node by node.
    else if (!shadow && !element.firstElementChild) {
      const own = showsText ? element.textContent : '';
      const text = presence === 'shown' ? facts.before + own + facts.after : '';
      return text ? [text] : parts;
    } else for (let child = (shadow ?? element).firstChild; child; child = child.nextSibling) add(child);
    const hasGenerated = presence === 'shown' && (facts.before || facts.after);
    return hasGenerated ? [facts.before, ...parts, facts.after].filter(Boolean) : parts;
  }
}
