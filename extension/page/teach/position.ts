// Notes where an element is. It looks only at the element's ancestors and its row, so it is cheap on any page.
import type {Position} from '../../../shared/flows/position';
import {rowOf} from '../describe';
import {runningObserver} from '../observer';
import {textOf} from '../view/names';
import {childrenOf, collect, type ViewNode} from '../view/tree';

const MOST_LEVELS = 12;
const MOST_CELLS = 12;
const LONGEST_CELL = 100;
/** An id with a number or a colon in it is likely to be another on the next visit. */
const LASTING_ID = /^[a-z][a-z_-]{0,60}$/i;

function cssPathOf(element: Element): string {
  const levels: string[] = [];
  for (let each: Element | null = element; each instanceof Element; each = each.parentElement) {
    const id = each.getAttribute('id') ?? '';
    if (LASTING_ID.test(id)) return [`#${id}`, ...levels].join(' > ');
    if (each === document.body) return ['body', ...levels].join(' > ');
    if (levels.length === MOST_LEVELS) break;

    let number = 1;
    for (let earlier = each.previousElementSibling; earlier; earlier = earlier.previousElementSibling) {
      if (earlier.localName === each.localName) number++;
    }
    levels.unshift(`${CSS.escape(each.localName)}:nth-of-type(${number})`);
  }
  return levels.join(' > ');
}

function cellsOf(row: ViewNode): string[] {
  const leaves = collect(row, (node) => childrenOf(node).every((child) => !textOf(child)));
  const texts = leaves.map((leaf) => textOf(leaf)).filter((text) => text && text.length <= LONGEST_CELL);
  return texts.slice(0, MOST_CELLS);
}

export function positionOf(element: Element): Position {
  const node = runningObserver()?.mirror.tree.nodes.get(element);
  const row = node && rowOf(node);
  return {css: cssPathOf(element), cells: row && cellsOf(row)};
}
