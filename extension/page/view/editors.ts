// Editors keep their text in a model of their own, and draw it.
import {matches} from '../dom';

const CODE_EDITOR = '.monaco-editor, .cm-editor, .CodeMirror, .ace_editor';
const CODE_LINE = '.view-line, .cm-line, .CodeMirror-line, .ace_line';
const CODE_INPUT = 'textarea:not([aria-hidden=true]), .native-edit-context, [contenteditable=true]';

export const isCodeEditor = (element: Element) => matches(element, CODE_EDITOR) && !!element.querySelector(CODE_LINE);

/** The element that takes a code editor's keys. */
export const codeInputOf = (editor: Element) => editor.querySelector<HTMLElement>(CODE_INPUT) ?? undefined;

export function codeEditorAround(element: Element): Element | undefined {
  const editor = element.closest(CODE_EDITOR);
  return editor && isCodeEditor(editor) ? editor : undefined;
}

/** Only the lines that are drawn: a long text has more. */
export function drawnCode(editor: Element): string {
  const lines = [...editor.querySelectorAll<HTMLElement>(CODE_LINE)].filter(
    (line) => !line.closest('.CodeMirror-measure'),
  );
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
