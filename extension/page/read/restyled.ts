// Says what changed when no line did: which element, and which of its classes, styles or attributes.
import {clip, quote} from '../../../shared/text';
import {secrets} from '../secrets';
import {textOf} from '../view/names';
import {ancestry} from '../view/tree';
import type {OutlineLine, Outliner} from './outliner';

export interface AttributeEdit {
  element: Element;
  attribute: string;
  old: string | null;
}

const NAME_CHARS = 60;

/** `+open -closed` for classes, and the declarations that differ for a style. */
function differenceOf({element, attribute, old}: AttributeEdit): string {
  const now = element.getAttribute(attribute);
  const separator = attribute === 'class' ? /\s+/ : /\s*;\s*/;
  if (attribute !== 'class' && attribute !== 'style') {
    if (now === null) return `-${attribute}`;
    // Other attributes can hold what the page does not show, such as a token.
    return /^(data-|aria-)/.test(attribute) && /^[a-z-]{1,20}$/.test(now) ? `${attribute}=${now}` : attribute;
  }
  const [before, after] = [new Set(old?.split(separator)), new Set(now?.split(separator))];
  const marked = (mark: string, words: Set<string>) =>
    [...words].filter(Boolean).map((word) => mark + word.replace(/url\(.*/, 'url(…)'));
  return [attribute, ...marked('+', after.difference(before)), ...marked('-', before.difference(after))].join(' ');
}

export function restyledLine(element: Element, edits: AttributeEdit[], outliner: Outliner): OutlineLine {
  const note = `restyled: ${quote(clip(secrets.hide(edits.map(differenceOf).join(', ')), 100))}`;
  if (element === document.body || element === document.documentElement)
    return {role: 'page', name: '', mark: '~', note};
  const lines = ancestry(outliner.nodeOf(element))
    .take(4)
    .map((node) => {
      const line = outliner.describe(node);
      return {...line, name: line.name || textOf(node)};
    });
  const line = lines.find(({name, hint}) => name || hint) ?? {role: 'text', name: ''};
  return {...line, name: clip(line.name, NAME_CHARS), mark: '~', note};
}
