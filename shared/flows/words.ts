// The words of a message that stay the same from row to row: all but the row's own values, numbers and dates.
import {fold} from '../text';
import {ANYTHING} from './answer';

const CUT = '…';
const WORD = /[\p{L}\p{N}\p{M}]+|[\p{So}*…]/gu;
/** These scripts put no spaces between words, so each character counts as one. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu;
const AGES = /\b(\d+|an?|a few) ?[a-z]+ ago\b|\b(just now|today|yesterday|tomorrow)\b/g;
const LOCALES = ['en', 'de', 'es', 'fr', 'it', 'nl', 'pl', 'pt', 'ru', 'sv', 'tr'];
/** Words that change with the number before them. */
const SINGULARS = new Map(Object.entries({are: 'is', were: 'was', have: 'has'}));

const split = (text: string): string[] => fold(text).replace(AGES, ' ').replace(UNSPACED, ' $& ').match(WORD) ?? [];
const isNumber = (word = '') => /\p{N}/u.test(word);

let knownDateWords: Set<string> | undefined;

function dateWords(): Set<string> {
  if (knownDateWords) return knownDateWords;
  // The first of each month of 2001 falls on every day of the week.
  const days = Array.from({length: 12}, (_, month) => new Date(2001, month, 1));
  const names = LOCALES.flatMap((locale) =>
    (['long', 'short'] as const).flatMap((length) => {
      const format = new Intl.DateTimeFormat(locale, {weekday: length, day: 'numeric', month: length});
      return days.flatMap((day) => split(format.format(day)));
    }),
  );
  knownDateWords = new Set([...names, 'am', 'pm']);
  return knownDateWords;
}

/** How many words the value takes up at this place, whole or cut short by the page. */
function lengthOfValueAt(words: string[], at: number, value: string[]): number {
  let same = 0;
  while (same < value.length && words[at + same] === value[same]) same++;
  if (same === value.length) return same;

  const next = words[at + same];
  if (same > 0 && next === CUT) return same + 1;
  const isCutInWord = !!next && !!value[same]?.startsWith(next) && words[at + same + 1] === CUT;
  return isCutInWord ? same + 2 : 0;
}

function withoutValues(words: string[], values: string[][]): string[] {
  const kept: string[] = [];
  for (let at = 0; at < words.length;) {
    const length = Math.max(0, ...values.map((value) => lengthOfValueAt(words, at, value)));
    if (!length) kept.push(words[at] ?? '');
    at += length || 1;
  }
  return kept;
}

/** "May" and "Sun" are dates only near a number. */
function isPartOfDate(words: string[], at: number): boolean {
  return words.slice(Math.max(0, at - 2), at + 3).some(isNumber) && dateWords().has(words[at] ?? '');
}

/** "1 entry" and "2 entries" say the same. */
function singular(word: string): string {
  return SINGULARS.get(word) ?? (word.length > 3 ? word.replace(/(ies|es|s|y|e)$/, '') : word);
}

function lastingWords(text: string, values: string[][]): string[] {
  const words = withoutValues(split(text), values);
  return words.filter((word, at) => !isNumber(word) && !isPartOfDate(words, at)).map(singular);
}

/** Whether the words are those of the pattern, in which `*` stands for any words or none. */
function fitsPattern(pattern: string, words: string): boolean {
  const [first = '', ...pieces] = pattern.split(ANYTHING).map((piece) => (piece.trim() ? ` ${piece.trim()} ` : ' '));
  const text = words ? ` ${words} ` : ' ';
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  // Neighbouring pieces share the space between them.
  let from = first.length - 1;
  for (const piece of pieces) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length - 1;
  }
  return text.endsWith(last) && text.length - last.length >= from;
}

/** The words that a text counts none of, as in "0 rows imported". */
function countedAsNone(text: string): string[] {
  return Array.from(fold(text).matchAll(/(?<![\p{L}\d.,:/#-])0 (\p{L}+)/gu), ([, word = '']) => singular(word));
}

interface Worded {
  text: string;
  words: string;
}

/** Any number may stand for another, except that none is not some. */
function fits(pattern: Worded, message: Worded): boolean {
  if (!fitsPattern(pattern.words, message.words)) return false;
  const wasNone = countedAsNone(pattern.text);
  return pattern.words.includes(ANYTHING) || countedAsNone(message.text).every((word) => wasNone.includes(word));
}

/** The messages that were expected and not said, and those that were said and not expected. */
export function compareAnswers(expected: string[], said: string[], ownValues: string[]) {
  const withoutStars = (text: string) => text.replaceAll(ANYTHING, ' ');
  const values = ownValues.map((value) => split(withoutStars(value)));
  const wordsOf = (text: string) => lastingWords(text, values).join(' ');
  // What followed a cut was not kept, so it may be anything.
  const patterns = expected
    .map((text) => ({text, words: wordsOf(text).replaceAll(CUT, ANYTHING)}))
    .filter(({words}) => words);
  const messages = said.map((text) => ({text, words: wordsOf(withoutStars(text))})).filter(({words}) => words);
  const missing = patterns.filter(
    (pattern) => pattern.words !== ANYTHING && !messages.some((message) => fits(pattern, message)),
  );
  const extra = messages.filter((message) => !patterns.some((pattern) => fits(pattern, message)));
  return {missing: missing.map(({text}) => text), extra: extra.map(({text}) => text)};
}
