// Numbers by which the worker names this document's elements. The worker turns them into refs.
import {Failure} from '../../shared/request/failure';

const handles = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
/** Handles whose elements are gone for good, until the worker has been told. */
export const collected: number[] = [];
const forgetting = new FinalizationRegistry<number>((handle) => {
  elements.delete(handle);
  collected.push(handle);
});
let last = 0;

export function handleOf(element: Element): number {
  const known = handles.get(element);
  if (known) return known;
  handles.set(element, ++last);
  elements.set(last, new WeakRef(element));
  forgetting.register(element, last);
  return last;
}

export const hasHandle = (element: Element) => handles.has(element);

export const elementEvenIfGone = (handle: number) => elements.get(handle)?.deref();

export function findElement(handle: number): Element | undefined {
  const element = elementEvenIfGone(handle);
  return element?.isConnected ? element : undefined;
}

function gone(): never {
  throw new Failure('STALE_REF', 'the element is no longer in the page');
}

export const elementOf = (handle: number) => findElement(handle) ?? gone();

/** For an element that was just drawn anew, or a file input that was never put in the page. */
export const evenIfDetached = (handle: number) => elementEvenIfGone(handle) ?? gone();

/** The debugger's id for the frame that each frame element holds. */
export const frameIds = new WeakMap<Element, string>();
