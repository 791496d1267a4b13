// Paints over secrets for a screenshot or a PDF. Animations do it without touching the document.
import {Failure} from '../../../shared/request/failure';
import {lineage, nextFrame} from '../dom';
import {observer} from '../observer';
import {allAtOnce, elementsWithSecrets, type Covering} from '../secrets/on-show';

const BLANK = {filter: 'contrast(0)', backgroundColor: '#888', color: 'transparent', textShadow: 'none'};
/** In case the worker dies before it can take the paint off. */
const LONGEST_MS = 60_000;
let paint: Animation[] = [];
let printing: AbortController | undefined;
let isAllCovered = true;

/** An option is drawn by its list, and an element that has no box by its parent. */
const drawerOf = (element: Element) =>
  element.closest('select') ??
  lineage(element).find((each) => getComputedStyle(each).display !== 'contents') ??
  element;

function paintOver(covering: Covering, printed: boolean): number {
  const elements = allAtOnce(elementsWithSecrets(covering, {printed})).map(drawerOf);
  for (const element of elements) paint.push(element.animate([BLANK, BLANK], LONGEST_MS));
  isAllCovered &&= elements.every((element) => getComputedStyle(element).filter === BLANK.filter);
  return elements.length;
}

export async function conceal(covering: Covering, printed: boolean) {
  observer().sync();
  isAllCovered = true;
  const covered = paintOver(covering, printed);
  if (printed) {
    // This listener comes after the page's own, which may add text for print.
    printing = new AbortController();
    addEventListener('beforeprint', () => paintOver(covering, printed), {signal: printing.signal});
  }
  if (covered) await nextFrame().then(nextFrame);
}

/** Fails if the picture that was just taken may show a secret. */
export function checkConcealed(covering: Covering) {
  if (!isAllCovered) {
    throw new Failure('PERM_DENIED', "the page's own style keeps a secret from being covered", {hint: 'Use snapshot.'});
  }
  const painted = new Set(paint.map(({effect}) => (effect as KeyframeEffect).target));
  if (!allAtOnce(elementsWithSecrets(covering)).every((element) => painted.has(drawerOf(element))))
    throw new Failure('STALE_REF', 'the page drew a secret while its picture was taken', {hint: 'Try again.'});
}

export function reveal() {
  printing?.abort();
  for (const animation of paint) animation.cancel();
  paint = [];
}
