// Finds the elements that a selector means.
import {distance} from 'fastest-levenshtein';
import {Failure, messageOf} from '../../../shared/request/failure';
import type {Selector} from '../../../shared/view/target';
import {fold} from '../../../shared/text';
import {controlFor, type Purpose} from '../act/element';
import {Describer} from '../describe';
import {encloses} from '../dom';
import {observer} from '../observer';
import {withoutGuessing} from '../secrets/attributes';
import {isOperable} from '../view/lines';
import {CONTROLS, KNOWN} from '../view/roles';
import {collect, type ViewNode} from '../view/tree';
import {byName, comparable, type Hit} from './by-name';

export interface Matches {
  /** Comparable between frames: the higher rank wins. */
  rank: number;
  elements: Element[];
}

const ROLE_SPELLINGS = new Map(Object.entries({image: 'img', iframe: 'frame', paragraph: 'text', generic: 'text'}));

const isControl = (node: ViewNode) => CONTROLS.has(node.facts.role) || isOperable(node);

function withHint(hits: Hit[], hint: string): Hit[] {
  const describer = new Describer();
  return hits.filter(({element}) => describer.ownLine(describer.nodeOf(element))?.hint === hint);
}

const allRoots = () => [document, ...observer().mirror.roots];

function byCss(css: string, within?: Element): Element[] {
  const safe = withoutGuessing(css, allRoots());
  try {
    const found = allRoots().flatMap((root) => [...root.querySelectorAll(safe)]);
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
    if (selector.hint) hits = withHint(hits, selector.hint);
    // A shell cannot tell the printed line `main` from the name "main".
    if (root && !hits.length && !role && KNOWN.has(selector.name ?? '')) hits = byName(root, selector.name, undefined);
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
