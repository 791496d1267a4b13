// A code editor draws only some of its lines. This reads all of them, and selects among them.
import {parseKeys, realModifier, START_OF_TEXT} from '../../../shared/action/keys';
import {withPlainNewlines} from '../../../shared/action/values';
import {encloses, focusedElement, matches} from '../dom';
import {channel} from '../hooks/channel';
import {CODE_ANSWER, CODE_QUESTION, type CodeSelection} from '../hooks/controls';
import {codeInputOf} from '../view/editors';

const FOCUS_EVENTS = ['focus', 'focusin', 'blur', 'focusout'];
/** Wrapped and folded lines make a step down longer or shorter than a line, so the caret closes in over some rounds. */
const MOST_ROUNDS = 40;

/** The text of an editor whose object the hooks can reach, after making the selection if one is given. */
function askEditor(editor: Element, selection?: CodeSelection): string | undefined {
  let text: unknown;
  const hear = (event: Event) => (text = (event as CustomEvent<unknown>).detail);
  channel.addEventListener(CODE_ANSWER, hear);
  editor.dispatchEvent(new CustomEvent(CODE_QUESTION, {detail: selection, composed: true}));
  channel.removeEventListener(CODE_ANSWER, hear);
  return typeof text === 'string' ? text : undefined;
}

/** Sends a key to the editor alone: the browser does nothing with it. Returns whether the editor took it. */
function press(keys: string, times = 1): boolean {
  const [chord] = parseKeys(keys);
  const has = (modifier: string) => chord?.modifiers.some((each) => realModifier(each) === modifier);
  const init = {...chord?.key, ctrlKey: has('Control'), metaKey: has('Meta'), shiftKey: has('Shift')};
  let isTaken = false;
  for (let count = 0; count < times; count++) {
    const event = new KeyboardEvent('keydown', {...init, bubbles: true, cancelable: true, composed: true});
    isTaken = focusedElement()?.dispatchEvent(event) === false;
  }
  return isTaken;
}

/** A clipboard event with a clipboard of its own: the user's is never touched. Returns whether the page took it. */
export function clipboardEvent(type: 'paste' | 'copy', clipboardData: DataTransfer): boolean {
  const event = new ClipboardEvent(type, {clipboardData, bubbles: true, cancelable: true, composed: true});
  return focusedElement()?.dispatchEvent(event) === false;
}

function selectedText(): string {
  const data = new DataTransfer();
  clipboardEvent('copy', data);
  // With nothing selected, Monaco copies the caret's line and says so.
  if (data.getData('vscode-editor-data').includes('"isFromEmptySelection":true')) return '';
  return withPlainNewlines(data.getData('text/plain'));
}

/** Monaco keeps its object to itself, so it is worked by its keys. A block cursor means Vim's keys, which edit. */
const takesUsualKeys = (editor: Element) =>
  matches(editor, '.monaco-editor') && !editor.querySelector('.cursor-block-style');

/** Lends the editor the focus. The rest of the page is not told, so that a menu or a command box stays open. */
function withFocusIn<Result>(editor: Element, work: () => Result): Result | undefined {
  const before = focusedElement() as HTMLElement | undefined;
  if (before === codeInputOf(editor)) return work();
  const selection = getSelection();
  const range = selection?.rangeCount && !matches(before, 'input, textarea') ? selection.getRangeAt(0) : undefined;
  const lent = new AbortController();
  const keepFromPage = (event: Event) => {
    if (!event.composedPath().includes(editor)) event.stopImmediatePropagation();
  };
  for (const type of FOCUS_EVENTS) addEventListener(type, keepFromPage, {capture: true, signal: lent.signal});
  try {
    codeInputOf(editor)?.focus({preventScroll: true});
    return encloses(editor, focusedElement()) ? work() : undefined;
  } finally {
    codeInputOf(editor)?.blur();
    before?.focus({preventScroll: true});
    if (range)
      selection?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
    lent.abort();
  }
}

const countCharacters = (text: string) => [...new Intl.Segmenter().segment(text)].length;
const countLines = (text: string) => text.split('\n').length;

function caretOffset(): number {
  press(`Shift+${START_OF_TEXT}`);
  const {length} = selectedText();
  if (length) press('ArrowRight');
  return length;
}

function selectByKeys(text: string, {from, to}: CodeSelection) {
  press(START_OF_TEXT);
  let at = 0;
  for (let round = 0; round < MOST_ROUNDS && at !== from; round++) {
    const between = text.slice(Math.min(at, from), Math.max(at, from));
    const linesDown = at < from ? countLines(between) - 2 : 0;
    if (linesDown > 0) press('ArrowDown', linesDown);
    else press(at < from ? 'ArrowRight' : 'ArrowLeft', countCharacters(between));
    const reached = caretOffset();
    // An editor that cannot select up to the caret has just put it back at the start.
    if (!reached) {
      press('ArrowRight', countCharacters(text.slice(0, from)));
      break;
    }
    at = reached;
  }
  press('Shift+ArrowRight', countCharacters(text.slice(from, to)));
}

function copyAll(typed?: string): string {
  const selected = selectedText();
  press('Mod+a');
  const text = selectedText();
  // Mod+u takes back the last move of the caret. A build without it must not be left with everything selected.
  if (text === selected || press('Mod+u')) return text;
  const end = typed && text.includes(typed) ? text.lastIndexOf(typed) + typed.length : text.length;
  if (end === text.length) press('ArrowRight');
  else selectByKeys(text, {from: end, to: end});
  return text;
}

/**
 * A code editor's whole text, with its caret and selection left as they were. Nothing if it cannot be had.
 * `typed` is text that the caret is known to follow.
 */
export function wholeCode(editor: Element, typed?: string): string | undefined {
  return askEditor(editor) ?? (takesUsualKeys(editor) ? withFocusIn(editor, () => copyAll(typed)) : undefined);
}

/** Selects in the editor, which has the focus. Returns whether the selection is the wanted one. */
export function selectCode(editor: Element, text: string, selection: CodeSelection): boolean {
  if (askEditor(editor, selection) !== undefined) return true;
  if (!takesUsualKeys(editor)) return false;
  selectByKeys(text, selection);
  return selectedText() === text.slice(selection.from, selection.to);
}
