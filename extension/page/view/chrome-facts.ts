// A custom element can keep its role and states in ElementInternals, which only Chrome's accessibility tree shows.
import {askHooks} from '../hooks/channel';

export interface ChromeFacts {
  role: string;
  /** Empty if the name comes from the element's content, which the mirror has. */
  label: string;
  value: string;
  states: string[];
}

const MOST_AT_ONCE = 500;
/** After this many elements of one tag have had nothing to tell, the others are not asked about. */
const SAMPLES = 3;

const answers = new WeakMap<Element, ChromeFacts>();
const unasked = new Set<Element>();
const asked = new WeakSet<Element>();
/** The elements that had something to tell, and so may have something else to tell later. */
const telling = new Set<Element>();
const tellingTags = new Set<string>();
let silentByTag = new Map<string, number>();
let silent: WeakRef<Element>[] = [];
let writesSeen = 0;

export const chromeFactsOf = (element: Element) => answers.get(element);

export function noteCustomElement(element: Element) {
  if (!asked.has(element)) unasked.add(element);
}

/** Anything may have changed once the page has written to an ElementInternals again. */
function doubtAgain() {
  for (const element of telling) unasked.add(element);
  for (const reference of silent) {
    const element = reference.deref();
    if (element) unasked.add(element);
  }
  telling.clear();
  silent = [];
  silentByTag = new Map();
}

/** The elements that Chrome should be asked about now. None on a page that has never written to an ElementInternals. */
export function doubtfulElements(): Element[] {
  if (!unasked.size && !telling.size && !silent.length) return [];
  const writes = askHooks('counts')?.internals ?? 0;
  if (writes !== writesSeen) doubtAgain();
  writesSeen = writes;
  const doubtful: Element[] = [];
  const samples = new Map(silentByTag);
  for (const element of unasked) {
    if (!element.isConnected) unasked.delete(element);
    else if (writes && doubtful.length < MOST_AT_ONCE) {
      const tag = element.localName;
      const taken = samples.get(tag) ?? 0;
      samples.set(tag, taken + 1);
      if (tellingTags.has(tag) || taken < SAMPLES) doubtful.push(element);
    }
  }
  return doubtful;
}

/** Returns whether the answer is news. */
export function learnChromeFacts(element: Element, facts: ChromeFacts | undefined): boolean {
  const before = answers.get(element);
  const tag = element.localName;
  unasked.delete(element);
  asked.add(element);
  if (facts) {
    answers.set(element, facts);
    telling.add(element);
    tellingTags.add(tag);
  } else {
    answers.delete(element);
    silent.push(new WeakRef(element));
    silentByTag.set(tag, (silentByTag.get(tag) ?? 0) + 1);
  }
  return JSON.stringify(before) !== JSON.stringify(facts);
}
