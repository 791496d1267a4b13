// Gives a field the focus, and puts in what keys cannot, or cannot quickly.
import {encloses, focusedElement, isOnScreen, matches, nextFrame, nextTask} from '../dom';
import {codeEditorAround, codeInputOf} from '../view/editors';
import {valueOf} from '../view/facts';
import {clipboardEvent} from './code';
import {asTextField, fieldKind} from './fields';

export type Caret = 'all' | 'end';

/** What a mask shows where it still waits for characters. */
export const UNFILLED = /_[\W_]*$/;

export function placeCaret(element: Element, caret?: Caret) {
  const field = asTextField(element);
  if (!field || !caret) return;
  field.select();
  if (caret === 'all') return;
  getSelection()?.collapseToEnd();
  const isMask = field.value.includes('__');
  const end = (isMask ? UNFILLED.exec(field.value)?.index : undefined) ?? field.value.length;
  if (field.selectionStart !== null) field.setSelectionRange(end, end);
}

/**
 * In an editor of blocks, selecting all takes in the whole document if the block is empty or all selected already.
 * Returns whether the block has anything to select.
 */
export function readyToSelectAll(editor: Element): boolean {
  if (getSelection()?.type === 'Range') getSelection()?.collapseToStart();
  return !!valueOf(editor) || !!editor.querySelector('img, video, iframe, table, hr');
}

/** A person cannot type in it, so it can only be there to pass the focus on or to hold what another field takes. */
function isStandIn(element: Element): boolean {
  const box = element.getBoundingClientRect();
  const isSeen = element.checkVisibility({opacityProperty: true, visibilityProperty: true}) && isOnScreen(box);
  return !isSeen || box.width <= 1 || box.height <= 1 || matches(element, '[readonly]');
}

/** An editor, or a slider, may take its keys through a part of itself. */
function takerOfKeys(element: Element): Element {
  if (codeEditorAround(element)) return codeInputOf(element) ?? element;
  const isSliderFrame = fieldKind(element) === 'slider' && !element.hasAttribute('tabindex');
  return (isSliderFrame && element.querySelector('[tabindex]')) || element;
}

/** The body of a document in design mode counts as focused even while its frame is not. */
export const hasKeyboard = (element: Element) => encloses(element, focusedElement()) && document.hasFocus();

/** Returns what has the focus now: the element, or the field that it handed the focus to. */
export async function focus(element: Element, caret?: Caret): Promise<Element | undefined> {
  const target = takerOfKeys(element) as HTMLElement;
  const {top, left} = element.getBoundingClientRect();
  const before = focusedElement();
  // The body of a document in design mode takes no focus of its own.
  if (document.designMode === 'on') window.focus();
  if (!hasKeyboard(element)) target.focus({preventScroll: true});
  const mayHandOn = /^lines?$/.test(fieldKind(element) ?? '') && isStandIn(element);
  if (mayHandOn && focusedElement() === element) await nextFrame().then(nextTask);

  const focused = focusedElement();
  if (encloses(element, focused)) {
    placeCaret(element, caret);
    return element;
  }
  if (!focused || !fieldKind(focused)) return undefined;
  // A field that takes the focus back, as after a failed check, is not where the text belongs.
  const box = focused.getBoundingClientRect();
  const isInItsPlace = Math.abs(box.top - top) < box.height / 2 && Math.abs(box.left - left) < box.width / 2;
  const isInNewDialog = focused !== before && focused.closest('dialog, [role=dialog]')?.contains(element) === false;
  if (!mayHandOn && !isInItsPlace && !isInNewDialog) return undefined;
  placeCaret(focused, caret);
  return codeEditorAround(focused) ?? focused;
}

/** The value as the control would spell it, or nothing if it would make something else of it. */
export function asTaken(input: HTMLInputElement, value: string): string | undefined {
  if (input.type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : undefined;
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = value;
  const isTaken =
    input.type === 'range'
      ? value.trim() !== '' && Number(trial.value) === Number(value)
      : !value || trial.value !== '';
  return isTaken ? trial.value : undefined;
}

export const BUBBLING = {bubbles: true, cancelable: true, composed: true};

/** For what no key can write. Frameworks see it, because their value tracking is in the other world. */
export function announce(element: Element) {
  element.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
  element.dispatchEvent(new Event('change', {bubbles: true}));
}

/** Tells the page of a press or a release of the main button, which the browser itself does nothing with. */
export function announceButton(element: Element, way: 'down' | 'up', at?: {clientX: number; clientY: number}) {
  const init = {...BUBBLING, ...at, view: window, buttons: way === 'down' ? 1 : 0};
  element.dispatchEvent(
    new PointerEvent(`pointer${way}`, {...init, pointerId: 1, pointerType: 'mouse', isPrimary: true}),
  );
  element.dispatchEvent(new MouseEvent(`mouse${way}`, init));
}

/** Many pages save a picker's value only when the button or the key that changed it is let go. */
export function setPicker(input: HTMLInputElement, value: string) {
  const {left, width, top, height} = input.getBoundingClientRect();
  const [min, max] = [Number(input.min || 0), Number(input.max || 100)];
  const at = {clientX: left + (width * (Number(value) - min)) / (max - min || 1), clientY: top + height / 2};
  if (input.type === 'range') announceButton(input, 'down', at);
  input.value = value;
  announce(input);
  if (input.type === 'range') {
    announceButton(input, 'up', at);
    input.dispatchEvent(new MouseEvent('click', {...BUBBLING, ...at}));
  }
  input.dispatchEvent(new KeyboardEvent('keyup', {...BUBBLING, key: 'Unidentified'}));
}

/** The text as HTML, with a block for each line. */
function asBlocks(text: string, tag: string, keepsSpace: boolean): HTMLElement[] {
  return text.split('\n').map((line) => {
    const block = document.createElement(tag);
    if (!keepsSpace && /^\s|\s\s|\s$|\t/.test(line)) block.style.whiteSpace = 'pre-wrap';
    block.append(line || document.createElement('br'));
    return block;
  });
}

/** Editors take a paste as it is, with no indenting or closing of brackets. Returns whether one took it. */
export function paste(element: Element, text: string): boolean {
  if (!encloses(element, focusedElement())) return false;
  const data = new DataTransfer();
  data.setData('text/plain', text);
  if (matches(element, '.ProseMirror')) {
    if (text === '\n') return false;
    // ProseMirror drops the blank lines of plain text. This attribute makes it keep the spacing of HTML.
    const blocks = asBlocks(text, 'p', true);
    blocks[0]?.setAttribute('data-pm-slice', '1 1 []');
    for (const block of blocks) block.querySelector('br')?.remove();
    data.setData('text/html', blocks.map(({outerHTML}) => outerHTML).join(''));
  }
  return clipboardEvent('paste', data);
}

/** Chrome lays a field out again after each line of inserted text, so many lines go in as a paste would put them. */
export function insertLines(element: Element, text: string): boolean {
  if (!encloses(element, focusedElement())) return false;
  const details = {...BUBBLING, inputType: 'insertFromPaste', data: text};
  if (!element.dispatchEvent(new InputEvent('beforeinput', details))) return true;
  if (element instanceof HTMLTextAreaElement) {
    const {selectionStart, selectionEnd, maxLength, value} = element;
    const room = maxLength < 0 ? Infinity : maxLength - value.length + selectionEnd - selectionStart;
    element.setRangeText(text.slice(0, Math.max(0, room)), selectionStart, selectionEnd, 'end');
    // Only an edit by the browser makes it send `change` when the field is left.
    const {selectionEnd: end} = element;
    const last = /[^]$/u.exec(element.value.slice(Math.max(0, end - 2), end))?.[0] ?? '';
    element.setRangeText('', end - last.length, end, 'end');
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else makes the browser edit a field.
    return document.execCommand('insertText', false, last);
  }
  const range = getSelection()?.getRangeAt(0);
  if (!range) return false;
  const content = new DocumentFragment();
  const keepsBreaks = getComputedStyle(element).whiteSpaceCollapse !== 'collapse';
  for (const part of keepsBreaks ? [text] : asBlocks(text, 'div', false)) content.append(part);
  range.deleteContents();
  if (!element.textContent) element.replaceChildren();
  range.insertNode(content);
  getSelection()?.collapseToEnd();
  element.dispatchEvent(new InputEvent('input', {...details, cancelable: false}));
  return true;
}
