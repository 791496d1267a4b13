// Where some words stand in a text, however their spaces and quotes were typed.

export interface Passage {
  from: number;
  to: number;
}

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_]/u;

function patternFor(words: string): string {
  const escaped = words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const inner = escaped.replace(/['‘’]/g, "['‘’]").replace(/["“”]/g, '["“”]');
  // Space at either end is taken one for one, so that a word can be selected with just the space after it.
  return inner.replace(/(?<=\S)\s+(?=\S)/g, '\\s+').replace(/\s/g, '\\s');
}

function cutsAWord(text: string, at: number): boolean {
  return WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));
}

/** The passages that fit best. Whole words beat parts of words, and then the same letter case beats another. */
export function findPassages(text: string, words: string): {fit: number; passages: Passage[]} {
  const spellings = [...new Set([words.normalize('NFC'), words.normalize('NFD')])].map(patternFor).join('|');
  const sameCase = new RegExp(`^(?:${spellings})$`, 'u');
  let best = {fit: -1, passages: [] as Passage[]};
  for (const {0: found, index: from} of text.matchAll(new RegExp(spellings, 'giu'))) {
    const to = from + found.length;
    const isWhole = !cutsAWord(text, from) && !cutsAWord(text, to);
    const fit = 2 * Number(isWhole) + Number(sameCase.test(found));
    if (fit > best.fit) best = {fit, passages: []};
    if (fit === best.fit) best.passages.push({from, to});
  }
  return best;
}

/** The passage with a few whole words on either side, to tell it from its twins. */
export function inContext(text: string, {from, to}: Passage): string {
  const before = text.slice(Math.max(0, from - 40), from);
  const after = text.slice(to, to + 40);
  const start = from > 40 ? before.replace(/^\S*/, '') : before;
  const end = to + 40 < text.length ? after.replace(/\S*$/, '') : after;
  return `${start}${text.slice(from, to)}${end}`.replace(/\s+/g, ' ').trim();
}
