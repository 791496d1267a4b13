// Secrets that are known by their look, wherever they stand: card numbers, JWTs and keys.
import {isSecretLabel, looksGenerated} from './names';
import {spanOf, type Span} from './spans';
import {VENDOR_KEYS} from './vendor-keys';

/** Those that the library behind `VENDOR_KEYS` lacks: JWTs, keys that start with sk, and Amazon's and Google's. */
const OTHER_KEYS = [
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{3,}(?:\.[\w-]*){1,3}(?<!\.)/,
  /\b[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|\bsk-(?:[a-z\d]{2,8}-){0,2}[A-Za-z0-9]{32}[\w-]*/,
  /\bA[KS]IA[A-Z0-9]{16}\b/,
  /\bAIza[\w-]{35}|\bya29\.[\w-]{20,}|\bGOCSPX-[\w-]{28}/,
];
const KEYS = new RegExp([...VENDOR_KEYS, ...OTHER_KEYS].map(({source}) => source).join('|'), 'gu');
const LONG_WORD = /[\w+/~-][\w+/.~-]{14,}[\w+/~-]=*/g;
/** What stands before a printed key: up to four words, and a sign or "is". */
const LABEL = /((?:[\p{L}_-]+ ){0,3}[\p{L}_-]+?)(?: is)?[\s:=|"'`]+$/u;
const LABEL_CHARS = 60;

/** Whole, or in the groups in which cards are printed. It only looks ahead, since a year may stand before the number. */
const CARD = /(?<!\w|\d\.)(?=(\d{15,16}|\d{4}(\s{1,2}|-)(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{5}))(?!\w|[ -]\d{4}\b))/g;
/** The start of a longer number in the same groups, such as a bank account's IBAN. */
const LONGER_NUMBER = /\b([A-Z]{2}\d\d( \w{4}){0,4}|(?!19|20)\d{4})[ -]$/;
/** The lengths and first digits of American Express, Visa, Mastercard, JCB, Discover and UnionPay. */
const ISSUED = /^(3[47]\d{13}|(4\d|5[1-5]|2[2-7]|35|6[0245])\d{14})$/;

/** Whether it has the length, the first digits and the check digit of a payment card's number. */
export function isCardNumber(text: string): boolean {
  const number = text.replace(/[\s-]/g, '');
  if (!ISSUED.test(number)) return false;
  const digits = Array.from(number, Number).reverse();
  const sum = digits.reduce((all, digit, at) => all + (at % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit), 0);
  return sum % 10 === 0;
}

const textBefore = (text: string, at: number) => text.slice(Math.max(0, at - LABEL_CHARS), at);

const findCards = (text: string) =>
  [...text.matchAll(CARD)].flatMap(({index, 1: number = ''}): Span[] =>
    isCardNumber(number) && !LONGER_NUMBER.test(textBefore(text, index)) ? [[index, index + number.length]] : [],
  );

function isLabelledAsKey(text: string, {index, 0: word}: RegExpExecArray): boolean {
  // An address has rules of its own.
  if (word.startsWith('/') || !looksGenerated(word)) return false;
  const [, label = ''] = LABEL.exec(textBefore(text, index)) ?? [];
  return /\b(bearer|your (new )?key)$/i.test(label) || isSecretLabel(label);
}

export function findShapes(text: string): Span[] {
  if (text.length < 15) return [];
  // Most text has no word as long as a key, and is spared the search for one.
  const longWords = [...text.matchAll(LONG_WORD)];
  const keys = longWords.length ? [...text.matchAll(KEYS)] : [];
  const labelled = longWords.filter((word) => isLabelledAsKey(text, word));
  return [...findCards(text), ...[...keys, ...labelled].map(spanOf)];
}
