// CodeMirror and Ace hang their object on their element, where only the page's own world can see it.
import {channel} from './channel';
import {CODE_ANSWER, CODE_QUESTION, type CodeSelection} from './controls';
import {addEventListener, CustomEvent} from './natives';
import {whileInstalled} from './wrap';

interface Model {
  text: () => string;
  select: (selection: CodeSelection) => void;
}

interface CodeMirror5 {
  getValue: (lineBreak: string) => string;
  posFromIndex: (offset: number) => unknown;
  setSelection: (from: unknown, to: unknown) => void;
}

interface CodeMirror6 {
  state: {doc: {toString: () => string}};
  dispatch: (change: object) => void;
}

interface Ace {
  session: {doc: {getAllLines: () => string[]}};
  selection: {setRange: (range: object) => void};
  renderer: {scrollCursorIntoView: () => void};
}

interface EditorElement extends Element {
  CodeMirror?: CodeMirror5;
  env?: {editor?: Ace};
  cmView?: {view?: CodeMirror6};
  cmTile?: {view?: CodeMirror6};
}

const codeMirror5 = (editor: CodeMirror5): Model => ({
  text: () => editor.getValue('\n'),
  select: ({from, to}) => editor.setSelection(editor.posFromIndex(from), editor.posFromIndex(to)),
});

const codeMirror6 = (view: CodeMirror6): Model => ({
  text: () => view.state.doc.toString(),
  select: ({from, to}) => view.dispatch({selection: {anchor: from, head: to}, scrollIntoView: true}),
});

function ace({session, selection, renderer}: Ace): Model {
  const text = () => session.doc.getAllLines().join('\n');
  const positionOf = (offset: number) => {
    const lines = text().slice(0, offset).split('\n');
    return {row: lines.length - 1, column: lines.at(-1)?.length};
  };
  const select = ({from, to}: CodeSelection) => {
    selection.setRange({start: positionOf(from), end: positionOf(to)});
    renderer.scrollCursorIntoView();
  };
  return {text, select};
}

function modelOf(element: EditorElement): Model | undefined {
  if (element.CodeMirror) return codeMirror5(element.CodeMirror);
  if (element.env?.editor) return ace(element.env.editor);
  const content = element.querySelector<EditorElement>(':scope > .cm-scroller > .cm-content');
  const view = (content?.cmTile ?? content?.cmView)?.view;
  return view && codeMirror6(view);
}

export function answerForCodeEditors() {
  const answer = (event: Event) => {
    const model = modelOf(event.composedPath()[0] as EditorElement);
    if (!model) return;
    const selection = (event as CustomEvent<CodeSelection | null>).detail;
    if (selection) model.select(selection);
    channel.dispatchEvent(new CustomEvent(CODE_ANSWER, {detail: model.text()}));
  };
  addEventListener(CODE_QUESTION, answer, whileInstalled);
}
