// What the worker may ask about this document.
import {Failure} from '../../shared/request/failure';
import type {Selector} from '../../shared/view/target';
import {controlFor, inspect, type Purpose} from './act/element';
import {Describer} from './describe';
import {elementAt, focusedElement} from './dom';
import {elementEvenIfGone, elementOf, findElement, frameIds, handleOf} from './handles';
import {askHooks} from './hooks/channel';
import {observer} from './observer';
import {conceal, reveal} from './read/conceal';
import {detailsOf} from './read/details';
import {match, nearMisses} from './read/match';
import {labelled, signposts, startReading, type ReadingOptions} from './read/outline';
import {continueReading} from './read/readings';
import {lineWith, revisionOf, textAround} from './read/survey';
import {secrets} from './secrets';
import {doubtfulElements, learnChromeFacts, type ChromeFacts} from './view/chrome-facts';
import {DirtyNodes} from './view/mirror';
import {ancestry, collect} from './view/tree';

export const optional = (handle?: number | null) => (handle ? elementOf(handle) : undefined);

export function nodeAt(handle?: number | null, how?: {sweep: boolean | 'near'}) {
  const {nodes, root} = observer().sync(how);
  const node = handle ? nodes.get(elementOf(handle)) : root;
  if (!node || node.presence === 'gone') throw new Failure('NOT_ACTIONABLE', 'the target is hidden');
  return node;
}

export interface Search {
  selector: Selector;
  purpose: Purpose;
  within?: number;
  hidden?: boolean;
  /** Which of the matches to describe. */
  from: number;
  most: number;
}

export const reading = {
  identify: () => ({url: location.href, title: document.title}),

  viewport: () => {
    const {scrollWidth, scrollHeight} = document.scrollingElement ?? document.documentElement;
    return {
      width: innerWidth,
      height: innerHeight,
      scrollX,
      scrollY,
      scrollWidth,
      scrollHeight,
      pixelRatio: devicePixelRatio,
    };
  },

  /** The frames that a person could see. `id` is missing for one that the debugger does not list. */
  frames: (within?: number) =>
    collect(
      nodeAt(within, {sweep: 'near'}),
      ({facts, element}) => facts.role === 'frame' && element.clientWidth > 1 && element.clientHeight > 1,
    ).map(({element}) => ({id: frameIds.get(element), handle: handleOf(element)})),

  search({selector, purpose, within, hidden = false, from, most}: Search) {
    observer().sync();
    const asked = selector.kind === 'named' ? (selector.name ?? '') : '';
    const {rank, elements} = secrets.comparing(asked, () => match(selector, purpose, optional(within), hidden));
    const describer = new Describer();
    return {
      rank,
      total: elements.length,
      matches: elements.slice(from, from + most).map((each) => describer.summarise(each)),
    };
  },

  nearMisses(selector: Selector, within?: number) {
    const describer = new Describer();
    return nearMisses(selector, optional(within)).map((element) => describer.summarise(element));
  },

  /** The element as it is now, and the control that it stands for. Nothing if it has left the page. */
  inspect(handle: number, purpose: Purpose) {
    const {nodes} = observer().sync({sweep: false});
    const element = findElement(handle);
    if (!element) return undefined;
    const control = controlFor(element, purpose);
    const itself = inspect(element);
    const isDrawn = nodes.get(element)?.presence === 'shown' || element.checkVisibility();
    return {itself, isDrawn, control: control === element ? itself : control && inspect(control)};
  },

  /** The nearest element of the role that holds this one. */
  around(handle: number, role: string) {
    const node = ancestry(nodeAt(handle, {sweep: false}).parent).find(({facts}) => facts.role === role);
    return node && new Describer().summarise(node.element);
  },

  /** The one element, if there is just one, that looks like an element that has left the page. */
  successorOf(handle: number) {
    const gone = elementEvenIfGone(handle);
    const describer = new Describer();
    const {role, name} = gone ? describer.summarise(gone) : {role: '', name: ''};
    const [only, another] = name ? match({kind: 'named', role, name}, 'any', undefined, false).elements : [];
    return only && !another ? describer.summarise(only) : undefined;
  },

  handleAt(x: number, y: number) {
    const element = elementAt(x, y);
    return element && handleOf(element);
  },

  focused() {
    const element = focusedElement();
    return element && handleOf(element);
  },

  details(handle: number) {
    observer().sync();
    return detailsOf(elementOf(handle));
  },

  findText(text: string, within: number | undefined, anyhow: boolean) {
    const node = nodeAt(within);
    return secrets.comparing(text, () => textAround(node, text, anyhow));
  },

  revision: () => revisionOf(nodeAt()),

  lineWith(text: string, within?: number) {
    const node = nodeAt(within);
    return secrets.comparing(text, () => lineWith(node, text));
  },

  /** The signposts come in the same answer, since a large page draws a frame between any two calls. */
  startReading(within: number | undefined, options: ReadingOptions, firstChars: number, withSignposts: boolean) {
    const reading = startReading(optional(within), options);
    const first = continueReading(reading, firstChars);
    const mayBeCut = !first.done || first.lines.some(({isOffScreen}) => isOffScreen);
    return {reading, ...first, signposts: withSignposts && mayBeCut ? signposts(optional(within)) : []};
  },
  continueReading,
  labelled,
  conceal,
  reveal,

  learnFromChrome,
};

/** These only read, so the worker can make them again. */
const REPEATABLE = new Set(
  'search inspect details startReading labelled findText markdown pulse aboutToSend'.split(' '),
);

/** The elements that Chrome must be asked about before the answer to this call can be trusted. */
export function doubtfulAfter(call: string): number[] | undefined {
  const elements = REPEATABLE.has(call) ? doubtfulElements() : [];
  return elements.length ? elements.map(handleOf) : undefined;
}

function learnFromChrome(answers: {handle: number; facts?: ChromeFacts}[]) {
  const {mirror, listener} = observer();
  const dirtyNodes = new DirtyNodes();
  for (const {handle, facts} of answers) {
    const element = elementEvenIfGone(handle);
    const node = element && learnChromeFacts(element, facts) && mirror.tree.nodes.get(element);
    if (node) dirtyNodes.attributes.set(node, 1);
  }
  const isTheActions = askHooks('tally')?.traces.includes('look');
  mirror.apply(dirtyNodes, listener?.diffs[isTheActions ? 'effect' : 'unattributed']);
}
