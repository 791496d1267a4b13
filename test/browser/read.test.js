import {readFileSync} from 'node:fs';
import {useIsolatedBrowser} from '../support/isolated';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

describe('a PDF', () => {
  let bytes;
  const servePdf = (_, response) => response.setHeader('content-type', 'application/pdf').end(bytes);

  beforeAll(async () => {
    await open(`<h1>Invoice 7</h1><p>Zoë owes 12.50 €</p><div style="break-before: page; height: 50px; background: red"></div>
      <p style="break-before: page">Terms apply</p>`);
    bytes = readFileSync((await run('pdf')).path);
    world.site.route('/invoice.pdf', servePdf);
  });

  test('is read as text, with the pages that have none named', async () => {
    await run('open', {url: `${world.site.origin}/invoice.pdf`});

    const {text, subject} = await run('read');

    expect(text).toMatch(/^## Page 1\n\nInvoice 7\nZoë owes 12.50 €\s+## Page 2\s+## Page 3\n\nTerms apply$/);
    expect(subject.excluded).toEqual(['pages with no text, such as scans: 2']);
  });

  test('is read in its place in a page', async () => {
    await open('<p>Above</p><iframe src=/invoice.pdf></iframe><p>Below</p>');

    expect((await run('read')).text).toMatch(/^Above[^]*Invoice 7[^]*Below$/);
  });

  test('that answers a form is not asked for again', async () => {
    await open('<form method=post action=/invoice.pdf><button>Issue</button></form>');
    await run('click', {target: 'Issue'});

    expect(await run('read')).toMatchObject({code: 'NOT_ACTIONABLE', message: expect.stringContaining('form')});
    expect(world.site.requests.map(({method}) => method)).toEqual(['POST']);
  });
});

describe('a code editor', () => {
  const CODE = Array.from({length: 60}, (_, at) => `def f${at}():\n    return ${at}  \n\n\n`).join('\n');
  /** It draws three lines, and keeps its text where CodeMirror 5 does. */
  const editor = (withModel) => `<div class=CodeMirror id=host><textarea aria-label=Code></textarea>
    <pre class=CodeMirror-line>def f0():</pre><pre class=CodeMirror-line>    return 0</pre></div>
    <script>if (${withModel}) host.CodeMirror = {getValue: () => ${JSON.stringify(CODE)}}</script>`;

  test('is read whole and exactly by read, get and find', async () => {
    await open(editor(true));

    expect(await run('read')).toMatchObject({text: `\`\`\`\n${CODE}\n\`\`\``, subject: {complete: true}});
    expect(await run('get', {target: 'Code'})).toMatchObject({value: CODE, subject: {complete: true}});
    expect(await run('find', {target: '"def f59"'})).toMatchObject({
      matches: [{role: 'textbox', context: 'line 296: def f59():'}],
      subject: {complete: false},
    });
  });

  test('that keeps its text to itself is said to be read in part', async () => {
    await open(editor(false));

    for (const command of ['read', 'get', 'find'])
      expect((await run(command, {target: 'textbox "Code"'})).subject.complete).toBe(false);
  });
});

test("a text area's indentation is kept, and a canvas is named", async () => {
  await open('<textarea id=notes></textarea><canvas width=200 height=200></canvas>');
  await inPage(`notes.value = 'a:\\n  - *b*'`);

  expect(await run('read')).toMatchObject({
    text: '```\na:\n  - *b*\n```',
    subject: {excluded: [expect.stringContaining('canvas')]},
  });
});
