// What the page keeps doing by itself, such as a poll. Anything else that its timers do may be an action's doing.
import {Map, performance} from './natives';

/** Twice within this time covers any loop of up to a second. */
const RECENT_MS = 3200;
const REMEMBERED = 200;
const lastTwice = new Map<string, [earlier: number, later: number]>();

export function practise(what: string) {
  const [, later = -Infinity] = lastTwice.get(what) ?? [];
  lastTwice.delete(what);
  lastTwice.set(what, [later, performance.now()]);
  if (lastTwice.size > REMEMBERED) lastTwice.delete(lastTwice.keys().next().value ?? '');
}

export const isHabit = (what: string) => (lastTwice.get(what)?.[0] ?? -Infinity) > performance.now() - RECENT_MS;
