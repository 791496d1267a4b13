// Paints over secrets for a screenshot or a PDF. Animations do it without touching the document.
import {Failure} from '../../../shared/request/failure';
import {nextFrame} from '../dom';
import {frameIds} from '../handles';
import {observer} from '../observer';
import {isSecret, secrets} from '../secrets';
import {Printer} from '../view/lines';
import {collect, type ViewNode} from '../view/tree';

const BLANK = {filter: 'contrast(0)', backgroundColor: '#888', color: 'transparent', textShadow: 'none'};
/** In case the worker dies before it can take the paint off. */
const LONGEST_MS = 60_000;
let paint: Animation[] = [];

/** Also covers every frame but those listed, which see to their own secrets. Returns how many things it covered. */
export async function conceal(readableFrames: string[]): Promise<number> {
  const tree = observer().sync();
  const printer = new Printer(tree);
  const mustHide = (node: ViewNode) => {
    const {element, facts, parts} = node;
    if (facts.role === 'frame') return !readableFrames.includes(frameIds.get(element) ?? '');
    if (facts.live && facts.value && isSecret(element, printer.nameOf(node))) return true;
    const text = facts.value + parts.filter((part) => typeof part === 'string').join('');
    return secrets.mask(text) !== text;
  };
  // Naming the fields can show more of them to be secret, and their values must be known before text is searched.
  collect(tree.root, (node) => node.facts.live && mustHide(node));
  observer().sync({sweep: false});
  const elements = collect(tree.root, mustHide).map(({element}) => element);
  paint.push(...elements.map((element) => element.animate([BLANK, BLANK], LONGEST_MS)));
  if (elements.some((element) => getComputedStyle(element).filter !== BLANK.filter)) {
    throw new Failure('PERM_DENIED', "the page's own style keeps a secret from being covered", {hint: 'Use snapshot.'});
  }
  if (elements.length) await nextFrame().then(nextFrame);
  return elements.length;
}

export function reveal() {
  for (const animation of paint) animation.cancel();
  paint = [];
}
