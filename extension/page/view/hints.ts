// A guess at the purpose of an element that has no name, from its markup.
import {matches} from '../dom';

const FRAMEWORK = /^(fa[srlb]?|fa-(fw|lg|solid|regular)|bi|btn|button|icon|material-icons|svg|ui-.*)$|^(css|sc|jss)-/;
const SAYS_NOTHING = /^(div|span|input|inner|wrap|wrapper|container|content|root)$/;
const ICON = /^(?:fa|bi|mdi|icon|glyphicon|lucide|codicon|ti|ri|octicon)-(.+)$|^(.+)-icon$/;
const WORD = /^([a-z]{1,3}|[A-Za-z]?[a-z]*[aeiouy][a-z]*|[AEIOU][a-z]+|\d{1,2})$/;

/** Whether a person wrote it, as they did `saveButton` and `row-2` but not `rcmrowNjQ`, `x1y2z` or `:r5:`. */
function isWords(name: string | null | undefined): name is string {
  if (!name || FRAMEWORK.test(name) || SAYS_NOTHING.test(name) || /\d[a-z]/i.test(name)) return false;
  const words = name.split(/[-_.[\] ]+|(?=[A-Z])|(?<=[a-z])(?=\d)/).filter(Boolean);
  return words.every((word) => WORD.test(word));
}

const classes = (element: Element) => [...element.classList].filter(isWords);

const iconClass = (element: Element) =>
  classes(element)
    .flatMap((name) => ICON.exec(name)?.slice(1) ?? [])
    .find(Boolean);

const fileName = (address?: string | null) =>
  address && !/^(data|blob|javascript):/.test(address) ? /([\w.-]+)\/?(?:\?.*)?$/.exec(address)?.[1] : undefined;

function byClass(element: Element): string | undefined {
  const own = classes(element);
  const parent = element.parentElement;
  const around = parent ? classes(parent) : [];
  // A wrapper often tells parts of one class apart: `port` in `port-input` and in `port-output`.
  const finer = around.find((name) => own.some((each) => name.startsWith(`${each}-`)));
  if (finer ?? own.length) return finer ?? own.slice(0, 2).join(' ');
  const shape = element instanceof SVGElement ? element.localName : undefined;
  return [parent?.getAttribute('id'), around[0]].find(isWords) ?? shape;
}

/** Empty if the markup says nothing. */
export function hintFor(element: Element, fromInside = true): string {
  const family = [element, ...(fromInside ? element.querySelectorAll('*').values().take(8) : [])];
  const first = (pick: (each: Element) => string | null | undefined) => family.map(pick).find(Boolean);
  return (
    first(
      (each) => each.getAttribute('title') ?? each.getAttribute('aria-label') ?? each.getAttribute('data-tooltip'),
    ) ??
    first((each) => each.getAttribute('data-icon') ?? iconClass(each)) ??
    first((each) =>
      matches(each, 'use, img') ? fileName(each.getAttribute('href') ?? each.getAttribute('src')) : '',
    ) ??
    (matches(element, 'button, a, [role=button]') ? element.textContent.trim() || undefined : undefined) ??
    [element.getAttribute('data-testid'), element.getAttribute('name'), element.getAttribute('id')].find(isWords) ??
    fileName(element.getAttribute('href')) ??
    byClass(element) ??
    ''
  );
}
