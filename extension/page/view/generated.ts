// Text that ::before and ::after draw, such as the + and - of a diff.
import {squash} from '../../../shared/text';

type Side = '::before' | '::after';

/** Asking for a pseudo-element's style is slow, so only this many kinds of element are tried. */
const MOST_KINDS = 600;
const DIFF_CLASS = /\b(diff|add|added|addition|ins|inserted|del|deleted|deletion|removed)\b/;
const STRINGS = /^(?:"(?:[^"\\]|\\.)*"\s*)+/;

/** Whether elements of one tag and class, under parents of one class, draw text. */
const drawsText = new Map<string, boolean>();

export const forgetGeneratedText = () => drawsText.clear();

const unescaped = (css: string) =>
  css.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gi, (_, code: string | undefined, character: string) =>
    code ? String.fromCodePoint(parseInt(code, 16)) : character,
  );

/** Icon fonts draw private-use characters, which say nothing. */
function stringOf({content}: CSSStyleDeclaration): string {
  const strings = STRINGS.exec(content)?.[0] ?? '';
  return unescaped(strings.trim().slice(1, -1)).replace(/[\p{Co}\p{Cf}]/gu, '');
}

/** A tooltip or a decoration lies out of the flow, or is not shown until the pointer comes. */
function drawnOn(element: Element, side: Side): string {
  const style = getComputedStyle(element, side);
  const text = stringOf(style);
  if (!text.trim()) return '';
  const isHidden = style.display === 'none' || style.visibility !== 'visible' || style.opacity === '0';
  const isLaidOver = /absolute|fixed/.test(style.position) && !/^[-+−]$/.test(text.trim());
  const isIcon = /icon|awesome|symbols/i.test(style.fontFamily.split(',')[0] ?? '');
  return isHidden || isLaidOver || isIcon || style.fontSize === '0px' ? '' : text;
}

const mayBeLineOfDiff = (element: Element, attributes: string[]) =>
  attributes.some((name) => {
    if (name === 'class') return DIFF_CLASS.test(element.getAttribute(name) ?? '');
    return name.startsWith('data-') && /^[-+−]$/.test(element.getAttribute(name) ?? '');
  });

/** What is drawn before and after a line of a diff, or an element with no elements inside. One of each kind is tried first. */
export function generatedAround(element: Element, tag: string, attributes: string[]): [string, string] | undefined {
  if (element.firstElementChild && !mayBeLineOfDiff(element, attributes)) return undefined;
  let kind = element.parentElement?.getAttribute('class') ?? '';
  if (!kind && !attributes.length && tag !== 'ins' && tag !== 'del') return undefined;
  kind += `>${tag}`;
  for (const name of attributes) {
    if (name === 'class') kind += `.${element.getAttribute(name) ?? ''}`;
    // attr() may be blank on one element and not on the next.
    else if (name.startsWith('data-') && element.getAttribute(name)?.trim()) kind += `[${name}]`;
  }
  const known = drawsText.get(kind);
  if (!(known ?? drawsText.size < MOST_KINDS)) return undefined;

  const around: [string, string] = [drawnOn(element, '::before'), drawnOn(element, '::after')];
  const hasText = around.some(Boolean);
  if (!known) drawsText.set(kind, hasText);
  return hasText ? around : undefined;
}

/** For a control with no other name. */
export const generatedName = (element: Element) =>
  squash(['::before', '::after'].map((side) => stringOf(getComputedStyle(element, side))).join(''));
