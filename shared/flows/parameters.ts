// Turns what was typed, and the values that the user names, into parameters, and finds them again in the page's words.
import {Failure} from '../request/failure';
import {MASK} from '../view/outline';
import {quote, squash} from '../text';
import {SITE, type Flow} from './flow';
import {asParameter, literal, place} from './template';

const NAME_WORDS = 3;
/** A shorter value turns up in the page's own words by chance. */
const TELLING_CHARS = 3;
const LONGEST_SHOWN = 1000;
const WORD = /[\p{L}\p{N}]/u;

interface Known {
  name: string;
  value: string;
}

function indexOfWhole(text: string, value: string): number {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
    if (!WORD.test(text.charAt(at - 1) + text.charAt(at + value.length))) return at;
  }
  return -1;
}

const longestFirst = (known: Known[]) => known.toSorted((a, b) => b.value.length - a.value.length);

/** The text, with a place for each value that stands in it as whole words. */
function withPlaces(text: string, known: Known[]): string {
  for (const {name, value} of known) {
    const at = indexOfWhole(text, value);
    if (at < 0) continue;
    return withPlaces(text.slice(0, at), known) + place(name) + withPlaces(text.slice(at + value.length), known);
  }
  if (!text.endsWith('…')) return literal(text);

  // A clipped text may end in the middle of a value.
  const start = text.slice(0, -1);
  for (const {name, value} of known) {
    const at = start.lastIndexOf(value.slice(0, 2 * TELLING_CHARS));
    if (at >= 0 && value.startsWith(start.slice(at))) return `${literal(start.slice(0, at))}${place(name)}…`;
  }
  return literal(text);
}

/** The ways in which an address may spell a value. */
const spellingsOf = ({name, value}: Known): Known[] =>
  [value, encodeURI(value), encodeURIComponent(value), new URLSearchParams({'': value}).toString().slice(1)].map(
    (spelling) => ({name, value: spelling}),
  );

/** A name for a parameter or a column, from a field's label, that is not one of those `taken`. */
export function nameFrom(label: string, taken: string[]): string {
  const words = asParameter(label.replace(/\((required|optional)\)/i, ''));
  const stem = words.split('_').slice(0, NAME_WORDS).join('_').slice(0, 40) || 'value';
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
  return name;
}

export class Parameters {
  readonly declared: Flow['parameters'];
  /** The values that the user has named. */
  private readonly named: Known[] = [];
  /** Those, and what has been typed so far. */
  private known: Known[];

  constructor(
    private readonly site: string,
    named: Record<string, string> = {},
  ) {
    this.declared = {[SITE]: {default: site}};
    for (const [written, given] of Object.entries(named)) {
      const [name, value] = [asParameter(written), squash(given).replace(/\p{Surrogate}/gu, '')];
      if (!name || !value || Object.hasOwn(this.declared, name)) {
        throw new Failure('PROTOCOL', `the parameter ${quote(written)} needs a value and a name of its own`, {
          hint: 'Give the value as it stood in an address or a target, such as order=1042.',
        });
      }
      this.declared[name] = {default: value};
      this.named.push({name, value});
    }
    this.known = longestFirst(this.named);
  }

  /** Returns the place of a parameter for what was typed. A value that is known only in part gives no default. */
  add(label: string, value: string, {isWhole = true} = {}): string {
    const shown = squash(value);
    const named = this.named.find((each) => each.value === shown);
    if (named) return place(named.name);

    const name = nameFrom(label, Object.keys(this.declared));
    const isSecret = value.includes(MASK);
    this.declared[name] = isSecret ? {secret: true} : isWhole ? {default: value} : {};
    if (!isSecret && shown.length >= TELLING_CHARS && shown.length <= LONGEST_SHOWN)
      this.known = longestFirst([...this.known, {name, value: shown}]);
    return place(name);
  }

  within(text: string): string {
    return withPlaces(text, this.known);
  }

  /** The address, with places for the flow's site, the named values, and each credential that was masked. */
  address(url: string): string {
    const isOwn = url.startsWith(this.site) && /^([/?#]|$)/.test(url.slice(this.site.length));
    const [, origin = '', rest = ''] = /^([a-z]+:\/\/[^/?#]*)?(.*)$/is.exec(url) ?? [];
    const spellings = longestFirst(this.named.flatMap(spellingsOf));
    const template = (isOwn ? place(SITE) : literal(origin)) + withPlaces(rest, spellings);
    return template.replace(
      new RegExp(`(?:([\\w-]+)=)?${MASK}`, 'g'),
      (_, key?: string) => (key ? `${key}=` : '') + this.add(key ?? 'credentials', MASK),
    );
  }
}
