// Finds the elements that a selector means.
import {distance} from 'fastest-levenshtein';
import {Failure, messageOf} from '../../../shared/request/failure';
import type {Selector} from '../../../shared/view/target';
import {fold, holdsFolded} from '../../../shared/text';
import {controlFor, type Purpose} from '../act/element';
import {Describer} from '../describe';
import {closest, encloses} from '../dom';
import {observer} from '../observer';
import {secretFields, secrets} from '../secrets';
import {isOperable} from '../view/lines';
import {textOf} from '../view/names';
import {hintFor} from '../view/operable';
import {CONTROLS, NAMED_BY_CONTENT} from '../view/roles';
import {ancestry, childrenOf, collect, walk, type ViewNode} from '../view/tree';

interface Hit {
  element: Element;
  exact: boolean;
}

export interface Matches {
  /** Comparable between frames: the higher rank wins. */
  rank: number;
  elements: Element[];
}

const ROLE_SPELLINGS = new Map(Object.entries({image: 'img', iframe: 'frame', paragraph: 'text', generic: 'text'}));
/** Cell borders and the mark of a clipped name are the outline's, not the page's. */
const comparable = (text: string) => fold(text.replaceAll(' | ', ' ').replace(/\d*…$/, ''));

const isControl = (node: ViewNode) => CONTROLS.has(node.facts.role) || isOperable(node);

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

function byName(root: ViewNode, role: string | undefined, name: string | undefined): Hit[] {
  const describer = new Describer();
  const hasRole = (node: ViewNode) =>
    role === 'clickable' ? !node.facts.role && isOperable(node) : node.facts.role === role;
  if (name === undefined) return collect(root, hasRole).map(({element}) => ({element, exact: true}));

  const needle = comparable(name);
  const hits = new Map<ViewNode, boolean>();
  const isByText = !role || role === 'text' || role === 'clickable';
  walk(root, (node) => {
    const {facts} = node;
    if (node.presence !== 'shown' || (role && !isByText ? facts.role !== role : !facts.role && !facts.label)) return;
    if (isByText && (role === 'text' || facts.role === 'cell' || (role === 'clickable' && !hasRole(node)))) return;
    const named = describer.nameOf(node);
    const shown = named || (role && textOf(node)) || '';
    if (needle ? holdsFolded(shown, needle) : !shown) hits.set(node, fold(shown) === needle);
    else if (!named && CONTROLS.has(facts.role) && fold(hintFor(node.element)) === needle) hits.set(node, false);
  });

  for (const [node, exact] of isByText && needle ? textHits(root, needle) : []) {
    // Text in a control, or in its label, stands for the control.
    const owner = ancestry(node)
      .take(6)
      .find((each) => NAMED_BY_CONTENT.has(each.facts.role) || isOperable(each));
    const labelled = (closest(node.element, 'label') as HTMLLabelElement | undefined)?.control;
    const stand = role === 'text' ? node : (owner ?? (labelled && describer.nodes.get(labelled)) ?? node);
    const isWhole = role === 'text' || stand === node || !stand.facts.role || !NAMED_BY_CONTENT.has(stand.facts.role);
    const hit = stand.presence === 'shown' && (isWhole || encloses(root.element, stand.element)) ? stand : node;
    const chosen =
      owner?.operable &&
      !NAMED_BY_CONTENT.has(owner.facts.role) &&
      role !== 'clickable' &&
      fold(textOf(owner)) !== fold(textOf(node))
        ? node
        : hit;
    if (role !== 'clickable' || hasRole(chosen)) hits.set(chosen, exact || (hits.get(chosen) ?? false));
  }
  if (!hits.size && role === 'clickable') {
    for (const node of collect(root, hasRole)) {
      if (holdsFolded(textOf(node), needle) || fold(hintFor(node.element)) === needle) hits.set(node, false);
    }
  }

  // A list item that holds the text only because a nested one does is not a second match.
  for (const node of [...hits.keys()]) {
    for (const outer of ancestry(node.parent))
      if (outer.facts.role === node.facts.role && hits.get(outer) === false) hits.delete(outer);
  }
  const ordered = hits.size > 1 ? collect(root, (node) => hits.has(node)) : [...hits.keys()];
  return ordered.map((node) => ({element: node.element, exact: hits.get(node) ?? false}));
}

const allRoots = () => [document, ...observer().mirror.roots];

/** A selector that tests an attribute could spell out a secret that the attribute holds, one guess at a time. */
function refuseGuessing(css: string) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${css} {}`);
  // Serialising undoes escapes. A selector that does not parse as a rule is checked as written.
  const normal = (sheet.cssRules[0] as CSSStyleRule | undefined)?.selectorText ?? css;
  if (!sheet.cssRules.length && css.includes('[')) throw new Failure('PROTOCOL', 'the css: selector is not valid');
  for (const [, attribute = ''] of normal.matchAll(/\[(?:\*?\|)?([^\]=~|^$*\s]+)[~|^$*]?=/g)) {
    const name = attribute.toLowerCase();
    const holders = allRoots().flatMap((root) => [...root.querySelectorAll(`[${name}]`)]);
    const holdsSecret = (element: Element) => {
      const value = element.getAttribute(name) ?? '';
      return name !== 'type' && secrets.mask(value) !== value;
    };
    if ((name === 'value' && secretFields().some((field) => field.isConnected)) || holders.some(holdsSecret)) {
      throw new Failure('PERM_DENIED', `a selector may not test ${name} here, because it can hold a secret`, {
        hint: 'Name the element by its role and name, or by its id.',
      });
    }
  }
}

function byCss(css: string, within?: Element): Element[] {
  refuseGuessing(css);
  try {
    const found = allRoots().flatMap((root) => [...root.querySelectorAll(css)]);
    return within ? found.filter((element) => element !== within && encloses(within, element)) : found;
  } catch (error) {
    throw new Failure('PROTOCOL', `the css: selector is not valid: ${messageOf(error)}`);
  }
}

/** `hidden` also admits elements that are not drawn, below every one that is. */
export function match(selector: Selector, purpose: Purpose, within: Element | undefined, hidden: boolean): Matches {
  const {nodes, root: top} = observer().mirror.tree;
  const root = within ? nodes.get(within) : top;
  let hits: Hit[];
  if (selector.kind === 'named') {
    const role = ROLE_SPELLINGS.get(selector.role ?? '') ?? selector.role;
    hits = root ? byName(root, role, selector.name) : [];
    if (!hits.length && hidden) hits = hiddenByName(selector.name, role, within);
  } else {
    const css = selector.kind === 'css' ? selector.css : `#${CSS.escape(selector.id)}`;
    hits = byCss(css, within).map((element) => ({element, exact: true}));
  }

  const modal = [...document.querySelectorAll(':modal, [aria-modal=true]')].findLast((each) => each.checkVisibility());
  let best: Matches = {rank: -1, elements: []};
  for (const {element, exact} of hits) {
    const node = nodes.get(element);
    const isDrawn =
      node?.presence === 'shown' || !!element.parentElement?.closest('select, [contenteditable]')?.checkVisibility();
    if (!isDrawn && !hidden) continue;
    const isActing = purpose !== 'any';
    const fits = isActing && purpose !== 'pointer' && purpose !== 'keys' && !!controlFor(element, purpose);
    const isOwnFit = fits && controlFor(element, purpose) === element;
    const isNamed = selector.kind === 'named';
    const rank =
      32 * Number(isDrawn) +
      16 * Number(fits) +
      8 * Number(exact) +
      4 * Number(isActing && !!modal && encloses(modal, element)) +
      2 * Number(isOwnFit) +
      Number(isActing && isNamed && !selector.role && !!node && isControl(node));
    if (rank > best.rank) best = {rank, elements: []};
    if (rank === best.rank) best.elements.push(element);
  }
  return best;
}

/** So that an action on a hidden control is told so, and an upload finds a hidden input. */
function hiddenByName(name: string | undefined, role: string | undefined, within?: Element): Hit[] {
  if (!name) return [];
  const describer = new Describer();
  return byCss('button, a, input, select, textarea, [role]', within)
    .filter((element) => describer.nodes.get(element)?.presence !== 'shown')
    .slice(0, 2000)
    .filter((element) => {
      const node = describer.nodeOf(element);
      return (!role || node.facts.role === role) && fold(describer.nameOf(node)) === comparable(name);
    })
    .map((element) => ({element, exact: true}));
}

/** The controls whose names are closest to the one that was not found. */
export function nearMisses(selector: Selector, within?: Element): Element[] {
  const {nodes, root} = observer().mirror.tree;
  if (selector.kind !== 'named' || !selector.name) return [];
  const needle = comparable(selector.name).slice(0, 60);
  const describer = new Describer();
  return collect(
    (within && nodes.get(within)) ?? root,
    ({facts}) => CONTROLS.has(facts.role) || facts.role === selector.role,
  )
    .map((node) => {
      const name = fold(describer.nameOf(node)).slice(0, 60);
      const isPart = !!name && (name.includes(needle) || needle.includes(name));
      return {
        element: node.element,
        gap: Math.min(isPart ? 0.4 : 1, distance(name, needle) / Math.max(name.length, needle.length)),
      };
    })
    .filter(({gap}) => gap <= 0.5)
    .sort((a, b) => a.gap - b.gap)
    .slice(0, 5)
    .map(({element}) => element);
}
