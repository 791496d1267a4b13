// The points at which a pointer might reach an element.
import {childElements} from '../dom';
import {imageOf} from '../view/embedded';
import {rangesOf} from './words';

export interface Point {
  x: number;
  y: number;
}

export interface Where {
  /** From the element's top left corner. */
  offset?: Point;
  /** In a rich-text editor, the words that the element was named by. */
  words?: string;
}

const FRACTIONS = [0.5, 0.25, 0.75, 0.08, 0.92];

export const labelsOf = (element: Element): Element[] => [...((element as HTMLInputElement).labels ?? [])];
export const isInViewport = ({x, y}: Point) => x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;

function boxOfArea({shape, coords}: HTMLAreaElement, image: Element): DOMRect {
  const picture = image.getBoundingClientRect();
  const numbers = coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  if (/^default$/i.test(shape) || corners.length < 4) return picture;
  const [across, down] = [corners.filter((_, at) => at % 2 === 0), corners.filter((_, at) => at % 2 === 1)];
  const [left, top] = [Math.min(...across), Math.min(...down)];
  return new DOMRect(picture.x + left, picture.y + top, Math.max(...across) - left, Math.max(...down) - top);
}

export const hasNoBox = (element: Element) => getComputedStyle(element).display === 'contents';

/** Where the element is drawn, even if it has no box of its own. */
export function boxOf(element: Element): DOMRect {
  const image = imageOf(element);
  if (image) return boxOfArea(element as HTMLAreaElement, image);
  if (!hasNoBox(element)) return element.getBoundingClientRect();
  const content = new Range();
  content.selectNodeContents(element);
  return content.getBoundingClientRect();
}

function pointsIn({left, top, right, bottom}: DOMRect): Point[] {
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const [width, height] = [Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y];
  if (width < 1 || height < 1) return [];
  return FRACTIONS.flatMap((down) => FRACTIONS.map((across) => ({x: x + width * across, y: y + height * down})));
}

/** The best come first. */
export function* candidatePoints(element: Element, {offset, words}: Where): Generator<Point> {
  if (offset) {
    const {left, top} = boxOf(element);
    const point = {x: left + offset.x, y: top + offset.y};
    if (isInViewport(point)) yield point;
    return;
  }
  const [named] = words && (element as HTMLElement).isContentEditable ? rangesOf(element, words) : [];
  const boxes = [...(named ?? element).getClientRects()].slice(0, 4);
  for (const box of boxes.length ? boxes : [boxOf(element)]) yield* pointsIn(box);
  if (named) return;
  if (element instanceof SVGGeometryElement) {
    // A line or a curve has little of its box.
    for (const part of FRACTIONS) {
      const {x, y} = element.getPointAtLength(element.getTotalLength() * part);
      yield new DOMPoint(x, y).matrixTransform(element.getScreenCTM() ?? undefined);
    }
  }
  // What has no size of its own is operated through its label or its content.
  const others = element instanceof HTMLInputElement ? labelsOf(element) : childElements(element).slice(0, 4);
  for (const other of others) yield* pointsIn(boxOf(other));
}
