// Keeps the tree equal to the page: by mutations where there are some, and by a quick sweep where there are none.
import type {Diff} from '../../../shared/view/diff';
import {matches} from '../dom';
import {askHooks} from '../hooks/channel';
import {markSecret} from '../secrets';
import {hasDrifted, readFacts, sameFacts} from './facts';
import {forgetGeneratedText} from './generated';
import {presenceOf} from './presence';
import {refresh} from './refresh';
import {findDrift, type Drift} from './sweep';
import {ancestry, Tree, walk, type ViewNode} from './tree';

const OBSERVED = {subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true};
/** Events after which anything, anywhere, may look different. */
const STIRRING = ['load', 'error', 'toggle', 'change', 'transitionend', 'animationend'];
/** Attributes that change the facts of what is inside. */
const INHERITED = new Set(['disabled', 'aria-disabled', 'contenteditable', 'open']);
/** After any other attribute, this many of the nodes inside are read again; the sweep covers the rest. */
const RESTYLED_NODES = 300;

const isSheet = (node: Node | null) => node instanceof Element && matches(node, 'style, link[rel~=stylesheet]');
const holdsSheet = (nodes: NodeList) => Array.prototype.some.call(nodes, isSheet);
export const touchesSheet = ({target, addedNodes, removedNodes}: MutationRecord) =>
  isSheet(target) || isSheet(target.parentNode) || holdsSheet(addedNodes) || holdsSheet(removedNodes);

const settingOf = (counts: unknown) => JSON.stringify([innerWidth, innerHeight, location.hash, counts]);

/** What mutations have touched, and is yet to be read again. */
export class DirtyNodes {
  readonly content = new Set<ViewNode>();
  /** With how many of the nodes inside to check. */
  readonly attributes = new Map<ViewNode, number>();
}

export class Mirror {
  readonly tree: Tree;
  readonly roots = new Set<ShadowRoot>();
  private readonly observer: MutationObserver;
  private counts = askHooks('counts');
  /** Style may have changed how nodes that were not read again flow, which a sweep does not look at. */
  private isRestyled = false;
  private width = innerWidth;
  /** How things stood at the last sweep, until anything stirs in the page. */
  private stillIn?: string;
  private readonly stopped = new AbortController();

  constructor(
    private readonly onMutations: (records: MutationRecord[]) => void,
    isLazy = false,
  ) {
    this.observer = new MutationObserver(onMutations);
    this.observe(document);
    const onShadowRoot = (root: ShadowRoot) => {
      this.roots.add(root);
      this.observe(root);
    };
    this.tree = new Tree(onShadowRoot, isLazy);
  }

  stop() {
    this.observer.disconnect();
    this.stopped.abort();
  }

  /** Hands over mutations that the observer has not yet been called for. */
  drain() {
    const records = this.observer.takeRecords();
    if (records.length) this.onMutations(records);
  }

  /** Returns whether the mutation is in something that is drawn. */
  note(record: MutationRecord, dirtyNodes: DirtyNodes): boolean {
    const {target, attributeName} = record;
    if (attributeName === 'type' && record.oldValue?.toLowerCase() === 'password') markSecret(target as Element);
    this.stillIn = undefined;
    if (touchesSheet(record)) {
      this.isRestyled = true;
      forgetGeneratedText();
    }
    const element =
      target instanceof ShadowRoot ? target.host : target instanceof Element ? target : target.parentElement;
    if (!element) return target === document;

    const node = this.tree.nodes.get(element);
    const host = node?.shadow ? node : this.tree.nodes.get(element.parentElement ?? element);
    if (host?.shadow && (!attributeName || attributeName === 'slot')) this.noteSlots(host.shadow, dirtyNodes);
    const root = element.getRootNode();
    if (root instanceof ShadowRoot && (!attributeName || attributeName === 'name')) this.noteSlots(root, dirtyNodes);

    if (node && attributeName) {
      dirtyNodes.attributes.set(
        node,
        INHERITED.has(attributeName) ? Infinity : (dirtyNodes.attributes.get(node) ?? RESTYLED_NODES),
      );
      if (attributeName === 'open') dirtyNodes.content.add(node);
      return node.presence !== 'gone';
    }
    const drawn = node ?? this.nearestNode(element);
    if (!drawn) return false;
    // Whether it is decoration depends on what it holds.
    if (drawn.presence === 'gone' || drawn.element.ariaHidden)
      dirtyNodes.attributes.set(drawn, dirtyNodes.attributes.get(drawn) ?? 1);
    if (drawn.presence === 'gone' || (!node && !drawn.facts.opaque)) return false;
    dirtyNodes.content.add(drawn);
    return true;
  }

  apply(dirtyNodes: DirtyNodes, diff?: Diff<Element>) {
    if (this.tree.root.element !== document.documentElement) {
      this.tree.takeNewRoot();
      refresh(this.tree, [this.tree.root], diff);
      return;
    }
    for (const [root, most] of dirtyNodes.attributes) {
      let left = most;
      if (root.current) walk(root, (node) => left-- > 0 && this.recheck(node, dirtyNodes.content));
      this.isRestyled ||= left < 0 && most > 1;
    }
    refresh(this.tree, dirtyNodes.content, diff);
    dirtyNodes.content.clear();
    dirtyNodes.attributes.clear();
  }

  /** Whether nothing has happened since the last sweep that could change what is off screen. */
  hasLainStill(): boolean {
    const counts = askHooks('counts');
    const isStill = !!counts && settingOf(counts) === this.stillIn && !document.getAnimations().length;
    return isStill && !this.driftedControls().length;
  }

  /** Takes in what changed with no mutation. With `onScreenOnly`, it looks at the screen and at the form controls. */
  sweep(diffFor: (drift: Drift, isLate: boolean) => Diff<Element> | undefined, onScreenOnly: boolean) {
    const counts = askHooks('counts');
    const hasNewRoots = counts?.shadowRoots !== this.counts?.shadowRoots;
    const hasLateValues = counts?.lateValues !== this.counts?.lateValues;
    this.isRestyled ||= counts?.sheetEdits !== this.counts?.sheetEdits;
    this.counts = counts;
    this.stillIn = document.getAnimations().length ? undefined : settingOf(counts);

    const found = findDrift(this.tree.root, {onScreenOnly: onScreenOnly && !hasNewRoots, hasNewRoots});
    if (onScreenOnly) {
      const known = new Set(found.map(({node}) => node));
      for (const node of this.driftedControls())
        if (!ancestry(node).some((each) => known.has(each))) found.push({node, kind: 'value'});
    }
    for (const [diff, drifts] of Map.groupBy(found, (drift) =>
      diffFor(drift, hasLateValues && drift.kind === 'value'),
    )) {
      for (const {node, kind} of drifts) if (kind === 'presence') node.current = false;
      refresh(this.tree, new Set(drifts.map(({node, kind}) => (kind === 'presence' && node.parent) || node)), diff);
    }
    for (const root of this.roots) if (!root.isConnected) this.roots.delete(root);
  }

  /** Costs as much as a full read, so it is left until the page is to be shown, and done only after a restyling. */
  reflow() {
    if (!this.isRestyled && this.width === innerWidth) return;
    forgetGeneratedText();
    const dirtyNodes = new DirtyNodes();
    dirtyNodes.attributes.set(this.tree.root, Infinity);
    this.apply(dirtyNodes);
    this.isRestyled = false;
    this.width = innerWidth;
  }

  private driftedControls(): ViewNode[] {
    return [...this.tree.live].filter(({element, facts}) => hasDrifted(element, facts));
  }

  /** Returns whether the node stays, so that its children are worth checking. */
  private recheck(node: ViewNode, dirty: Set<ViewNode>): boolean {
    const {element, parent, facts: was} = node;
    if (!element.isConnected) return false;
    const facts = readFacts(element);
    const isReshaped = facts.role !== was.role || facts.inline !== was.inline || facts.opaque !== was.opaque;
    if (parent && (isReshaped || presenceOf(element, facts) !== node.presence)) {
      dirty.add(parent);
      return (node.current = false);
    }
    if (node.presence === 'gone') node.facts = facts;
    else if (!sameFacts(facts, was)) dirty.add(node);
    return true;
  }

  private nearestNode(element: Element): ViewNode | undefined {
    const parent = element.parentElement;
    return parent ? (this.tree.nodes.get(parent) ?? this.nearestNode(parent)) : undefined;
  }

  private noteSlots(root: ShadowRoot, dirtyNodes: DirtyNodes) {
    for (const slot of root.querySelectorAll('slot')) {
      const node = this.tree.nodes.get(slot);
      if (node && ancestry(node).every(({current}) => current)) dirtyNodes.content.add(node);
    }
  }

  private observe(root: Document | ShadowRoot) {
    this.observer.observe(root, OBSERVED);
    const options = {capture: true, passive: true, signal: this.stopped.signal};
    for (const type of STIRRING) root.addEventListener(type, () => (this.stillIn = undefined), options);
  }
}
