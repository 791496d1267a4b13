// What the worker may ask about this document.
import {Failure} from '../../shared/request/failure';
import type {Selector} from '../../shared/view/target';
import {fold, holdsFolded} from '../../shared/text';
import {controlFor, inspect, type Purpose} from './act/element';
import {paneFor} from './act/scroll';
import {Describer} from './describe';
import {elementAt, focusedElement} from './dom';
import {elementEvenIfGone, elementOf, findElement, frameIds, handleOf} from './handles';
import {observer} from './observer';
import {conceal, reveal} from './read/conceal';
import {detailsOf} from './read/details';
import {markdownOf} from './read/markdown';
import {match, nearMisses} from './read/match';
import {continueReading, labelled, signposts, startReading} from './read/outline';
import {isPartial, itemsIn, mainCollection} from './read/records';
import {lineWith, revisionOf} from './read/survey';
import {textOf} from './view/names';
import {collect} from './view/tree';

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
    const {rank, elements} = match(selector, purpose, optional(within), hidden);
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

  /** The text around the first place that holds the needle. With `anyhow`, that may be inside a word. */
  findText(text: string, within: number | undefined, anyhow: boolean) {
    const node = nodeAt(within);
    const editors = collect(node, ({facts}) => facts.opaque && !facts.live && !!facts.value).map(
      ({facts}) => facts.value,
    );
    const labels = collect(node, ({facts}) => facts.live && facts.role === 'button').map(({facts}) => facts.label);
    const all = [textOf(node), ...editors, ...labels].join(' ').replace(/\s+/g, ' ').trim().normalize('NFC');
    const needle = fold(text);
    const at = fold(all).indexOf(needle);
    // Only style may part one element's text from the next one's.
    const isInOwnText = () =>
      collect(node, ({parts}) => parts.some((part) => typeof part === 'string' && holdsFolded(part, needle)));
    if (at < 0 || !(anyhow || holdsFolded(all, needle) || isInOwnText().length)) return undefined;
    const [from, to] = [Math.max(0, at - 30), at + text.length + 30];
    return `${from ? '…' : ''}${all.slice(from, to)}${to < all.length ? '…' : ''}`;
  },

  revision: () => revisionOf(nodeAt()),
  lineWith: (text: string, within?: number) => lineWith(nodeAt(within), text),

  /** The signposts come in the same answer, since a large page draws a frame between any two calls. */
  startReading(within: number | undefined, chars: number, withSignposts: boolean) {
    const reading = startReading(optional(within), chars);
    return {reading, ...continueReading(reading, chars), signposts: withSignposts ? signposts(optional(within)) : []};
  },
  continueReading,
  labelled,
  conceal,
  reveal,

  markdown(within: number | undefined, isTop: boolean) {
    observer().syncLayout();
    return markdownOf(nodeAt(within, {sweep: false}), isTop && !within);
  },

  findCollection(within?: number) {
    const collection = mainCollection(nodeAt(within));
    const pane = collection && paneFor(collection.element, 'down');
    return (
      collection && {
        handle: handleOf(collection.element),
        pane: pane && handleOf(pane),
        isPartial: !!pane && isPartial(collection, pane),
      }
    );
  },

  items: (collection: number, pane?: number) => itemsIn(nodeAt(collection, {sweep: !!pane}), optional(pane)),
};
