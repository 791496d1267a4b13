// Editors keep their text in a model of their own, and draw it.
import {matches} from '../dom';

const CODE_EDITOR = '.monaco-editor, .cm-editor, .CodeMirror, .ace_editor';
const CODE_LINE = '.view-line, .cm-line, .CodeMirror-line, .ace_line';
/** An editor may draw its first line long after it has come. */
const CODE_AREA = `.view-lines, .cm-content, .CodeMirror-code, .ace_text-layer, ${CODE_LINE}`;
const CODE_INPUT = 'textarea:not([aria-hidden=true]), .native-edit-context, [contenteditable=true]';
/** Where an editor puts its search box, its suggestions and its tooltips. */
const PANELS =
  '.overlayWidgets, .overflowingOverlayWidgets, .contentWidgets, .overflowingContentWidgets, .cm-panels, .cm-tooltip, .CodeMirror-dialog, .ace_search';
const OWNERS = `${CODE_EDITOR}, ${PANELS}`;

export const isCodeEditor = (element: Element) => matches(element, CODE_EDITOR) && !!element.querySelector(CODE_AREA);

/** The element that takes a code editor's keys. */
export const codeInputOf = (editor: Element) => ownParts(editor, CODE_INPUT).at(0);

/** None for what is in one of its panels. */
export function codeEditorAround(element: Element): Element | undefined {
  const editor = element.closest(OWNERS);
  return editor && isCodeEditor(editor) ? editor : undefined;
}

/** A panel may hold another editor, as Monaco's list of references does. */
const ownParts = (editor: Element, selector: string) =>
  [...editor.querySelectorAll<HTMLElement>(selector)].filter((part) => part.parentElement?.closest(OWNERS) === editor);

/** What a code editor shows beside its text. */
export const panelsOf = (element: Element) => (isCodeEditor(element) ? ownParts(element, PANELS) : []);

/** Only the lines that are drawn: a long text has more. */
export function drawnCode(editor: Element): string {
  const lines = ownParts(editor, CODE_LINE).filter((line) => !line.closest('.CodeMirror-measure'));
  // Monaco reuses its lines in any order.
  const top = (line: HTMLElement) => parseFloat(line.style.top) || 0;
  const text = lines.sort((a, b) => top(a) - top(b)).map((line) => line.textContent);
  return text.join('\n').replaceAll('\u00a0', ' ').replaceAll('\u200b', '');
}

/** A rich-text editor's text, a line for each paragraph. innerText would double the breaks. */
export function richText(host: Element): string {
  const lines: string[] = [];
  let line: string | undefined;
  const endLine = () => {
    if (line !== undefined) lines.push(line);
    line = undefined;
  };
  const visit = (parent: Element) => {
    const keepsSpace = getComputedStyle(parent).whiteSpaceCollapse !== 'collapse';
    for (const child of parent.childNodes) {
      if (child instanceof Text) {
        const text = keepsSpace ? child.data : child.data.replace(/[ \t\r\n]+/g, ' ');
        if (keepsSpace || line !== undefined || text !== ' ') line = (line ?? '') + text;
      } else if (child instanceof HTMLBRElement) {
        line ??= '';
        endLine();
      } else if (child instanceof Element) {
        const {display} = getComputedStyle(child);
        if (display === 'none' || child.hasAttribute('data-slate-placeholder')) continue;
        const isBlock = !display.startsWith('inline') && display !== 'contents';
        if (isBlock) endLine();
        visit(child);
        if (isBlock) endLine();
      }
    }
  };
  visit(host);
  // A last newline is not drawn, and Chrome adds one to hold the caret.
  line = line?.replace(/\n$/, '');
  endLine();
  return lines
    .join('\n')
    .replaceAll('\u00a0', ' ')
    .replace(/[\u200b\ufeff]/g, '');
}
