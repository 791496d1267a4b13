// What an agent writes is what the app gets, and a write that worked is not called a failure.
import {useIsolatedBrowser} from '../support/isolated';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const target = '"Field"';
const save = {target: 'button "Save"'};
const input = (attributes) => `<input id=field aria-label=Field ${attributes}>`;
const form = (fields) => `<form onsubmit="log.push(field.value); return false">${fields}<button>Save</button></form>`;
const DROPS_POINT = `value = value.replace('.', '')`;

describe('a value that the page rewrites when the field is left', () => {
  test.each([
    ['a click, on blur', 'onblur', 'click', save],
    ['a click, on change', 'onchange', 'click', save],
    ['Enter', 'onchange', 'press', {keys: 'Enter'}],
    ['Tab and Enter', 'onblur', 'press', {keys: 'Tab Enter'}],
  ])('is not sent by %s, until the agent insists', async (_, event, command, args) => {
    await open(form(input(`${event}="${DROPS_POINT}"`)));
    await run('fill', {target, value: '12.50'});

    expect(await run(command, args)).toMatchObject({verdict: 'not_kept', expected: '12.50', actual: '1250'});
    expect(await inPage('log')).toEqual([]);
    await run('click', save);
    expect(await inPage('log')).toEqual(['1250']);
  });

  test.each([
    ['in a closed shadow root', `host.attachShadow({mode: 'closed'}).append(field, sender)`],
    [
      'in an editor of one line',
      `field.outerHTML = '<p contenteditable aria-label=Field onblur="textContent = 1250"></p>'`,
    ],
  ])('is not sent %s', async (_, script) => {
    await open(
      `<div id=host></div>${input(`onblur="${DROPS_POINT}"`)}<button id=sender onclick="log.push(1)">Save</button><script>${script}</script>`,
    );
    await run('fill', {target, value: '12.50'});
    expect(await run('click', save)).toMatchObject({verdict: 'not_kept', actual: '1250'});
    expect(await inPage('log')).toEqual([]);
  });

  test('is told by the fill of the next field', async () => {
    await open(form(`${input(`onblur="${DROPS_POINT}"`)}<input id=other aria-label=Other>`));
    await run('fill', {target, value: '12.50'});

    const report = await run('fill', {target: '"Other"', value: 'x'});

    expect(report).toMatchObject({next: 'stop', actual: '1250', hint: expect.stringContaining('textbox "Field"')});
    expect(await inPage('other.value')).toBe('x');
  });

  test('is not what the next field works out', async () => {
    await open(`${input('')}<input aria-label=Gross oninput="field.value = value / 2">`);
    await run('fill', {target, value: '7'});
    expect(await run('fill', {target: '"Gross"', value: '40'})).toMatchObject({next: 'proceed'});
    expect(await inPage('field.value')).toBe('20');
  });

  test.each([
    ['given a format', 'value = (+value).toFixed(2)', '12.5', '12.50'],
    ['made into a tag', `form.append(value); value = ''`, 'plum', ''],
  ])('is sent if it was only %s', async (_, script, value, sent) => {
    await open(form(input(`onblur="${script}"`)));
    await run('fill', {target, value});
    expect((await run('click', save)).verdict).not.toBe('not_kept');
    expect(await inPage('log')).toEqual([sent]);
  });

  test.each([
    ['a suggestion', `<p role=option onmousedown="setTimeout(() => field.value = '77')">Other</p>`],
    [
      'a calendar',
      `<table style="position: absolute"><td style="cursor: pointer" onmouseup="field.value = '77'">Other</table>`,
    ],
    ['a button', `<button onclick="field.value = '77'">Other</button>`],
  ])('is not what %s puts in the field', async (_, html) => {
    await open(input('') + html);
    await run('fill', {target, value: '7'});
    expect(await run('click', {target: '"Other"'})).toMatchObject({next: 'proceed'});
    expect(await inPage('field.value')).toBe('77');
  });
});

describe('a page that copies a value on another event than input', () => {
  test.each([
    ['keyup', input('onkeyup="log.push(value)"'), 'new'],
    ['keyup of a letter', input('onkeyup="event.keyCode >= 48 && log.push(value)"'), 'new!'],
    ['keydown', input('onkeydown="setTimeout(() => log.push(value), 50)"'), 'new'],
    ['keyup in an editor', '<p contenteditable aria-label=Field onkeyup="window.log = [innerText]">old</p>', 'new'],
    ['the release of a slider', input('type=range onmouseup="log.push(value)"'), '60'],
    ['a click on a slider', input('type=range onclick="log.push(value)"'), '60'],
    ['keyup in a slider', input('type=range onkeyup="log.push(value)"'), '60'],
  ])('has it after %s', async (_, html, value) => {
    await open(html);
    expect(await run('fill', {target, value})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('log')).toEqual([value]);
  });
});

test.each(['', 'old'])('fill leaves the other blocks of an editor alone when its own holds %j', async (text) => {
  await open(`<p contenteditable id=other>Keep</p><p contenteditable id=field aria-label=Field>${text}</p><script>
    field.onkeydown = ({key, ctrlKey, metaKey}) => {
      if (key === 'a' && (ctrlKey || metaKey) && String(getSelection()) === field.textContent) other.remove();
    }</script>`);
  if (text) await run('select_text', {text});

  expect(await run('fill', {target, value: 'new'})).toMatchObject({reason: 'value_kept'});
  expect(await inPage('[window.other?.textContent, field.textContent]')).toEqual(['Keep', 'new']);
});

describe('no false stop', () => {
  test.each(['number', 'email', 'text'])('type replaces what is selected in a field of type %s', async (type) => {
    await open(input(`type=${type} value=1379`));
    await run('select_text', {text: '37'});
    expect(await run('type', {text: '50'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('field.value')).toBe('1509');
  });

  test('keys that the page takes out of the field and prints have arrived', async () => {
    await open(`<pre>$ <span id=line></span></pre>${input(`oninput="line.append(value); value = ''"`)}`);
    expect(await run('type', {target, text: 'ls -a'})).toMatchObject({next: 'proceed'});
    expect(await inPage('line.textContent')).toBe('ls -a');
  });

  test('digits typed after a grouped amount may be grouped anew', async () => {
    await open(input(`value=1,234 oninput="value = (+value.replace(/,/g, '')).toLocaleString('en')"`));
    expect(await run('type', {target, text: '5'})).toMatchObject({reason: 'value_normalised', actual: '12,345'});
  });

  test('a field that sends and empties itself when it is left has lost nothing', async () => {
    await open(input(`onchange="fetch('/api', {method: 'POST', body: value}); value = ''"`));
    await run('fill', {target, value: 'milk'});
    expect(await run('press', {keys: 'Tab'})).toMatchObject({next: 'proceed'});
    expect(world.site.writes()).toMatchObject([{body: 'milk'}]);
  });

  test('a refused letter has not, though the complaint holds it', async () => {
    await open(`${input(`oninput="value = ''; out.textContent = 'Please use digits'"`)}<p id=out></p>`);
    expect(await run('type', {target, text: 'a'})).toMatchObject({verdict: 'not_kept'});
  });

  test('text that the page clears and quotes in a complaint has not', async () => {
    await open(
      `${input(`oninput="if (value.length > 2) { out.textContent = 'Not allowed here: ' + value + ', try another'; value = '' }"`)}<p id=out>-</p>`,
    );
    expect(await run('type', {target, text: 'abc'})).toMatchObject({verdict: 'not_kept'});
  });

  test.each([
    ['paragraphs', `this.innerHTML = parts.map((part) => '<p>' + part).join('')`],
    [
      'editors of their own',
      `this.innerText = parts[0]; this.insertAdjacentHTML('afterend', '<p contenteditable>' + parts[1])`,
    ],
  ])('a blank line may become %s', async (_, script) => {
    await open(`<div contenteditable aria-label=Field
      onpaste="const parts = event.clipboardData.getData('text').split('\\n\\n'); ${script}; return false">Old</div>`);
    expect(await run('fill', {target, value: 'Hi,\n\nText'})).toMatchObject({
      reason: 'value_normalised',
      next: 'proceed',
    });
  });

  test('lines that an editor joins are still a loss', async () => {
    await open(`<div contenteditable aria-label=Field onpaste="innerText = 'Hi, Text'; return false">Old</div>`);
    expect(await run('fill', {target, value: 'Hi,\n\nText'})).toMatchObject({verdict: 'not_kept'});
  });

  test.each([
    ['mask', `value = value.replace(/\\D/g, '').replace(/(..)(..)(.*)/, '$1/$2/$3')`, '2027-03-05'],
    ['popup', `value = 'Oslo'; setSelectionRange(2, 4)`, 'Os'],
    ['popup', 'ask.showModal()', 'Os'],
  ])('the hint names a %s that was the cause', async (cause, script, text) => {
    await open(`${input(`oninput="${script}"`)}<dialog id=ask><button>OK</button></dialog>`);
    const report = await (script.includes('ask') ? run('type', {target, text}) : run('fill', {target, value: text}));
    expect(report).toMatchObject({verdict: 'not_kept', hint: expect.stringContaining(cause)});
  });
});

describe('a text of many lines', () => {
  const value = Array.from({length: 500}, (_, at) => (at % 7 ? `\t<b>line</b>  ${at} 🦊` : '')).join('\n');

  test('reaches a textarea whole, with input and change', async () => {
    await open(
      `<textarea id=field aria-label=Field oninput="log.push(value.length)" onchange="log.push('change')">old</textarea><button>Save</button>`,
    );
    expect(await run('fill', {target, value})).toMatchObject({reason: 'value_kept'});
    await run('click', save);
    expect(await inPage(`[field.value === ${JSON.stringify(value)}, log]`)).toEqual([true, [value.length, 'change']]);
  });

  test("stops at a textarea's limit", async () => {
    await open('<textarea id=field aria-label=Field maxlength=10></textarea>');
    expect(await run('fill', {target, value})).toMatchObject({verdict: 'not_kept'});
    expect(await inPage('field.value')).toBe(value.slice(0, 10));
  });

  test.each(['normal', 'pre-wrap'])('reaches an editor with white-space: %s as text', async (style) => {
    await open(
      `<div id=field contenteditable aria-label=Field style="white-space: ${style}" oninput="log.push(1)"><p>old</p><p>text</p></div>`,
    );
    expect(await run('fill', {target, value})).toMatchObject({reason: 'value_kept'});
    const joined = JSON.stringify(value.replaceAll('\n', ''));
    expect(await inPage(`[field.textContent.replaceAll('\\n', '') === ${joined}, log]`)).toEqual([true, [1]]);
  });
});
