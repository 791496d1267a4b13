// Values that have been seen in secret fields, to be hidden wherever a page repeats them.
import {LIMITS} from '../limits';
import {fold, squash} from '../text';
import {findCredentials} from './addresses';
import {isCardNumber} from './shapes';
import {cover, spanOf, type Span} from './spans';

export interface KnownSecret {
  value: string;
  /** The agent wrote it, so a blank in the agent's own text tells it nothing new. */
  fromAgent?: boolean;
  /** Pages use it as a word too, such as "admin" or "2024". It is hidden only where it is called a secret. */
  isCommon?: boolean;
  /** Text that holds it by chance: the agent's, or the page's from before. A blank there would give it away. */
  exceptIn?: string[];
}

const SHORTEST = 4;
const STANDS_OUT = 8;
const REMEMBERED = 200;
const EXCEPTIONS = 20;
const AROUND_CHARS = 40;
/** So much of its start gives a secret away, where a report has cut the rest off. */
const TELLING_START = 16;
const CALLED_SECRET =
  /(?<=\b(?:password|passcode|pin|secret|code|yours|typed|entered|chose)(?: is| was)?[\s:="'“‘]{1,4})/.source;

const escapeForPattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Such as 123456, which the links to a list's pages spell too. */
export const isCounting = (digits: string) => '01234567890'.includes(digits);

/** As a page, JSON, a form or an address would write it. */
const spellingsOf = (text: string) => [
  ...new Set([
    text,
    squash(text),
    JSON.stringify(text).slice(1, -1),
    new URLSearchParams({'': text}).toString().slice(1),
    encodeURIComponent(text.replace(/\p{Surrogate}/gu, '')),
  ]),
];

function patternsFor(spelling: string): string[] {
  const digits = spelling.replace(/\D/g, '');
  const isNumber = /^(\d[ -]?){6,19}$/.test(spelling) && !isCounting(digits);
  // A page may regroup a number, or give each group a cell.
  const whole = isNumber ? digits.split('').join('[\\s|·-]{0,3}') : escapeForPattern(spelling);
  // A short secret turns up inside other words by chance, so it is hidden only where it stands alone.
  if (spelling.length < STANDS_OUT) return [`(?:(?<![A-Za-z0-9])|(?<=\\\\n))${whole}(?![A-Za-z0-9])`];
  // The preview of a card may draw each group on a line of its own.
  return isCardNumber(spelling) ? [whole, `^(?:${digits.match(/\d{4}/g)?.join('|') ?? digits})$`] : [whole];
}

function patternsForStart(spelling: string): string[] {
  const rest = spelling.length - TELLING_START;
  const start = escapeForPattern(spelling.slice(0, TELLING_START));
  return rest > 0 ? [`${start}[^…"]{0,${rest}}(?:…|(?="|$))`] : [];
}

/** Where the text has the phrase, whole or cut short by a report. */
function placesOf(phrase: string, text: string): Span[] {
  const places: Span[] = [];
  const start = phrase.slice(0, TELLING_START);
  for (let from = text.indexOf(start); from >= 0;) {
    let length = start.length;
    while (length < phrase.length && text[from + length] === phrase[length]) length++;
    if (length === phrase.length || text[from + length] === '…') places.push([from, from + length]);
    from = text.indexOf(start, from + length);
  }
  return places;
}

/** The spans that lie in none of the phrases. */
function outside(phrases: string[], text: string, spans: Span[]): Span[] {
  if (!spans.length || !phrases.length) return spans;
  const isInPhrase = new Uint8Array(text.length);
  for (const spelling of phrases.flatMap(spellingsOf).filter(Boolean))
    for (const [from, to] of placesOf(spelling, text)) isInPhrase.fill(1, from, to);
  return spans.filter(([from, to]) => isInPhrase.subarray(from, to).includes(0));
}

function patternOf({value, isCommon}: KnownSecret, shortest = SHORTEST): RegExp {
  const spellings = spellingsOf(value).filter(({length}) => length >= shortest);
  const longestFirst = spellings.sort((a, b) => b.length - a.length);
  const source = [...longestFirst.flatMap(patternsFor), ...longestFirst.flatMap(patternsForStart)].join('|');
  return isCommon ? new RegExp(`${CALLED_SECRET}(?:${source})`, 'gi') : new RegExp(source, 'g');
}

/** Each place where the text has the secret, with the words around it. */
export function phrasesWith(secret: KnownSecret, text: string): string[] {
  const spans = Array.from(text.matchAll(patternOf(secret)), spanOf);
  return spans.map(([from, to]) => text.slice(Math.max(0, from - AROUND_CHARS), to + AROUND_CHARS).trim());
}

export const withExceptions = (secret: KnownSecret, phrases: string[] = []): KnownSecret => ({
  ...secret,
  exceptIn: [...new Set([...(secret.exceptIn ?? []), ...phrases])].slice(-EXCEPTIONS),
});

export class KnownSecrets {
  private readonly known = new Map<string, {secret: KnownSecret; pattern: RegExp}>();
  /** Tells in one search whether a text holds any of them. */
  private any?: RegExp;
  private asked = '';

  /** By default a very short value is not learnt: a field holds one on the way to every longer secret. */
  constructor(private readonly shortest = SHORTEST) {}

  get values() {
    return new Set(this.known.keys());
  }

  /** An entry is replaced when it changes, so a new object is news. */
  get all(): KnownSecret[] {
    return Array.from(this.known.values(), ({secret}) => secret);
  }

  get = (value: string) => this.known.get(value)?.secret;

  canLearn = (value: string) => value.trim().length >= this.shortest && value.length <= LIMITS.secretChars;

  /** What is already known stays as it is. */
  learn(value: string) {
    if (!this.get(value)) this.set({value});
  }

  set(secret: KnownSecret) {
    if (!this.canLearn(secret.value)) return;
    this.known.set(secret.value, {secret, pattern: patternOf(secret, this.shortest)});
    if (this.known.size > REMEMBERED) this.known.delete(this.known.keys().next().value ?? '');
    this.any = undefined;
  }

  /** The agent has put this text where the page may repeat it. It must not learn that a secret was among it. */
  noteSent(text: string) {
    for (const secret of this.foundIn(text))
      if (!secret.fromAgent) this.set(withExceptions(secret, phrasesWith(secret, text)));
  }

  foundIn = (text: string) => this.entriesIn(text).map(({secret}) => secret);

  /** Where the text has credentials and known secrets. The latter are left alone within `own`, the agent's text. */
  find(text: string, own: string[] = []): Span[] {
    const repeats = this.entriesIn(text).flatMap(({secret, pattern}) => {
      const phrases = [...own.filter((phrase) => phrase.search(pattern) >= 0), ...(secret.exceptIn ?? [])];
      return outside(phrases, text, Array.from(text.matchAll(pattern), spanOf));
    });
    const spans = [...findCredentials(text), ...repeats];
    return this.asked ? spans.filter(([from, to]) => !this.asked.includes(fold(text.slice(from, to)))) : spans;
  }

  hide = (text: string): string => {
    const spans = this.find(text);
    return spans.length ? cover(text, spans) : text;
  };

  mask = this.hide;

  /** Hides them with a dot for each character, so that places in the text stay where they are. */
  blankOut = (text: string) => cover(text, this.find(text), (length) => '•'.repeat(length));

  /**
   * Runs a comparison with what the agent asked for, during which a secret that it gave whole stays unhidden. So the
   * real text is judged, yet a secret cannot be spelt out one guess at a time. `compare` must not be async.
   */
  comparing<Result>(asked: string, compare: () => Result): Result {
    this.asked = fold(asked);
    try {
      return compare();
    } finally {
      this.asked = '';
    }
  }

  /**
   * For the record of the agent's own text, which the agent can read back. Hides only secrets that it knows: those
   * that it wrote in a field, and any that is the whole of one of its `args`.
   */
  hideAgentsOwn(text: string, args: string[]): string {
    const written = this.entriesIn(text).filter(({secret}) => secret.fromAgent || args.includes(secret.value));
    const repeats = written.flatMap(({pattern}) => Array.from(text.matchAll(pattern), spanOf));
    return cover(text, [...findCredentials(text), ...repeats]);
  }

  private entriesIn(text: string) {
    if (!this.known.size) return [];
    this.any ??= new RegExp(Array.from(this.known.values(), ({pattern}) => pattern.source).join('|'), 'i');
    return this.any.test(text) ? [...this.known.values()].filter(({pattern}) => text.search(pattern) >= 0) : [];
  }
}

/** A plain word or a simple number, which any page might use. */
export const isWeak = (value: string) => /^([a-z]{1,11}|\d{4})$/i.test(value) || isCounting(value);
