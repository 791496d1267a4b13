// The kinds of field, and which field an element stands for.
import {clip} from '../../../shared/text';
import {MASK} from '../../../shared/view/outline';
import {closest, lineage, matches} from '../dom';
import {observer} from '../observer';
import {isSecret, secrets} from '../secrets';
import {codeEditorAround} from '../view/editors';
import {isEditingHost} from '../view/roles';
import {collect} from '../view/tree';

/**
 * How a field takes a value. `picker` is a date, a range or a colour, which has no caret. `slider` is one that the
 * page draws itself. A `terminal` passes its keys on and keeps nothing.
 */
export type FieldKind = 'line' | 'lines' | 'rich' | 'code' | 'terminal' | 'picker' | 'slider';

const PICKERS = /^(date|datetime-local|month|week|time|range|color)$/;
const WRITABLE = /^(text|search|url|tel|email|password|number)$/;
const BOXES = {widest: 80, longest: 6, fewestUnmarked: 4};

export const terminalAround = (element: Element) => element.closest('.xterm') ?? undefined;

export const asTextField = (element?: Element) =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element : undefined;

export function fieldKind(element: Element): FieldKind | undefined {
  if (codeEditorAround(element)) return 'code';
  if (element instanceof HTMLInputElement)
    return PICKERS.test(element.type) ? 'picker' : WRITABLE.test(element.type) ? 'line' : undefined;
  if (element instanceof HTMLTextAreaElement) return terminalAround(element) ? 'terminal' : 'lines';
  if (isEditingHost(element)) return 'rich';
  return matches(element, '[role=slider], [role=spinbutton]') && !element.querySelector('input') ? 'slider' : undefined;
}

/** The outermost element of the rich-text editor that the element lies in. */
export const editingHostOf = (element: Element) =>
  element instanceof HTMLElement && element.isContentEditable
    ? closest(element, '[contenteditable]:not([contenteditable=false]), body')
    : undefined;

/** The field that text aimed at this element goes to: itself, its label's, the editor around it or the only one inside. */
export function fieldFor(element: Element): Element | undefined {
  const around = element instanceof HTMLLabelElement ? element.control : (editingHostOf(element) ?? element);
  if (around && fieldKind(around)) return codeEditorAround(around) ?? around;
  const keysOfTerminal = terminalAround(element)?.querySelector('textarea');
  if (keysOfTerminal) return keysOfTerminal;
  const node = observer().mirror.tree.nodes.get(element);
  const inside = node ? collect(node, (each) => !!fieldKind(each.element)) : [];
  const isCode =
    inside.length >= BOXES.fewestUnmarked && inside.every((each) => matches(each.element, '[maxlength="1"]'));
  return inside.length === 1 || isCode ? inside[0]?.element : undefined;
}

/** Secrets are hidden first, so that the cut cannot leave half of one. */
export const valueForReport = (field: Element, value: string) =>
  isSecret(field) && value ? MASK : clip(secrets.hide(value), 500);

/** One of the small fields that a code is spread over. */
export const isBox = (input: HTMLInputElement) =>
  (input.maxLength > 0 && input.maxLength <= BOXES.longest) || input.offsetWidth < BOXES.widest;

/** The boxes that start with this field, each with its part of the text, if the text fills them exactly. */
export function spreadOverBoxes(first: Element, text: string): {box: HTMLInputElement; part: string}[] | undefined {
  if (!(first instanceof HTMLInputElement) || !isBox(first)) return undefined;
  const inputsIn = (each: Element) => [...each.querySelectorAll('input')].filter((input) => input.checkVisibility());
  const row = lineage(first)
    .take(4)
    .map(inputsIn)
    .filter((inputs) => inputs.length > 1 && inputs.every((input) => input.type === first.type && isBox(input)));
  const characters = text.replace(/[\s\-/.]/g, '');
  for (const inputs of row) {
    const boxes = inputs.slice(inputs.indexOf(first));
    const hasLengths = boxes.every(({maxLength}) => maxLength > 0);
    const lengths = boxes.map(({maxLength}) => maxLength);
    const isExact = hasLengths && lengths.reduce((sum, length) => sum + length) === characters.length;
    // Boxes that take a pasted code allow more than the one character that each is for.
    const isOneEach =
      boxes.length >= BOXES.fewestUnmarked &&
      boxes.length === characters.length &&
      boxes.every(
        (box) => matches(box, '[size="1"], [autocomplete=one-time-code]') || box.offsetWidth <= 2 * box.offsetHeight,
      );
    if (boxes.length < 2 || !(isExact || isOneEach)) continue;
    let at = 0;
    return boxes.map((box) => ({box, part: characters.slice(at, (at += isExact ? box.maxLength : 1))}));
  }
  return undefined;
}
