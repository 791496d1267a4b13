// Frameworks and editors keep their own copy of what a field holds, and that copy is what gets saved.
import {installed} from '../support/apps';
import {openBundle} from '../support/bundles';
import {useIsolatedBrowser} from '../support/isolated';

const world = useIsolatedBrowser();
const {run, inPage} = world;
const editor = {target: 'role:textbox'};
let folder;

beforeAll(() => {
  folder = installed(
    ...['frameworks', 'react@19.2.0', 'react-dom@19.2.0', 'esbuild@0.25.11', 'codemirror@6.0.2'],
    ...['@codemirror/lang-javascript@6.2.4', 'lexical@0.37.0', '@lexical/rich-text@0.37.0'],
    ...['prosemirror-view@1.41.3', 'prosemirror-example-setup@1.2.3', 'prosemirror-schema-basic@1.2.4'],
  );
}, 300_000);

const openApp = (source) => openBundle(world, folder, source);

test("React's state has what was written, and what React refuses is not_kept", async () => {
  await openApp(`import {useState} from 'react';
    import {createRoot} from 'react-dom/client';
    function Form() {
      const [state, setState] = useState({name: '', day: '', level: '0', size: 'S', terms: false, digits: '1', saved: 0});
      window.state = state;
      const bind = (key, clean = String) => ({
        'aria-label': key, value: state[key], onChange: ({target}) => setState({...state, [key]: clean(target.value)}),
      });
      return <>
        <input {...bind('name')} /><input type="date" {...bind('day')} /><input type="range" {...bind('level')} />
        <input {...bind('digits', (value) => (/^\\d*$/.test(value) ? value : state.digits))} />
        <select {...bind('size')}><option>S</option><option>L</option></select>
        <input type="checkbox" aria-label="terms" checked={state.terms} onChange={() => setState({...state, terms: !state.terms})} />
        <div onClick={() => setState({...state, saved: state.saved + 1})}>Saved {state.saved}</div>
      </>;
    }
    createRoot(app).render(<Form />);`);

  const {next} = await run('batch', {
    steps: [
      {command: 'fill', args: {target: '"name"', value: 'Ann'}},
      {command: 'type', args: {target: '"name"', text: ' Lee'}},
      {command: 'fill', args: {target: '"day"', value: '2027-03-04'}},
      {command: 'fill', args: {target: '"level"', value: '70'}},
      {command: 'select', args: {target: '"size"', value: 'L'}},
      {command: 'check', args: {target: '"terms"'}},
      {command: 'click', args: {target: 'clickable "Saved 0"'}},
    ],
  });
  const refused = await run('fill', {target: '"digits"', value: 'abc'});

  expect([next, refused.reason]).toEqual(['proceed', 'value_reverted']);
  expect(await inPage('state')).toEqual({
    name: 'Ann Lee',
    day: '2027-03-04',
    level: '70',
    size: 'L',
    terms: true,
    digits: '1',
    saved: 1,
  });
});

const PROSE = 'Dear "Zoë",\n- it\'s done -- 100% 🦊\nAnn';
const CODE = `function a() {\n    if (b["c"]) {\n\treturn (1);\n  }\n}\n${'// A line that is not drawn.\n'.repeat(150)}// End`;

test.each([
  [
    'ProseMirror',
    PROSE,
    `import {exampleSetup} from 'prosemirror-example-setup';
    import {schema} from 'prosemirror-schema-basic';
    import {EditorState} from 'prosemirror-state';
    import {EditorView} from 'prosemirror-view';
    const doc = schema.node('doc', null, [schema.node('paragraph', null, [schema.text('Old')])]);
    const view = new EditorView(app, {state: EditorState.create({doc, plugins: exampleSetup({schema, menuBar: false})})});
    window.content = () => view.state.doc.textBetween(0, view.state.doc.content.size, '\\n', '\\n');`,
  ],
  [
    'Lexical',
    PROSE,
    `import {registerRichText} from '@lexical/rich-text';
    import {$createParagraphNode, $createTextNode, $getRoot, createEditor} from 'lexical';
    const editor = createEditor();
    app.contentEditable = true;
    editor.setRootElement(app);
    registerRichText(editor);
    editor.update(() => $getRoot().append($createParagraphNode().append($createTextNode('Old'))));
    window.content = () => editor.read(() => $getRoot().getChildren().map((each) => each.getTextContent()).join('\\n'));`,
  ],
  [
    'CodeMirror',
    CODE,
    `import {javascript} from '@codemirror/lang-javascript';
    import {basicSetup, EditorView} from 'codemirror';
    const view = new EditorView({doc: 'Old', extensions: [basicSetup, javascript()], parent: app});
    window.content = () => view.state.doc.toString();`,
  ],
])("%s's own document has exactly what was filled and typed", async (_, value, source) => {
  await openApp(source);

  expect(await run('fill', {...editor, value})).toMatchObject({reason: 'value_kept', next: 'proceed'});
  expect(await inPage('content()')).toBe(value);
  expect(await run('type', {...editor, text: ' (more)'})).toMatchObject({reason: 'value_kept', next: 'proceed'});
  expect(await inPage('content()')).toBe(`${value} (more)`);
  const long = `${value}\n\n`.repeat(30) + 'End';
  expect(await run('fill', {...editor, value: long})).toMatchObject({next: 'proceed'});
  expect(await inPage(`content() === ${JSON.stringify(long)}`)).toBe(true);
  expect(await run('fill', {...editor, value: ''})).toMatchObject({reason: 'value_kept'});
  expect(await inPage('content()')).toBe('');
});
