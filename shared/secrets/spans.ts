// Every way of finding secrets answers with spans, and they are all covered here.
import {MASK} from '../view/outline';

/** From the first character of a secret to just past its last. */
export type Span = [from: number, to: number];

export const spanOf = ({index, 0: found}: RegExpExecArray): Span => [index, index + found.length];

export const shifted = (spans: Span[], by: number) => spans.map(([from, to]): Span => [from + by, to + by]);

function merged(spans: Span[]): Span[] {
  const apart: Span[] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = apart.at(-1);
    if (last && from < last[1]) last[1] = Math.max(last[1], to);
    else apart.push([from, to]);
  }
  return apart;
}

/** Spans that overlap get one mask between them. */
export function cover(text: string, spans: Span[], maskFor: (length: number) => string = () => MASK): string {
  let covered = '';
  let done = 0;
  for (const [from, to] of merged(spans)) {
    covered += text.slice(done, from) + maskFor(to - from);
    done = to;
  }
  return covered + text.slice(done);
}
