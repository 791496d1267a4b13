// What the worker may ask to get a document's text and records out.
import type {Drawn} from '../../shared/data/rows';
import {Failure} from '../../shared/request/failure';
import {clip, holdsPart} from '../../shared/text';
import {nodeAt} from './api-reading';
import {codeIn} from './data/code';
import {collectionLike, listingOf, mainCollection, shapeOf, type Shape} from './data/collections';
import {pdfText} from './data/pdf';
import {Scroller} from './data/scroller';
import {extentOf} from './data/undrawn';
import {Describer} from './describe';
import {closest} from './dom';
import {elementOf, handleOf} from './handles';
import {observer} from './observer';
import {markdownOf} from './read/markdown';
import {isCodeEditor} from './view/editors';
import {collect} from './view/tree';

let scroller: Scroller | undefined;

function scrolling(): Scroller {
  if (!scroller) throw new Failure('STALE_REF', 'the list is no longer in the page');
  return scroller;
}

/** A page may draw its whole list anew as it scrolls. */
function finderOf(handle: number, shape: Shape) {
  let element = elementOf(handle);
  return (sweep: boolean) => {
    const {nodes, root} = observer().sync({sweep});
    const node = nodes.get(element) ?? collectionLike(root, shape);
    if (!node) throw new Failure('STALE_REF', 'the list is no longer in the page');
    element = node.element;
    return node;
  };
}

export const extracting = {
  markdown(within: number | undefined, isTop: boolean) {
    observer().syncLayout();
    return markdownOf(nodeAt(within, {sweep: false}), isTop && !within);
  },
  pdfText,

  code: (handle: number) => codeIn(elementOf(handle)),

  /** The code editors whose text holds the words, each with the first line that does. */
  editorsHolding(words: string, within?: number) {
    const editors = collect(nodeAt(within), ({facts, element}) => facts.opaque && isCodeEditor(element));
    return editors.flatMap(({element}) => {
      const lines = codeIn(element)?.text.split('\n') ?? [];
      const at = lines.findIndex((line) => holdsPart(line, words));
      const context = `line ${at + 1}: ${clip(lines[at]?.trim() ?? '', 200)}`;
      return at < 0 ? [] : [{...new Describer().summarise(element), context}];
    });
  },

  /** The main table or run, or the one that is like an earlier page's, with the rows that it draws. */
  findCollection(within?: number, like?: Shape) {
    const node = like ? collectionLike(nodeAt(within), like) : mainCollection(nodeAt(within));
    if (!node) return undefined;
    const shape = like ?? shapeOf(node);
    const {entries, ...headers} = listingOf(node, shape);
    const extent = extentOf(node, entries);
    const topOf = (element: Element) => (extent.hasRoomBelow ? element.getBoundingClientRect().top : 0);
    const rows = entries.map(({node: {element}, index, read}) => ({
      index,
      top: topOf(element),
      height: 0,
      cells: read(),
    }));
    // A virtual list reuses its elements in any order.
    const drawn: Drawn = {...headers, rows: rows.sort((a, b) => (a.index ?? a.top) - (b.index ?? b.top))};
    return {handle: handleOf(node.element), shape, extent, drawn};
  },

  async startScrolling(handle: number, shape: Shape) {
    scroller = new Scroller(finderOf(handle, shape), shape);
    await scroller.toTop();
  },
  surveyColumns: () => scrolling().surveyColumns(),
  scrollDown: (withWheel: boolean) => scrolling().down(withWheel),
  pointForWheel: () => scrolling().pointForWheel(),
  readScreen: (sweep: boolean) => scrolling().read(sweep),
  stopScrolling() {
    scroller = undefined;
  },

  /** Many pagers hide a link that leads nowhere, or grey it out by a class alone. */
  looksDisabled(handle: number) {
    const element = elementOf(handle);
    if (!element.checkVisibility({visibilityProperty: true})) return true;
    const holders = [element, closest(element, 'li')].filter((each) => !!each);
    return holders.some(({classList}) => [...classList].some((name) => /(^|[-_])disabled$/i.test(name)));
  },
};
