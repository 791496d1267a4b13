// The mirror's nodes: a copy of what is drawn, which outlives the changes that it is compared against.
import {parentOf, possibleHosts, shadowOf} from '../dom';
import {panelsOf} from './editors';
import {readFacts, type Facts} from './facts';
import {presenceOf, type Presence} from './presence';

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

type Parts = ViewNode['parts'];

/** A node that reads its parts when they are first asked for. */
class LazyNode implements ViewNode {
  shadow: ShadowRoot | undefined;
  current = true;
  operable = false;
  isWrapper: boolean | undefined;
  private known?: Parts;

  constructor(
    public element: Element,
    readonly parent: ViewNode | undefined,
    public facts: Facts,
    readonly presence: Presence,
    private readonly readLater: (node: ViewNode) => Parts,
  ) {}

  get parts(): Parts {
    return (this.known ??= this.readLater(this));
  }

  set parts(parts) {
    this.known = parts;
  }
}

export class Tree {
  /** An element's node, read now if it had been left for later. */
  readonly nodes = {get: (element: Element) => this.byElement.get(element) ?? this.readDownTo(element)};
  /** The controls whose values can change with no mutation. */
  readonly live = new Set<ViewNode>();
  readonly root: ViewNode;
  private readonly byElement = new Map<Element, ViewNode>();
  /** The nodes whose parts are still to be read. */
  private readonly unread = new Set<ViewNode>();

  /** A lazy tree reads only what is asked for, until `finish`. It cannot tell what has changed in the rest. */
  constructor(
    private readonly onShadowRoot: (root: ShadowRoot) => void,
    private isLazy = false,
  ) {
    this.root = this.read(document.documentElement, undefined);
    if (isLazy) this.readComponents();
  }

  get size() {
    return this.byElement.size;
  }

  finish() {
    this.isLazy = false;
    for (const node of this.unread) node.parts = this.readLater(node);
  }

  /** As `collect`. Of what is still unread, it considers only the elements that match the selector. */
  collectAmong(selector: string, root: ViewNode, wanted: (node: ViewNode) => boolean): ViewNode[] {
    if (this.isLazy) for (const element of document.querySelectorAll(selector)) this.nodes.get(element);
    const found: ViewNode[] = [];
    walk(root, (node) => {
      if (node.presence === 'shown' && wanted(node)) found.push(node);
      return !this.unread.has(node);
    });
    return found;
  }

  /** document.open() swaps the root element. The old root node stands in for it, so that the two can be compared. */
  takeNewRoot() {
    const {root, byElement} = this;
    byElement.delete(root.element);
    root.element = document.firstElementChild ?? document.createElement('html');
    byElement.set(root.element, root);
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
      if (this.byElement.get(node.element) === node) this.byElement.delete(node.element);
    });
  }

  /** No selector reaches into a shadow root, or knows a custom element's role, so these are never left for later. */
  private readComponents() {
    for (const element of possibleHosts()) {
      const hasShadow = !!shadowOf(element);
      const node = (hasShadow || element.localName.includes('-')) && this.nodes.get(element);
      if (node && hasShadow && this.unread.has(node)) walk(node, () => true);
    }
  }

  private readDownTo(element: Element): ViewNode | undefined {
    const outer = this.isLazy && parentOf(element);
    const parent = outer && this.nodes.get(outer);
    if (parent && this.unread.has(parent)) parent.parts = this.readLater(parent);
    return this.byElement.get(element);
  }

  private readonly readLater = (node: ViewNode): Parts => {
    this.unread.delete(node);
    // The element may have gone, or have moved and been given another node.
    return this.byElement.get(node.element) === node ? this.readParts(node, false) : [];
  };

  private read(element: Element, parent: ViewNode | undefined): ViewNode {
    const facts = readFacts(element);
    const presence = presenceOf(element, facts);
    const node = new LazyNode(element, parent, facts, presence, this.readLater);
    this.byElement.set(element, node);
    if (facts.live && presence !== 'gone') this.live.add(node);
    if (this.isLazy) this.unread.add(node);
    else node.parts = this.readParts(node, false);
    return node;
  }

  private readParts(node: ViewNode, reuse: boolean): Parts {
    const {element, presence, facts} = node;
    const parts: Parts = [];
    if (presence === 'gone') return parts;
    const showsText =
      presence === 'shown' && !facts.hidesText && !(element instanceof HTMLDetailsElement && !element.open);
    const add = (child: Node) => {
      if (child.nodeType === Node.ELEMENT_NODE) {
        if (showsText && raisesDigits(child as Element)) parts.push('^');
        const known = reuse ? this.byElement.get(child as Element) : undefined;
        parts.push(known?.parent === node && known.current ? known : this.read(child as Element, node));
      } else if (showsText && child.nodeType === Node.TEXT_NODE) parts.push((child as Text).data);
    };

    if (facts.opaque) {
      if (facts.role === 'textbox' && !facts.live) panelsOf(element).forEach(add);
      return parts;
    }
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
