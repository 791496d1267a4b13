/** Collapses white space, as a browser does when it draws text. */
export const squash = (text: string) => text.replace(/\s+/g, ' ').trim();

const plain = (text: string) => squash(text).normalize('NFC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** The form in which names and texts are compared: case, spacing, curly quotes and Unicode composition do not count. */
export const fold = (text: string) => plain(text).toLowerCase();

/** A capital after a small letter starts a word. */
const WITHIN_WORD = /^(\p{LC}\p{Ll}|\p{Lu}\p{Lu}|\d\d)$/u;

/**
 * Whether the text holds the part, starting where a word starts and not ending inside a number:
 * "Unsaved" does not hold "saved", nor "Order 12" "Order 1".
 */
export function holdsPart(text: string, part: string): boolean {
  return holdsFolded(text, fold(part));
}

/** `holdsPart` for a needle that is folded already, as one is that is looked for in many texts. */
export function holdsFolded(text: string, needle: string): boolean {
  const folded = fold(text);
  if (!folded.includes(needle)) return false;
  // Lower case makes two characters of İ.
  const written = plain(text).replaceAll('İ', 'II');
  const around = (at: number) => written.slice(Math.max(0, at - 1), at + 1);
  for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + 1)) {
    if (!WITHIN_WORD.test(around(at)) && !/^\d\d$/.test(around(at + needle.length))) return true;
  }
  return false;
}

export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

// Controls that JSON leaves bare, line separators, and the marks that reorder text on screen.
const INVISIBLE = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Page text as data: on one line and in quotes, so it cannot pass for a ref or a verdict. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(INVISIBLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export const count = (amount: number, noun: string) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** `*` stands for anything, and the pattern may match anywhere in the text. */
export function matchesPattern(text: string, pattern: string): boolean {
  let from = 0;
  for (const piece of pattern.split('*')) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return true;
}

/** Short, and nearly always different for different texts. */
export function hash(text: string): string {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(36);
}
