// A `:hover` rule can move or recolour something with no mutation, and without showing or hiding it.
import {encloses} from '../dom';
import {observer} from '../observer';
import {ancestry, walk} from '../view/tree';

const LEVELS_UP = 3;
const MOST_ELEMENTS = 300;

/** The target's own colours are no effect: nearly everything lights up under the pointer. */
function lookOf(element: Element, target: Element): string {
  const {x, y, width, height} = element.getBoundingClientRect();
  const {color, backgroundColor, opacity, filter, clipPath} = getComputedStyle(element);
  const isOwn = encloses(element, target) || encloses(target, element);
  return [x, y, width, height, opacity, clipPath, ...(isOwn ? [] : [color, backgroundColor, filter])].join();
}

/** Returns a test of whether anything in or around the target has come to look different. */
export function rememberLooks(target: Element): () => boolean {
  const looks = new Map<Element, string>();
  // The nearest come first, so that they are not the ones left out.
  for (const around of ancestry(observer().mirror.tree.nodes.get(target)).take(LEVELS_UP + 1)) {
    walk(around, ({element, presence}) => {
      if (presence === 'gone' || looks.has(element) || looks.size >= MOST_ELEMENTS) return false;
      looks.set(element, lookOf(element, target));
      return true;
    });
  }
  const moving = new Set(document.getAnimations().map(({effect}) => (effect as KeyframeEffect | null)?.target));
  return () => [...looks].some(([element, look]) => !moving.has(element) && lookOf(element, target) !== look);
}
