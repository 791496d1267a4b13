export type Kept = 'value_kept' | 'value_normalised' | 'value_reverted' | 'value_rewritten';

const AMOUNT = /^[^\p{L}\d.,-]*(-?)[^\p{L}\d.,-]*([\d.,'’\s]*\d)[^\p{L}\d]*$/u;

/** Every number that the text may mean: 1,000 is a thousand in one country and one in another. */
function amounts(text: string): number[] {
  const [, sign = '', digits = ''] = AMOUNT.exec(text) ?? [];
  return ['.', ','].flatMap((point) => {
    const [whole = '', fraction = '0', ...more] = digits.split(point);
    const isGrouped = /^(\d*|\d{1,3}(\D\d{2,3})*\D\d{3})$/.test(whole);
    const isNumber = digits && isGrouped && !more.length && /^\d+$/.test(fraction);
    return isNumber ? [Number(`${sign}${whole.replace(/\D/g, '')}.${fraction}`)] : [];
  });
}

const loosely = (text: string) => text.normalize('NFC').toLowerCase().replace(/\s/g, '');
const MASK_PUNCTUATION = /[()\-./_:+,]/g;

function isSubsequence(part: string, whole: string): boolean {
  let matched = 0;
  for (let at = 0; at < whole.length; at++) if (whole[at] === part[matched]) matched++;
  return matched >= part.length;
}

function differsInFormatOnly(wanted: string, actual: string): boolean {
  const [written, held] = [loosely(wanted), loosely(actual)];
  if (written === held) return true;

  // Punctuation in a number is its meaning: 1.5 is not 15, and 1000 is not 10.00.
  const [meant] = amounts(wanted);
  const shown = amounts(actual);
  // Leading zeros mark a code, not an amount.
  const isCode = /^0\d/.test(written) && !/^0\d/.test(held);
  if (meant !== undefined && shown.length) return shown.includes(meant) && !isCode;

  const [bareWritten, bareHeld] = [written.replace(MASK_PUNCTUATION, ''), held.replace(MASK_PUNCTUATION, '')];
  if (!bareWritten || bareWritten !== bareHeld) return false;
  // A mask may swap the punctuation between digits. Among letters it may only add some: a.b@c is not ab@c.
  return /^\d+$/.test(bareWritten) ? meant === undefined || !/[.,-]/.test(written) : isSubsequence(written, held);
}

/** What became of a written value. With `exact`, as for code and passwords, any difference is a rewrite. */
export function compareValues(values: {wanted: string; actual: string; before: string; exact?: boolean}): Kept {
  const {wanted, actual, before, exact} = values;
  if (actual === wanted) return 'value_kept';
  if (!exact && differsInFormatOnly(wanted, actual)) return 'value_normalised';
  return actual === before || !actual ? 'value_reverted' : 'value_rewritten';
}

export const withPlainNewlines = (text: string) => text.replace(/\r\n?/g, '\n');
