// Finds the elements that show secrets. It reads the document, not the mirror: a picture also has what is inert or
// hidden from screen readers, and a PDF has what only print shows.
import {matches, nextTask, shadowOf} from '../dom';
import {frameIds} from '../handles';
import {isField, isSecret, secrets} from '../secrets';
import {KnownSecrets, type KnownSecret} from '../../../shared/secrets/known';
import type {Span} from '../../../shared/secrets/spans';
import {labelReader} from './surroundings';

export interface Covering {
  /** Frames that see to their own secrets. All others are covered whole. */
  frames: string[];
  /** Secrets that this document shows, but has not been told. */
  others: KnownSecret[];
}

interface Piece {
  element: Element;
  text: string;
}

const NEVER_DRAWN = new Set(['head', 'script', 'style', 'template', 'noscript']);
const INLINE = new Set('a b code em i kbd mark samp small span strong tspan u wbr'.split(' '));
const FRAMES = new Set(['iframe', 'frame']);
/** A step takes about a millisecond. */
const STEP = 1000;
/** How many pieces one secret may be spread over. */
const OVERLAP = 40;

/** Work that can be paused between its steps. */
type Steps<Result> = Generator<void, Result>;

export function allAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets input and an agent's calls in between the steps. */
export async function stepByStep<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await nextTask();
  }
}

/** The document's text in order, and its fields, frames and links. */
function* readDocument(): Steps<{pieces: Piece[]; controls: Element[]}> {
  const pieces: Piece[] = [];
  const controls: Element[] = [];
  const waiting: [Node | null, Element][] = [[document.documentElement, document.documentElement]];
  for (let visited = 1; waiting.length; visited++) {
    if (visited % STEP === 0) yield;
    const [node, parent] = waiting.pop() ?? [];
    if (!node || !parent) continue;
    waiting.push([node.nextSibling, parent]);
    if (node instanceof Text && node.data.trim()) pieces.push({element: parent, text: node.data});
    if (!(node instanceof Element) || NEVER_DRAWN.has(node.localName)) continue;
    if (isField(node) && node.type !== 'hidden') pieces.push({element: node, text: node.value || node.placeholder});
    if (isField(node) || FRAMES.has(node.localName) || node.localName === 'a') controls.push(node);
    waiting.push([node.firstChild, node], [shadowOf(node)?.firstChild ?? null, node]);
  }
  return {pieces, controls};
}

/** What `use` makes of each stretch of the pieces, joined in each way. */
function* eachStretch<Result>(pieces: Piece[], use: (stretch: Piece[], texts: string[]) => Result): Steps<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < pieces.length; from += STEP) {
    if (from) yield;
    const stretch = pieces.slice(Math.max(0, from - OVERLAP), from + STEP);
    results.push(...joinings(stretch).map((texts) => use(stretch, texts)));
  }
  return results;
}

/** Only style says whether two pieces of text touch, so they are searched both run together and set apart. */
function joinings(pieces: Piece[]): string[][] {
  const touchesNext = ({element}: Piece, at: number) =>
    INLINE.has(element.localName) || INLINE.has(pieces[at + 1]?.element.localName ?? '');
  const squashed = pieces.map(({text}) => text.replace(/\s+/g, ' '));
  return [
    pieces.map((piece, at) => `${squashed[at]}${touchesNext(piece, at) ? '' : '\n'}`),
    squashed.map((text) => `${text.trim()} `),
  ];
}

function piecesIn(spans: Span[], pieces: Piece[], texts: string[]): Piece[] {
  if (!spans.length) return [];
  const isSecretAt = new Uint8Array(texts.reduce((sum, {length}) => sum + length, 0));
  for (const [from, to] of spans) isSecretAt.fill(1, from, to);
  let end = 0;
  return pieces.filter((_, at) => {
    const start = end;
    end += texts[at]?.length ?? 0;
    return isSecretAt.subarray(start, end).includes(1);
  });
}

export function* allText(): Steps<string> {
  const {pieces} = yield* readDocument();
  const stretches = yield* eachStretch(pieces, (_, texts) => texts.join(''));
  return stretches.join('\n');
}

/** With `printed`, also links whose address holds a secret: a print style may write it out. */
export function* elementsWithSecrets({frames, others}: Covering, {printed = false} = {}): Steps<Element[]> {
  const {pieces, controls} = yield* readDocument();
  const labelOf = labelReader();
  const covered = controls.filter((element) => {
    if (isField(element)) return !!element.value && element.type !== 'hidden' && isSecret(element, labelOf(element));
    if (!matches(element, 'a')) return !frames.includes(frameIds.get(element) ?? '');
    const address = element.getAttribute('href') ?? '';
    return printed && secrets.hide(address) !== address;
  });

  const known = new KnownSecrets(1);
  for (const field of covered.filter(isField)) if (field.value.length > 4) known.learn(field.value);
  for (const secret of [...others, ...secrets.all]) known.set(secret);
  const repeats = yield* eachStretch(pieces, (stretch, texts) => piecesIn(known.find(texts.join('')), stretch, texts));
  return [...new Set([...covered, ...repeats.flat().map(({element}) => element)])];
}
