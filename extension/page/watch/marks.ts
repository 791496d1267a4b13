// Reads what an element's markup and colours say about the text in it.
import {markOfColour, marksInName, type Mark} from '../../../shared/action/marks';
import {matches} from '../dom';

const NAMING = ['class', 'role', 'data-type', 'data-variant', 'data-status', 'data-severity', 'type', 'variant'];
/** An id on one of these names a part of a document, such as the section "errors". */
const ANCHORS = 'section, h1, h2, h3, h4, h5, h6, dt, a';
const colourMarks = new Map<string, Mark | undefined>();
let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** A computed colour may be in any colour space, and only painting it gives its red, green and blue. */
function channelsOf(colour: string): Iterable<number> {
  const [, ...plain] = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour) ?? [];
  if (plain.length) return plain.map(Number);
  if (colour === 'rgba(0, 0, 0, 0)') return [0, 0, 0, 0];
  pen ??= new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
  if (!pen) return [];
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  return pen.getImageData(0, 0, 1, 1).data;
}

function markOf(colour: string): Mark[] {
  if (!colourMarks.has(colour)) colourMarks.set(colour, markOfColour(channelsOf(colour)));
  const mark = colourMarks.get(colour);
  return mark ? [mark] : [];
}

/** A site whose text is all red says nothing by that. */
export function marksOfText(element: Element): Mark[] {
  const {color} = getComputedStyle(element);
  const marks = markOf(color);
  return marks.length && color !== getComputedStyle(document.body).color ? marks : [];
}

export function marksOfBox(element: Element): Mark[] {
  const names = NAMING.flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? []);
  if (!matches(element, ANCHORS)) names.push(element.getAttribute('id') ?? '');
  if (matches(element, '[aria-live]:not([aria-live=off]), output')) names.push('status');
  const style = getComputedStyle(element);
  const border = style.borderLeftWidth === '0px' ? [] : markOf(style.borderLeftColor);
  return [...[element.localName, ...names].flatMap(marksInName), ...markOf(style.backgroundColor), ...border];
}
