import {LIMITS} from '../limits';
import {MASK} from '../view/outline';

const WORDS =
  'passw(?:or)?d|passphrase|passcode|secret|token|credential|signature|api[-_]?key|access[-_]?key|private[-_]?key|session[-_]?id|sessid|authorization|cookie|card[-_]?number';
const SHORT_WORDS = 'pass|pwd|pw|key|auth|code|sig|sid|session|otp|totp|pin|jwt|cvv|cvc|csrf|xsrf|ticket|assertion';
const SECRET_NAME = new RegExp(`${WORDS}|(?:^|[^a-z])(?:${SHORT_WORDS})$`, 'i');

/** Whether a parameter, header or JSON field with this name holds a credential. */
export const isSecretName = (name: string) => SECRET_NAME.test(name);

/** Whether it has the length, the first digit and the check digit of a payment card's number. */
export function isCardNumber(text: string): boolean {
  if (!/^(3([ -]?\d){14}|[2-6]([ -]?\d){15})$/.test(text.trim())) return false;
  const digits = text.match(/\d/g)?.map(Number).reverse() ?? [];
  const sum = digits.reduce((all, digit, at) => all + (at % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit), 0);
  return sum % 10 === 0;
}

/** Hides credentials in any addresses within the text. */
export function maskAddresses(text: string): string {
  return text
    .replace(/(:\/\/)[^\s/?#"]{1,500}@/g, `$1${MASK}@`)
    .replace(
      /([?&#;])([\w.%[\]-]{1,60})=(?:[^\s&#;"\\)]|\)(?![,.]?(?:[\s"]|$)))+/g,
      (whole, mark: string, name: string) => (isSecretName(name) ? `${mark}${name}=${MASK}` : whole),
    );
}

/** For an address as it was typed, which may have no scheme, and spaces or quotes in its password. */
export const maskTypedAddress = (written: string) =>
  maskAddresses(written.replace(/^(\s*[a-z]+:\/\/)?[^/?#]*@/i, `$1${MASK}@`));

/** Hides credentials in a JSON, form or multipart body. */
export function maskBody(body: string): string {
  const hiding = (whole: string, start: string, name: string) => (isSecretName(name) ? `${start}"${MASK}"` : whole);
  return maskAddresses(`&${body}`)
    .slice(1)
    .replace(/("([^"\\]{1,60})"\s*:\s*)(?:"(?:[^"\\]|\\.)*"|\d+)/g, hiding)
    .replace(/(name="([^"]{1,60})"\r?\n\r?\n)[^\r\n]*/g, hiding);
}

const SHORTEST = 4;
const STANDS_OUT = 8;
const REMEMBERED = 100;
/** So much of its start gives a secret away, where a report has cut the rest off. */
const TELLING_START = 16;
const escapeForPattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function patternFor(spelling: string): string {
  const mayBeRegrouped = /^(\d[ -]?){12,19}$/.test(spelling);
  if (mayBeRegrouped) return spelling.replace(/\D/g, '').split('').join('[ -]?');
  const literal = escapeForPattern(spelling);
  // A short secret turns up inside other words by chance, so it is hidden only where it stands alone.
  return spelling.length >= STANDS_OUT ? literal : `(?:(?<![A-Za-z0-9])|(?<=\\\\n))${literal}(?![A-Za-z0-9])`;
}

function patternForStart(spelling: string): string[] {
  const rest = spelling.length - TELLING_START;
  return rest > 0 ? [`${escapeForPattern(spelling.slice(0, TELLING_START))}[^…"]{0,${rest}}(?:…|(?="|$))`] : [];
}

/** Values seen in secret fields, to be hidden wherever the page repeats them. */
export class KnownSecrets {
  readonly values = new Set<string>();
  private pattern?: RegExp;

  /** By default a very short value is not learnt: a field holds one on the way to every longer secret. */
  constructor(private readonly shortest = SHORTEST) {}

  learn(value: string) {
    if (value.trim().length < this.shortest || value.length > LIMITS.secretChars || this.values.has(value)) return;
    this.values.add(value);
    if (this.values.size > REMEMBERED) this.values.delete([...this.values][0] ?? '');
    const spellings = [...this.values].flatMap((each) => [
      each,
      each.trim().replace(/\s+/g, ' '),
      JSON.stringify(each).slice(1, -1),
      new URLSearchParams({'': each}).toString().slice(1),
      encodeURIComponent(each.replace(/\p{Surrogate}/gu, '')),
    ]);
    const longestFirst = [...new Set(spellings)]
      .filter((spelling) => spelling.length >= this.shortest)
      .sort((a, b) => b.length - a.length);
    const patterns = [...longestFirst.map(patternFor), ...longestFirst.flatMap(patternForStart)];
    this.pattern = new RegExp(patterns.join('|'), 'g');
  }

  /** A password that is a plain word would blot that word out of every later page, and so give itself away. */
  withoutPlainWords(): KnownSecrets {
    const kept = new KnownSecrets();
    for (const value of this.values) if (!/^[a-z]{1,11}$/i.test(value)) kept.learn(value);
    return kept;
  }

  hide(text: string): string {
    return this.pattern ? text.replace(this.pattern, MASK) : text;
  }

  /** Hides known secrets, and credentials in addresses. */
  mask = (text: string): string => maskAddresses(this.hide(text));
}

// These hold the product's own words, which a password must not be able to blot out.
const OWN_WORDS = new Set(['verdict', 'reason', 'next', 'code', 'command', 'ref', 'role', 'cursor', 'path', 'version']);

/** A copy with `mask` applied to every string that may have come from a page. */
export function maskDeep<Value>(value: Value, mask: (text: string) => string): Value {
  if (typeof value === 'string') return mask(value) as Value;
  if (Array.isArray(value)) return (value as unknown[]).map((item) => maskDeep(item, mask)) as Value;
  if (!value || typeof value !== 'object') return value;
  const fields: [string, unknown][] = Object.entries(value);
  return Object.fromEntries(
    fields.map(([key, field]) => [key, OWN_WORDS.has(key) ? field : maskDeep(field, mask)]),
  ) as Value;
}
