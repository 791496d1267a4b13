/** Collapses white space, as a browser does when it draws text. */
export const squash = (text: string) => text.replace(/\s+/g, ' ').trim();

/** The form in which names and texts are compared: case, spacing and Unicode composition do not count. */
export const fold = (text: string) => squash(text).normalize('NFC').toLowerCase();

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

/** Times tick on without making a row another row. */
export const TIMES = /\d+:\d\d(:\d\d)?|\b(\d+|an?) ?[a-z]+ ago\b|\bjust now\b/gi;
