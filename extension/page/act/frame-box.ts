// Where a frame's own viewport lies in this document's.
import type {Box} from '../../../shared/commands/results';
import {lineage} from '../dom';
import type {Point} from './points';

/** How the element and those around it turn, skew and scale what they draw. */
function distortionOf(element: Element): DOMMatrix {
  const total = new DOMMatrix();
  for (const each of lineage(element)) {
    const {rotate, scale, transform} = getComputedStyle(each);
    const [across = 1, down = across] = scale === 'none' ? [] : scale.split(' ').map(Number);
    const own = new DOMMatrix().rotate(parseFloat(rotate) || 0).scale(across, down);
    total.preMultiplySelf(own.multiply(new DOMMatrix(transform)));
  }
  return new DOMMatrix([total.a, total.b, total.c, total.d, 0, 0]).scale(element.currentCSSZoom);
}

/** Takes a point in the frame's viewport to this document's. */
function outward(frame: Element): DOMMatrix {
  const {left, top, width, height} = frame.getBoundingClientRect();
  const {offsetWidth, offsetHeight, clientLeft, clientTop} = frame as HTMLElement;
  const {paddingLeft, paddingTop} = getComputedStyle(frame);
  // However the frame is turned, its middle is the middle of the box around it.
  return new DOMMatrix()
    .translate(left + width / 2, top + height / 2)
    .multiply(distortionOf(frame))
    .translate(
      clientLeft + parseFloat(paddingLeft) - offsetWidth / 2,
      clientTop + parseFloat(paddingTop) - offsetHeight / 2,
    );
}

function transformed(point: Point, matrix: DOMMatrix): Point {
  const {x, y} = matrix.transformPoint(point);
  return {x, y};
}

export const pointOutOfFrame = (frame: Element, point: Point) => transformed(point, outward(frame));
export const pointIntoFrame = (frame: Element, point: Point) => transformed(point, outward(frame).inverse());

/** The upright box around one in the frame's viewport. */
export function boxOutOfFrame(frame: Element, box: Box): Box {
  const {p1, p2, p3, p4} = DOMQuad.fromRect(box);
  const corners = [p1, p2, p3, p4].map((corner) => pointOutOfFrame(frame, corner));
  const {x, y, width, height} = new DOMQuad(...corners).getBounds();
  return {x, y, width, height};
}
