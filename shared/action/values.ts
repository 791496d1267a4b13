export type Kept = 'value_kept' | 'value_normalised' | 'value_reverted' | 'value_rewritten';

const AMOUNT = /^[^\p{L}\d.,-]*(-?)[^\p{L}\d.,-]*([\d.,'’\s]*\d)[^\p{L}\d]*$/u;
const LONGEST_AMOUNT = 100;
/** A currency or a unit, which a field may put beside a bare number. */
const UNIT = /^\p{L}{1,3}\.?\s+|\s+\p{L}{1,4}\.?$/gu;
const MASK_PUNCTUATION = /[()\-./_:+,]/g;

/** Every number that the text may mean: 1,000 is a thousand in one country and one in another. */
function amounts(text: string): number[] {
  const [, sign = '', digits = ''] = (text.length <= LONGEST_AMOUNT && AMOUNT.exec(text)) || [];
  return ['.', ','].flatMap((point) => {
    const [whole = '', fraction = '0', ...more] = digits.split(point);
    const isGrouped = /^(\d*|\d{1,3}(\D\d{2,3})*\D\d{3})$/.test(whole);
    const isNumber = digits && isGrouped && !more.length && /^\d+$/.test(fraction);
    return isNumber ? [Number(`${sign}${whole.replace(/\D/g, '')}.${fraction}`)] : [];
  });
}

const loosely = (text: string) => text.normalize('NFC').toLowerCase().replace(/\s/g, '');
const digitGroups = (text: string): string[] => text.match(/\d+/g) ?? [];

function isSubsequence(part: string, whole: string): boolean {
  let matched = 0;
  for (let at = 0; at < whole.length; at++) if (whole[at] === part[matched]) matched++;
  return matched >= part.length;
}

/** A phone, card or account number, whose groups are only for the eye. */
function isLongNumber(text: string): boolean {
  const isDate = /^\s*(\d{4}[- ]\d\d?[- ]\d\d?|\d\d?[- ]\d\d?[- ]\d{4})\s*$/.test(text);
  return !isDate && !/\d[./:,]\d/.test(text) && digitGroups(text).join('').length >= 7;
}

/** Where each group of digits ends, counted in digits. */
function groupEnds(text: string): number[] {
  let end = 0;
  return digitGroups(text).map(({length}) => (end += length));
}

/** A mask may part digits, but not join them: 1/2 is not 12. */
function keepsGroupsApart(wanted: string, actual: string): boolean {
  const held = new Set(groupEnds(actual));
  return isLongNumber(wanted) || groupEnds(wanted).every((end) => held.has(end));
}

/** 3/5/2027 and 03/05/2027. */
function differsInLeadingZeros(wanted: string, actual: string): boolean {
  const unpadded = (text: string) => text.trim().replace(/(?<!\d)0(?=\d(?!\d))/g, '');
  return /\d[-/:]\d|\d\.\d+\.\d/.test(wanted) && unpadded(wanted) === unpadded(actual);
}

/** 2027-03-05 and Mar 5, 2027. A date in digits alone may have its day and month either way round. */
function isSameDay(wanted: string, actual: string): boolean {
  const isSpeltOut = /^\d{4}-\d\d-\d\d$/.test(wanted) && actual.length <= LONGEST_AMOUNT && /\p{L}{3}/u.test(actual);
  return isSpeltOut && Date.parse(`${actual} UTC`) === Date.parse(wanted);
}

function differsInFormatOnly(wanted: string, actual: string): boolean {
  const [written, held] = [loosely(wanted), loosely(actual)];

  // Punctuation in a number is its meaning: 1.5 is not 15, and 1000 is not 10.00.
  const [meant] = amounts(wanted);
  const shown = meant === undefined ? [] : amounts(actual.replace(UNIT, ''));
  // Leading zeros mark a code, not an amount.
  const isCode = /^0\d/.test(written) && !/^0\d/.test(held);
  const isPhone = isLongNumber(wanted) && actual.startsWith('+');
  if (meant !== undefined && shown.length && !isPhone) return shown.includes(meant) && !isCode;

  if (differsInLeadingZeros(wanted, actual) || isSameDay(wanted, actual)) return true;
  const [bareWritten, bareHeld] = [written.replace(MASK_PUNCTUATION, ''), held.replace(MASK_PUNCTUATION, '')];
  // A phone field may supply the country's code.
  if (isPhone && bareWritten === digitGroups(actual).slice(1).join('')) return true;
  // The mask still waits for digits.
  if (actual.includes('_') && !wanted.includes('_') && /^\d+$/.test(bareHeld)) return false;
  if (!keepsGroupsApart(wanted, actual)) return false;
  if (written === held) return true;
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

/** Whether a field that was left holding `held` still says that. It may tidy an address: https:// before, / after. */
export function meansTheSame(held: string, now: string): boolean {
  const bare = (text: string) => text.replace(/^https?:\/\/|\/$/g, '');
  return bare(held) === bare(now) || differsInFormatOnly(held, now);
}

/** Whether the page seems to have pressed the text into a pattern of its own. */
export function looksMasked(wanted: string, actual: string): boolean {
  const added = (actual.match(/[()\-./_:\s]/g) ?? []).filter((mark) => !wanted.includes(mark));
  return actual.length <= LONGEST_AMOUNT && /[\d_]/.test(actual) && added.length > 0;
}

export const withPlainNewlines = (text: string) => text.replace(/\r\n?/g, '\n');
