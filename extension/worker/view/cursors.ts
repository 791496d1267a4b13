// Every output is budgeted, and a cursor takes up where it stopped.
import {Failure} from '../../../shared/request/failure';
import type {Subject} from '../../../shared/action/report';
import type {Call} from '../request/call';
import {askHost} from '../request/host';
import type {Frame} from '../tab/frames';

type Continuation<Result> = (call: Call, maxChars: number) => Promise<Result>;

interface Saved {
  agent: string;
  command: string;
  frame: Frame;
  next: Continuation<unknown>;
  /** Asking twice with one cursor gives the same part twice. */
  result?: Promise<unknown>;
}

const KEPT = 32;
const saved = new Map<string, Saved>();
const prefix = Math.random().toString(36).slice(2, 4);
let last = 0;

export function cursorFor<Result>(
  call: Pick<Call, 'agent' | 'tab'>,
  command: string,
  next: Continuation<Result>,
): string {
  const cursor = `c${++last}${prefix}`;
  saved.set(cursor, {agent: call.agent.name, command, frame: call.tab.main, next});
  if (saved.size > KEPT) saved.delete(saved.keys().next().value ?? '');
  return cursor;
}

export async function resume<Result>(call: Call, cursor: string, maxChars: number): Promise<Result> {
  const frame = await call.document();
  const entry = saved.get(cursor);
  if (entry?.agent !== call.agent.name || entry.command !== call.command || entry.frame !== frame) {
    throw new Failure('STALE_REF', 'that cursor has expired, or is for another page or command', {
      hint: `Call ${call.command} again without it.`,
    });
  }
  return (entry.result ??= entry.next(call, maxChars)) as Promise<Result>;
}

/** `unwanted` is what a reading leaves out on purpose. It is named, and the reading is complete without it. */
export const subjectOf = (excluded: string[], unwanted: string[] = []): Subject => ({
  complete: !excluded.length,
  excluded: [...excluded, ...unwanted],
});

interface Paging<Item, Result> {
  items: Item[];
  /** What the items are called, for saying how many are left. */
  noun: string;
  excluded?: string[];
  unwanted?: string[];
  shape: (part: Item[]) => Result;
  size?: (item: Item) => number;
}

/** As many items as fit in the budget, and at least one. */
export function pageThrough<Item, Result>(
  call: Call,
  paging: Paging<Item, Result>,
  maxChars: number,
  from = 0,
): Result & {subject: Subject; cursor?: string} {
  const {items, noun, excluded = [], unwanted, shape, size = (item) => JSON.stringify(item).length + 1} = paging;
  let to = from;
  for (let used = 0; to < items.length; to++) {
    used += size(items[to] as Item);
    if (used > maxChars && to > from) break;
  }
  const part = shape(items.slice(from, to));
  if (to >= items.length) return {...part, subject: subjectOf(excluded, unwanted)};
  const cursor = cursorFor(call, call.command, (next, chars) => Promise.resolve(pageThrough(next, paging, chars, to)));
  return {
    ...part,
    subject: subjectOf([`${items.length - to} more ${noun}: continue with cursor`, ...excluded], unwanted),
    cursor,
  };
}

const PIECE = /[^\n]{1,100}$|[^\n]{0,100}\n|[^\n]{1,100} |[^\n]{1,100}/gu;

/** Breaks only after a line or a word, where there is one. */
export function pageThroughText<Result>(
  call: Call,
  text: string,
  maxChars: number,
  shape: (part: string) => Result,
  excluded?: string[],
) {
  const items = call.tab.mask(text).match(PIECE) ?? [];
  return pageThrough(
    call,
    {items, noun: 'lines', excluded, size: ({length}) => length, shape: (part) => shape(part.join(''))},
    maxChars,
  );
}

/** A reply this long would flood any agent, whatever budget it gave. */
export const FILE_CHARS = 1_000_000;

export const saveText = (name: string, content: string) => askHost('saveFile', {name, content, encoding: 'utf8'});
