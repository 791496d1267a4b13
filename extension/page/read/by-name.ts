// Finds elements by their role, their name or their text.
import {fold, holdsFolded} from '../../../shared/text';
import {elementsWithWords} from '../act/words';
import {Describer} from '../describe';
import {closest, encloses} from '../dom';
import {secrets} from '../secrets';
import {hintFor} from '../view/hints';
import {isOperable} from '../view/lines';
import {textOf} from '../view/names';
import {CONTROLS, isEditingHost, NAMED_BY_CONTENT} from '../view/roles';
import {ancestry, childrenOf, collect, walk, type ViewNode} from '../view/tree';

export interface Hit {
  element: Element;
  exact: boolean;
}

/** The nodes that match, and whether each does exactly. */
type Hits = Map<ViewNode, boolean>;

/** Cell borders and the mark of a clipped name are the outline's, not the page's. */
export const comparable = (text: string) => fold(text.replace(/ (\| +)+/g, ' ').replace(/\d*…$/, ''));

const isClickable = (node: ViewNode) => !node.facts.role && isOperable(node);

/** The deepest nodes whose own run of text holds the needle. */
function textHits(root: ViewNode, needle: string): Map<ViewNode, boolean> {
  const hits = new Map<ViewNode, boolean>();
  const runsIn = (node: ViewNode): string =>
    node.parts.reduce<string>((text, part) => {
      if (typeof part === 'string') return text + part;
      if (part.presence === 'gone') return text;
      return text + (part.facts.inline || part.facts.role === 'link' ? runsIn(part) : '\n');
    }, '');
  const narrow = (node: ViewNode) => {
    const text = runsIn(node);
    if (text.length < needle.length || !fold(secrets.hide(text)).includes(needle)) return false;
    const inner = childrenOf(node).filter(
      (child) => (child.facts.inline || child.facts.role === 'link') && narrow(child),
    );
    if (inner.length) return true;
    if (!holdsFolded(text, needle)) return false;
    hits.set(node, fold(text) === needle || text.split('\n').some((run) => fold(run) === needle));
    return true;
  };
  walk(root, (node) => {
    if (node === root || !(node.facts.inline || node.facts.role === 'link')) narrow(node);
  });
  return hits;
}

/** What text stands for: the control that it lies in or labels, or else itself. */
function meantBy(node: ViewNode, role: string | undefined, root: ViewNode, {nodes}: Describer): ViewNode {
  if (role === 'text') return node;
  const owner = ancestry(node)
    .take(6)
    .find((each) => NAMED_BY_CONTENT.has(each.facts.role) || isOperable(each));
  // Part of a clickable card's text means that part, which may have a handler of its own.
  const isInCard = !!owner?.operable && !NAMED_BY_CONTENT.has(owner.facts.role);
  if (isInCard && role !== 'clickable' && fold(textOf(owner)) !== fold(textOf(node))) return node;

  const labelled = (closest(node.element, 'label') as HTMLLabelElement | undefined)?.control;
  const control = owner ?? (labelled && nodes.get(labelled)) ?? node;
  const isOutOfScope = NAMED_BY_CONTENT.has(control.facts.role) && !encloses(root.element, control.element);
  return control.presence === 'shown' && !isOutOfScope ? control : node;
}

function nameHits(root: ViewNode, role: string | undefined, needle: string, describer: Describer): Hits {
  const hits: Hits = new Map();
  const isCandidate = (node: ViewNode) => {
    const {facts} = node;
    if (role === 'clickable') return !!facts.label && isClickable(node);
    if (role) return facts.role === role;
    return facts.role ? facts.role !== 'cell' : !!facts.label;
  };
  walk(root, (node) => {
    if (node.presence !== 'shown' || !isCandidate(node)) return;
    const name = describer.nameOf(node);
    const shown = name || (role ? textOf(node) : '');
    if (needle ? holdsFolded(shown, needle) : !shown) hits.set(node, fold(shown) === needle);
    else if (!name && CONTROLS.has(node.facts.role) && fold(hintFor(node.element, !node.facts.opaque)) === needle)
      hits.set(node, false);
  });
  return hits;
}

/** Words and links in a rich-text editor, whose content the mirror keeps only as its value. */
function editorHits(root: ViewNode, role: string | undefined, name: string): Hit[] {
  const needle = comparable(name);
  const holders = collect(root, ({facts}) => facts.opaque && !facts.live)
    .filter(({facts, element}) => isEditingHost(element) && holdsFolded(secrets.hide(facts.value), needle))
    .flatMap(({element}) => elementsWithWords(element, name));
  const elements = role === 'link' ? holders.flatMap((holder) => holder.closest('a[href]') ?? []) : holders;
  return [...new Set(elements)].map((element) => ({element, exact: false}));
}

export function byName(root: ViewNode, role: string | undefined, name: string | undefined): Hit[] {
  const hasRole = (node: ViewNode) => (role === 'clickable' ? isClickable(node) : node.facts.role === role);
  if (name === undefined) return collect(root, hasRole).map(({element}) => ({element, exact: true}));

  const describer = new Describer();
  // A bar may be a cell's border, or the page's own text.
  const hasOwnBar = name.includes(' | ') && fold(textOf(root)).includes(fold(name));
  const needle = hasOwnBar ? fold(name) : comparable(name);
  const hits = role === 'text' ? new Map<ViewNode, boolean>() : nameHits(root, role, needle, describer);
  const isByText = !role || role === 'text' || role === 'clickable';
  for (const [node, exact] of isByText && needle ? textHits(root, needle) : []) {
    const meant = meantBy(node, role, root, describer);
    if (role !== 'clickable' || hasRole(meant)) hits.set(meant, exact || (hits.get(meant) ?? false));
  }
  if (!hits.size && role === 'clickable') {
    for (const node of collect(root, hasRole)) {
      if (holdsFolded(textOf(node), needle) || fold(hintFor(node.element)) === needle) hits.set(node, false);
    }
  }
  if (!hits.size && needle && (!role || role === 'text' || role === 'link')) return editorHits(root, role, name);

  // A list item that holds the text only because a nested one does is not a second match.
  for (const node of [...hits.keys()]) {
    for (const outer of ancestry(node.parent))
      if (outer.facts.role === node.facts.role && hits.get(outer) === false) hits.delete(outer);
  }
  const ordered = hits.size > 1 ? collect(root, (node) => hits.has(node)) : [...hits.keys()];
  return ordered.map((node) => ({element: node.element, exact: hits.get(node) ?? false}));
}
