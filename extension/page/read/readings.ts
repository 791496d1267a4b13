// Lines that are handed to the worker a batch at a time. A cursor takes up one of these.
import {Failure} from '../../../shared/request/failure';
import {sizeOf} from '../../../shared/view/outline';
import type {OutlineLine} from './outliner';

const KEPT_READINGS = 16;
const readings = new Map<number, Iterator<OutlineLine>>();
let lastReading = 0;

export function keepReading(lines: Iterator<OutlineLine>): number {
  readings.set(++lastReading, lines);
  readings.delete(lastReading - KEPT_READINGS);
  return lastReading;
}

export function continueReading(reading: number, chars: number): {lines: OutlineLine[]; done: boolean} {
  const source = readings.get(reading);
  if (!source) throw new Failure('STALE_REF', 'that cursor has expired', {hint: 'Take a new snapshot.'});
  const lines: OutlineLine[] = [];
  for (let used = 0; used <= chars;) {
    const next = source.next();
    if (next.done) return {lines, done: true};
    lines.push(next.value);
    used += sizeOf(next.value);
  }
  return {lines, done: false};
}

export const forgetReadings = () => readings.clear();
