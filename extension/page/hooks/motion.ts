// Marks what the page's own timers scroll or animate, as a carousel does, so that no action gets the credit.
import {origin} from './causes';
import {RESTLESS} from './channel';
import {performance, WeakMap} from './natives';
import {prototypeOf, wrapMethod, wrapSetter} from './wrap';

/** Longer than any smooth scroll. */
const SCROLL_MS = 1500;
const restlessUntil = new WeakMap<EventTarget, number>();

function answer(this: EventTarget, event: Event) {
  if (performance.now() < (restlessUntil.get(this) ?? 0)) event.preventDefault();
}

function mark(moved: EventTarget, forMs: number) {
  if (origin() !== 'ambient') restlessUntil.delete(moved);
  else {
    restlessUntil.set(moved, performance.now() + forMs);
    moved.addEventListener(RESTLESS, answer);
  }
}

export function markOwnMotion() {
  const element = prototypeOf('Element');
  const scrolling = (proceed: () => unknown, _: unknown, pane: Element) => {
    mark(pane, SCROLL_MS);
    return proceed();
  };
  for (const method of ['scroll', 'scrollTo', 'scrollBy']) wrapMethod(element, method, scrolling);
  for (const side of ['scrollTop', 'scrollLeft']) wrapSetter(element, side, scrolling);
  wrapMethod(element, 'animate', (proceed) => {
    const animation = proceed() as Animation;
    mark(animation, Infinity);
    return animation;
  });
}
