// Turns what was typed into parameters, and finds those values again in what the page showed afterwards.
import {MASK} from '../view/outline';
import {squash} from '../text';
import {SITE, type Flow} from './flow';
import {asParameter, literal, place} from './template';

const NAME_WORDS = 3;
/** A shorter value turns up in the page's own words by chance. */
const TELLING_CHARS = 3;
const LONGEST_SHOWN = 1000;
const WORD = /[\p{L}\p{N}]/u;

function indexOfWhole(text: string, value: string): number {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
    if (!WORD.test(text.charAt(at - 1) + text.charAt(at + value.length))) return at;
  }
  return -1;
}

export class Parameters {
  readonly declared: Flow['parameters'];
  /** Longest first. */
  private typed: {name: string; value: string}[] = [];

  constructor(private readonly site: string) {
    this.declared = {[SITE]: {default: site}};
  }

  /** Returns the place of a new parameter. A value that the ledger holds only in part gives no default. */
  add(label: string, value: string, {isWhole = true} = {}): string {
    const stem = asParameter(label).split('_').slice(0, NAME_WORDS).join('_').slice(0, 40) || 'value';
    let name = stem;
    for (let number = 2; name in this.declared; number++) name = `${stem}_${number}`;
    const isSecret = value.includes(MASK);
    this.declared[name] = isSecret ? {secret: true} : isWhole ? {default: value} : {};
    const shown = squash(value);
    if (!isSecret && shown.length >= TELLING_CHARS && shown.length <= LONGEST_SHOWN)
      this.typed = [...this.typed, {name, value: shown}].sort((a, b) => b.value.length - a.value.length);
    return place(name);
  }

  /** The text, with a place for each value typed so far that stands in it as whole words. */
  within(text: string): string {
    for (const {name, value} of this.typed) {
      const at = indexOfWhole(text, value);
      if (at >= 0) return this.within(text.slice(0, at)) + place(name) + this.within(text.slice(at + value.length));
    }
    // A clipped text may end in the middle of a value.
    const last = text.endsWith('…') ? this.cutShort(text.slice(0, -1)) : undefined;
    return last ?? literal(text);
  }

  /** The address, with places for the flow's site and for each credential that was masked. */
  address(url: string): string {
    const isOwn = url.startsWith(this.site) && /^([/?#]|$)/.test(url.slice(this.site.length));
    const rest = literal(isOwn ? url.slice(this.site.length) : url).replace(
      new RegExp(`(?:([\\w-]+)=)?${MASK}`, 'g'),
      (_, key?: string) => (key ? `${key}=` : '') + this.add(key ?? 'credentials', MASK),
    );
    return (isOwn ? place(SITE) : '') + rest;
  }

  private cutShort(text: string): string | undefined {
    for (const {name, value} of this.typed) {
      const at = text.lastIndexOf(value.slice(0, 2 * TELLING_CHARS));
      if (at >= 0 && value.startsWith(text.slice(at))) return `${literal(text.slice(0, at))}${place(name)}…`;
    }
    return undefined;
  }
}
