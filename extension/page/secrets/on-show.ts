// Finds the elements that show secrets. It reads the document, not the mirror: a picture also has what is inert or
// hidden from screen readers, and a PDF has what only print shows.
import {matches, shadowOf} from '../dom';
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

/** The document's text in order, and its fields, frames and links. */
function readDocument() {
  const pieces: Piece[] = [];
  const controls: Element[] = [];
  const visit = (parent: Node, element: Element) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text && node.data.trim()) pieces.push({element, text: node.data});
      if (!(node instanceof Element) || NEVER_DRAWN.has(node.localName)) continue;
      if (isField(node) && node.type !== 'hidden') pieces.push({element: node, text: node.value || node.placeholder});
      if (isField(node) || FRAMES.has(node.localName) || node.localName === 'a') controls.push(node);
      const shadow = shadowOf(node);
      if (shadow) visit(shadow, node);
      visit(node, node);
    }
  };
  visit(document, document.documentElement);
  return {pieces, controls};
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

export function allText(): string {
  return joinings(readDocument().pieces).flat().join('');
}

/** With `printed`, also links whose address holds a secret: a print style may write it out. */
export function elementsWithSecrets({frames, others}: Covering, {printed = false} = {}): Element[] {
  const {pieces, controls} = readDocument();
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
  const repeats = joinings(pieces).flatMap((texts) => piecesIn(known.find(texts.join('')), pieces, texts));
  return [...new Set([...covered, ...repeats.map(({element}) => element)])];
}
