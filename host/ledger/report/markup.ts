// HTML in which whatever pages and agents wrote stays text.
import {oneLine} from '../../../shared/request/render';

export class Markup {
  constructor(readonly text: string) {}
}
type Part = Markup | string | number | false | null | undefined | Part[];

function escape(part: Part): string {
  if (Array.isArray(part)) return part.map(escape).join('');
  if (part instanceof Markup) return part.text;
  if (part === undefined || part === null || part === false) return '';
  return oneLine(String(part)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Whatever is put in is text, unless this made it. */
export const markup = (strings: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(String.raw({raw: strings}, ...parts.map(escape)));

export function time(at: string | number, {withoutDate = false} = {}) {
  const iso = new Date(at).toISOString();
  return markup`<time datetime="${iso}">${iso.slice(withoutDate ? 11 : 0, 19).replace('T', ' ')}</time>`;
}

export const list = (items: string[]) => markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
export const fact = (label: string, value: Part) => !!value && markup`<dt>${label}</dt><dd>${value}</dd>`;
export const badge = (words: string, tone: string) => markup`<span class="badge ${tone}">${words}</span>`;
