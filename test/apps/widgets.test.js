// Real code editors, a terminal, input masks and pickers, each judged by its own state.
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {freshFolder} from '../support/agent';
import {installed} from '../support/apps';
import {openBundle} from '../support/bundles';
import {useIsolatedBrowser} from '../support/isolated';

const world = useIsolatedBrowser();
const {run, inPage} = world;
const target = '"Field"';
const FIELD = '<input id=field aria-label=Field>';
let folder;
const openApp = (source, html) => openBundle(world, folder, source, html);

beforeAll(() => {
  folder = installed(
    ...['widgets', 'monaco-editor@0.54.0', 'esbuild@0.25.11', 'codemirror@6.0.2', 'codemirror5@npm:codemirror@5.65.20'],
    ...['ace-builds@1.43.4', '@xterm/xterm@5.5.0', 'imask@7.6.1', 'inputmask@5.0.9', 'flatpickr@4.6.13'],
    ...['select2@4.0.13', 'jquery@3.7.1'],
    ...['air-datepicker@3.6.0', 'nouislider@15.8.1', 'dropzone@5.9.3'],
  );
}, 300_000);

const CODE = Array.from({length: 300}, (_, at) => `def f${at}(a):\n\treturn [a, "${'wide '.repeat(at % 50)}"]`).join(
  '\n',
);
/** The first line in which the editor's own text differs. All of it would be more than `eval` returns. */
const firstDifference = (text) =>
  inPage(
    `content().split('\\n').concat('(end)').find((line, at) => line !== ${JSON.stringify([...text.split('\n'), '(end)'])}[at]) ?? null`,
  );
const monaco = (imports) => `import {editor} from 'monaco-editor/esm/vs/editor/editor.api.js'; ${imports}
  app.style.height = '300px';
  const made = editor.create(app, {wordWrap: 'on'});
  window.content = () => made.getValue();`;

test.each([
  ['Monaco', monaco(`import 'monaco-editor/esm/vs/editor/contrib/cursorUndo/browser/cursorUndo.js';`)],
  [
    'CodeMirror 6',
    `import {basicSetup, EditorView} from 'codemirror';
    const view = new EditorView({extensions: [basicSetup], parent: app});
    window.content = () => view.state.doc.toString();`,
  ],
  [
    'CodeMirror 5',
    `import CodeMirror from 'codemirror5'; import 'codemirror5/lib/codemirror.css';
    const made = CodeMirror(app);
    window.content = () => made.getValue();`,
  ],
  [
    'Ace',
    `import ace from 'ace-builds';
    app.style.height = '300px';
    const made = ace.edit(app);
    window.content = () => made.getValue();`,
  ],
])('%s keeps its caret while it is typed in and read', async (_, source) => {
  await openApp(source);
  const editor = {target: 'role:textbox'};
  const kept = {reason: 'value_kept', next: 'proceed'};

  expect(await run('fill', {...editor, value: CODE})).toMatchObject(kept);
  expect(await run('select_text', {text: 'f120'})).toMatchObject({next: 'proceed'});
  expect(await run('type', {text: 'first'})).toMatchObject(kept);
  expect(await run('type', {text: '():\n\tpass\ndef '})).toMatchObject(kept);
  expect((await run('read', {...editor, max_chars: 100_000})).text).toContain('def f299(a):\n\treturn');
  expect(await run('type', {text: 'second'})).toMatchObject(kept);

  expect(await firstDifference(CODE.replace('f120', 'first():\n\tpass\ndef second'))).toBeNull();
});

test.each([
  [
    'Monaco',
    monaco(`import 'monaco-editor/esm/vs/editor/contrib/find/browser/findController.js';`),
    'Mod+h',
    'Replace All',
  ],
  [
    'CodeMirror 6',
    `import {basicSetup, EditorView} from 'codemirror';
    const view = new EditorView({extensions: [basicSetup], parent: app});
    window.content = () => view.state.doc.toString();`,
    'Mod+f',
    'replace all',
  ],
])("%s's own search box is told, can be used, and is gone once closed", async (_, source, keys, replaceAll) => {
  await openApp(source);
  await run('fill', {target: 'role:textbox', value: 'one two\ntwo three'});

  expect((await run('press', {keys})).changes).toContainEqual(expect.stringMatching(/^\+ +@e\d+ textbox "Find"/));
  expect(await run('fill', {target: 'textbox "Find"', value: 'two'})).toMatchObject({next: 'proceed'});
  expect(await run('fill', {target: 'textbox "Replace"', value: '2'})).toMatchObject({next: 'proceed'});
  expect(await run('click', {target: `button "${replaceAll}"`})).toMatchObject({next: 'proceed'});
  expect(await inPage('content()')).toBe('one 2\n2 three');
  await run('click', {target: 'button "Close"'});
  expect((await run('snapshot')).text).not.toContain('Find');
});

test("an editor's suggestions are told, and can be picked", async () => {
  await openApp(`import {basicSetup, EditorView} from 'codemirror';
    import {EditorState} from '@codemirror/state';
    const autocomplete = ['console', 'constant'];
    const words = EditorState.languageData.of(() => [{autocomplete}]);
    const view = new EditorView({extensions: [basicSetup, words], parent: app});
    window.content = () => view.state.doc.toString();`);

  const {changes} = await run('press', {target: 'role:textbox', keys: 'c o n'});
  expect(changes).toContainEqual(expect.stringContaining('option "constant"'));
  expect(await run('click', {target: 'option "constant"'})).toMatchObject({next: 'proceed'});
  expect(await inPage('content()')).toBe('constant');
});

test('Monaco without its extras keeps its caret while it is typed in', async () => {
  await openApp(monaco(''));
  await run('fill', {target: 'role:textbox', value: CODE});
  await run('select_text', {text: 'def f9(', caret: 'before'});
  for (const text of ['# one\n\t# two\n', '# three\n']) await run('type', {text});
  expect(await firstDifference(CODE.replace('def f9(', '# one\n\t# two\n# three\ndef f9('))).toBeNull();
});

test('xterm gets each key once, and no line break that would run a command', async () => {
  await openApp(`import {Terminal} from '@xterm/xterm'; import '@xterm/xterm/css/xterm.css';
    const terminal = new Terminal();
    terminal.open(app);
    terminal.onData((keys) => { log.push(keys); terminal.write(keys) });`);
  const text = `grep -r "Zoë (1)" 'A/b' | wc`;

  expect(await run('type', {target: 'textbox "Terminal input"', text})).toMatchObject({next: 'proceed'});
  expect(await run('type', {text: ' -l\n'})).toMatchObject({code: 'NOT_ACTIONABLE', sent: false});
  expect(await run('type', {text: ' -l'})).toMatchObject({next: 'proceed'});
  expect(await inPage(`log.join('')`)).toBe(`${text} -l`);
});

describe.each([
  [
    'IMask',
    `import IMask from 'imask';
    const mask = IMask(field, {mask: '(000) 000-0000', lazy: false});
    window.content = () => mask.unmaskedValue;`,
  ],
  [
    'Inputmask',
    `import Inputmask from 'inputmask';
    Inputmask('(999) 999-9999').mask(field);
    window.content = () => field.inputmask.unmaskedvalue();`,
  ],
])('%s', (_, source) => {
  test('takes a number by type and by fill, and names itself when it refuses one', async () => {
    await openApp(source, FIELD);

    expect(await run('type', {target, text: '5551234567'})).toMatchObject({next: 'proceed'});
    expect(await inPage('content()')).toBe('5551234567');
    expect(await run('fill', {target, value: '444-765-4321'})).toMatchObject({next: 'proceed'});
    expect(await inPage('content()')).toBe('4447654321');
    expect(await run('fill', {target, value: '12ab'})).toMatchObject({
      next: 'stop',
      hint: expect.stringContaining('mask'),
    });
  });
});

test.each([
  [
    'flatpickr',
    `import pick from 'flatpickr'; import 'flatpickr/dist/flatpickr.css'; pick(field, {allowInput: true})`,
    '2027-03-05',
  ],
  [
    'Air Datepicker',
    `import Picker from 'air-datepicker'; import 'air-datepicker/air-datepicker.css'; new Picker(field)`,
    '05.03.2027',
  ],
])("%s's calendar is closed when it lies over the next field", async (_, source, value) => {
  await openApp(source, `${FIELD}<p style="margin-top: 40px"><input id=other aria-label=Other>`);

  expect(await run('fill', {target, value})).toMatchObject({next: 'proceed'});
  expect(await run('fill', {target: '"Other"', value: 'x'})).toMatchObject({next: 'proceed'});
  expect(await inPage('[field.value, other.value]')).toEqual([value, 'x']);
});

test('noUiSlider is filled, and commits the value', async () => {
  await openApp(`import slider from 'nouislider'; import 'nouislider/dist/nouislider.css';
    slider.create(app, {start: 20, step: 5, range: {min: 0, max: 1000}}).on('change', ([value]) => (window.saved = +value));`);
  expect(await run('fill', {target: 'role:slider', value: '615'})).toMatchObject({reason: 'value_kept'});
  expect(await inPage('saved')).toBe(615);
});

test.each([true, false])('Dropzone, with clickable: %s, gets the file', async (clickable) => {
  const path = join(freshFolder(), 'note.txt');
  writeFileSync(path, 'hello');
  await openApp(`import Dropzone from 'dropzone'; import 'dropzone/dist/dropzone.css';
    app.textContent = 'Drop files here';
    new Dropzone(app, {url: '/api', clickable: ${clickable}}).on('success', ({name, size}) => log.push(name, size));`);

  expect(await run('upload', {target: '"Drop files here"', files: [path]})).toMatchObject({next: 'proceed'});
  expect(await inPage('log')).toEqual(['note.txt', 5]);
});

test('Select2 is searched for an option that it has to fetch, by the name of its hidden list', async () => {
  await openApp(
    `import $ from 'jquery'; import select2 from 'select2'; import 'select2/dist/css/select2.css';
    select2(window, $);
    const found = (term) => (term ? [{id: 7, text: 'Bergen'}, {id: 8, text: 'Bergenhus'}] : [{id: 1, text: 'Alta'}]);
    const transport = ({data}, answer) => void setTimeout(() => answer({results: found(data.term)}), 50);
    $(field).select2({width: '200px', ajax: {transport}});`,
    '<label for=field>Field</label><select id=field></select>',
  );

  expect(await run('select', {target: 'combobox "Field"', value: 'Bergen'})).toMatchObject({next: 'proceed'});
  expect(await inPage('field.value')).toBe('7');
});
