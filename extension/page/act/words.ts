// Finds words in the text of an element, across the markup within it.
import {findPassages} from '../../../shared/controls/passages';
import {matches, shadowOf} from '../dom';

interface Piece {
  node: Text;
  /** Where it starts in the joined text. */
  start: number;
}

const NOT_TEXT = 'script, style, textarea, select, noscript';

/** The text that is drawn, with a line break between blocks, and the nodes that it came from. */
export function textAndPieces(
  root: Element,
  isLeftOut?: (element: Element) => boolean,
): {text: string; pieces: Piece[]} {
  const pieces: Piece[] = [];
  let text = '';
  const visit = (parent: Element) => {
    const assigned = parent instanceof HTMLSlotElement ? parent.assignedNodes() : [];
    const isShown = getComputedStyle(parent).visibility === 'visible';
    for (const node of assigned.length ? assigned : (shadowOf(parent) ?? parent).childNodes) {
      if (node instanceof Text && isShown && node.length) {
        pieces.push({node, start: text.length});
        text += node.data;
      } else if (node instanceof Element && !matches(node, NOT_TEXT) && !isLeftOut?.(node)) {
        const {display} = getComputedStyle(node);
        if (display !== 'contents' && !node.checkVisibility()) continue;
        const edge = /^(inline|contents|ruby)/.test(display) && node.localName !== 'br' ? '' : '\n';
        text += edge;
        visit(node);
        text += edge;
      }
    }
  };
  visit(root);
  return {text, pieces};
}

export function rangeIn(pieces: Piece[], {from, to}: {from: number; to: number}): Range {
  const range = new Range();
  const first = pieces.findLast(({start}) => start <= from);
  const last = pieces.findLast(({start}) => start < to);
  if (first && last) {
    range.setStart(first.node, Math.min(from - first.start, first.node.length));
    range.setEnd(last.node, Math.min(to - last.start, last.node.length));
  }
  return range;
}

const MOST_RANGES = 50;

export function rangesOf(root: Element, words: string): Range[] {
  const {text, pieces} = textAndPieces(root);
  const passages = findPassages(text, words).passages.slice(0, MOST_RANGES);
  return passages.map((passage) => rangeIn(pieces, passage));
}

/** The innermost elements of a rich-text editor that hold the words. The mirror does not look inside an editor. */
export function elementsWithWords(editor: Element, words: string): Element[] {
  const holders = rangesOf(editor, words).map(({commonAncestorContainer: node}) =>
    node instanceof Element ? node : node.parentElement,
  );
  return [...new Set(holders)].filter((holder) => !!holder);
}
