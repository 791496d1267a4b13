// What the page around a field says about it.
import {lineage, referencedBy} from '../dom';

export type Field = HTMLInputElement | HTMLTextAreaElement;

const CODE_BOXES = {fewest: 4, most: 8};
const LONGEST_BOX = 6;
const CAPTION_CHARS = 100;
/** A label such as "Part 2" leaves it to the group to say what the field is for. */
const VAGUE_WORDS = new Set(
  `first second third fourth middle last next new current four five six part digit digits box character group block word
  code key number value of to enter the your`.split(/\s+/),
);
const WRAPPERS = 3;

const textOf = (element?: Node | null) => element?.textContent?.trim() ?? '';
const isBox = ({maxLength}: Field) => maxLength > 0 && maxLength <= LONGEST_BOX;

/** The row of short boxes that the field is one of, or else the field alone. */
export function boxesAround(field: Field): Field[] {
  if (!isBox(field)) return [field];
  // Each box may have a wrapper or two of its own.
  for (let row = field.parentElement, steps = 0; row && steps < WRAPPERS; row = row.parentElement, steps++) {
    const inputs = row.getElementsByTagName('input');
    if (inputs[2 * CODE_BOXES.most]) break;
    const boxes = [...inputs].filter(isBox);
    if (boxes.length > 1) return boxes.includes(field as HTMLInputElement) ? boxes : [field];
  }
  return [field];
}

/** A code may have a box for each character, of which only the first says what it is for. */
export function isCodeInBoxes(field: Field): boolean {
  if (field.maxLength !== 1) return false;
  const {length} = (field.form ?? (field.getRootNode() as ParentNode)).querySelectorAll('input[maxlength="1"]');
  return length >= CODE_BOXES.fewest && length <= CODE_BOXES.most;
}

const ariaNameOf = (element: Element) =>
  referencedBy(element, 'aria-labelledby').map(textOf).join(' ') || (element.ariaLabel ?? '');

/** The text just before the field or what wraps it, or else that of the next cell. */
function neighbourOf(field: Field): string {
  const cell = field.closest('td, dd');
  for (const place of cell ? [cell] : lineage(field).take(1 + WRAPPERS)) {
    if (place.getElementsByTagName('input')[1]) break;
    const before = textOf(place.previousSibling) || textOf(place.previousElementSibling);
    if (before) return before;
  }
  return textOf(cell?.nextElementSibling);
}

const saysLittle = (label: string) =>
  (label.toLowerCase().match(/\p{L}+/gu) ?? []).every((word) => VAGUE_WORDS.has(word));

/** "Code" alone may be a coupon's, but a coupon's field does not ask for a few digits. */
export const isNumericCode = (field: Field, label: string) =>
  /\bcode\b/i.test(label) &&
  saysLittle(label) &&
  isBox(field) &&
  (field.inputMode === 'numeric' || field.type === 'tel');

/** What stands in for a label that is missing or says little: the group's legend, and the neighbouring text. */
export function captionsOf(field: Field, label: string): string[] {
  if (!saysLittle(label)) return [];
  const group = field.closest('fieldset, [role=group]');
  const legend = group ? ariaNameOf(group) || textOf(group.querySelector(':scope > legend')) : '';
  return [legend, neighbourOf(field)].filter(({length}) => length <= CAPTION_CHARS);
}

/** Reads labels from the document, drawn or not. `field.labels` would search all of it for each field. */
export function labelReader(): (field: Field) => string {
  const byRoot = new Map<Node, Map<string, HTMLLabelElement[]>>();
  return (field) => {
    const root = field.getRootNode() as ParentNode & Node;
    const labels = byRoot.get(root) ?? Map.groupBy(root.querySelectorAll('label'), ({htmlFor}) => htmlFor);
    byRoot.set(root, labels);
    const label = (field.id ? labels.get(field.id)?.[0] : undefined) ?? field.closest('label');
    const words = Array.from(label?.childNodes ?? [], (part) => (part === field ? '' : textOf(part)));
    return ariaNameOf(field) || words.join(' ').trim() || field.placeholder || field.title;
  };
}
