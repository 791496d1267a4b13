import {useIsolatedBrowser} from '../support/isolated';
import {eventually} from '../support/personal';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const target = '"Field"';
const input = (attributes) => `<input id=field aria-label=Field ${attributes}>`;

describe('fill', () => {
  test.each([
    ['text', input('value=old'), 'Zoë 🦊 "x"', 'value_kept'],
    ['nothing', input('value=old'), '', 'value_kept'],
    ['a number', input('type=number'), '12.5', 'value_kept'],
    ['a date', input('type=date'), '2027-03-04', 'value_kept'],
    ['a field that the focus unlocks', input('readonly onfocus="this.readOnly = false"'), 'new', 'value_kept'],
    ['a range', input('type=range'), '70', 'value_kept'],
    ['a colour', input('type=color'), '#ff8800', 'value_kept'],
    ['many lines', '<textarea id=field aria-label=Field>old</textarea>', 'a\n\n\tb', 'value_kept'],
  ])('writes %s', async (_, html, value, reason) => {
    await open(`${html}<script>field.oninput = () => log.push(field.value)</script>`);

    expect(await run('fill', {target, value})).toMatchObject({verdict: 'changed', reason, next: 'proceed'});
    expect(await inPage('[field.value, log.at(-1)]')).toEqual([value, value]);
  });

  test('writes lines in a contenteditable', async () => {
    await open('<div id=field contenteditable aria-label=Field><b>old</b></div>');
    expect(await run('fill', {target, value: 'one\ntwo'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('field.innerText')).toBe('one\ntwo');
  });

  test.each([
    ['a mask', `field.value.replace(/^(\\d{3})(\\d{4})$/, '($1) $2')`, '5551234', 'changed', 'value_normalised'],
    ['a lost decimal point', `field.value.replace('.', '')`, '1.5', 'not_kept', 'value_rewritten'],
    ['a cut', 'field.value.slice(0, 3)', 'abcdef', 'not_kept', 'value_rewritten'],
    ['a refusal', `'old'`, 'new', 'not_kept', 'value_reverted'],
  ])('reads back %s', async (_, rewrite, value, verdict, reason) => {
    await open(
      `${input('value=old')}<script>field.oninput = () => setTimeout(() => field.value = ${rewrite}, 80)</script>`,
    );
    const report = await run('fill', {target, value});
    expect(report).toMatchObject({verdict, reason, sent: true, actual: await inPage('field.value')});
  });

  test.each([
    ['a read-only field', input('readonly value=old'), 'new'],
    ['a date that is none', input('type=date value=2027-01-01'), '4 March'],
    ['a line break in a field of one line', input('value=old'), 'a\nb'],
  ])('refuses %s, and leaves the value', async (_, html, value) => {
    await open(html);
    expect(await run('fill', {target, value})).toMatchObject({code: 'NOT_ACTIONABLE', sent: false});
    expect(await inPage('field.value === field.defaultValue')).toBe(true);
  });

  test('takes another spelling of a time for the same time', async () => {
    await open(input('type=datetime-local'));
    expect(await run('fill', {target, value: '2027-03-04 09:30:00'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('field.value')).toBe('2027-03-04T09:30');
  });

  test('tells the next action of a value that the page took back later', async () => {
    await open(input(`oninput="setTimeout(() => this.value = 'old', 1200)"`));
    await run('fill', {target, value: 'new'});
    await eventually(async () => (await inPage('field.value')) === 'old');
    expect((await run('press', {keys: 'Shift'})).late).toEqual([expect.stringContaining('= "old" (was = "new")')]);
  });

  test('sends nothing when the value is there already', async () => {
    await open(input('value=same oninput="log.push(1)"'));
    expect(await run('fill', {target, value: 'same'})).toMatchObject({reason: 'already_satisfied', sent: false});
    expect(await inPage('log')).toEqual([]);
  });
});

describe('type and press', () => {
  test('type sends each key after what is there', async () => {
    await open(input('value=a onkeydown="log.push(event.key)"'));
    expect(await run('type', {target, text: 'B c'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('[field.value, log]')).toEqual(['aB c', ['B', ' ', 'c']]);
  });

  test('type follows a code from box to box', async () => {
    await open('<input maxlength=1 size=1 oninput="this.nextSibling?.focus()">'.repeat(4));
    expect(await run('type', {target: 'role:textbox#1', text: '4821'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage(`[...document.querySelectorAll('input')].map(({value}) => value).join()`)).toBe('4,8,2,1');
  });

  test.each([
    ['type', {text: 'a'.repeat(300)}],
    ['press', {keys: 'a '.repeat(100)}],
  ])('%s sends no key to the page that comes next', async (command, args) => {
    const next = world.site.publish('Inbox<script>onkeydown = ({key}) => log.push(key)</script>');
    await open(input(`oninput="if (value.length === 1) location = '${next}'"`));

    expect(await run(command, {target, ...args})).toMatchObject({verdict: 'navigated', next: 'inspect'});
    expect(await inPage('log')).toEqual([]);
  });

  test.each(['location.hash = value', `location.replace('#' + value)`, `history.pushState(0, '', value)`])(
    'type goes on through %s',
    async (script) => {
      await open(input(`oninput="${script}"`));
      expect(await run('type', {target, text: 'abcdefgh'})).toMatchObject({reason: 'value_kept', next: 'proceed'});
    },
  );

  test('keys do not follow a focus that the page steals', async () => {
    await open(`${input('oninput="other.focus()"')}<textarea id=other aria-label=Other></textarea>`);
    expect(await run('type', {target, text: 'abc'})).toMatchObject({verdict: 'not_kept', actual: 'a'});
    expect(await inPage('other.value')).toBe('');
  });

  test('press reaches the page when nothing has the focus', async () => {
    await open('<p id=menu>Menu</p><script>onkeydown = ({key}) => menu.remove(log.push(key))</script>');
    expect(await run('press', {keys: 'Escape'})).toMatchObject({changes: ['- "Menu"']});
    expect(await inPage('log')).toEqual(['Escape']);
  });

  test('press sends chords in order, and a chat box that sends and clears is a success', async () => {
    await open(`<form onsubmit="event.preventDefault(); out.append(field.value); field.value = ''">${input('')}</form>
      <p id=out></p><script>onkeydown = (event) => log.push((event.ctrlKey ? '^' : '') + event.key)</script>`);
    await run('fill', {target, value: 'Hello'});
    await inPage('log.length = 0');

    expect(await run('press', {keys: 'ctrl+A enter'})).toMatchObject({reason: 'tree_delta', next: 'proceed'});
    expect(await inPage('[log, out.textContent]')).toEqual([['^Control', '^a', 'Enter'], 'Hello']);
  });
});

describe('select and check', () => {
  const options = '<option value=s>Small<option value=Small>Tiny<option value=l>Large<option disabled>Huge';
  const chosen = () => inPage('[...field.selectedOptions].map(({label}) => label)');

  test('a native list is chosen from by label first, then by value', async () => {
    await open(`<select id=field aria-label=Field onchange="log.push(value)"><option>None${options}</select>`);

    expect(await run('select', {target, value: 'small'})).toMatchObject({reason: 'value_kept'});
    expect(await run('select', {target, value: 'l'})).toMatchObject({reason: 'value_kept'});
    expect(await run('select', {target, value: 'Large'})).toMatchObject({reason: 'already_satisfied'});
    expect(await run('select', {target, value: 'Huge'})).toMatchObject({code: 'NOT_ACTIONABLE', sent: false});
    expect(await run('select', {target, value: 'Medium'})).toMatchObject({code: 'NOT_FOUND', sent: false});
    expect(await inPage('log')).toEqual(['s', 'l']);
  });

  test('a native list is chosen from behind the widget that stands in for it', async () => {
    await open(`<select id=field aria-label=Field onfocus="widget.focus()" style="all: unset; position: absolute; width: 1px">
      ${options}</select><button id=widget style="position: relative; left: -2px">Small</button>`);
    expect(await run('select', {target, value: 'Large'})).toMatchObject({reason: 'value_kept'});
    expect(await chosen()).toEqual(['Large']);
  });

  test('a datalist is chosen from like any other', async () => {
    await open(`${input('list=sizes')}<datalist id=sizes><option value=Small><option value=l>Large</datalist>`);

    expect(await run('select', {target, value: 'Huge'})).toMatchObject({sent: false, options: ['Small', 'Large']});
    expect(await run('select', {target, value: 'large'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('field.value')).toBe('l');
  });

  test('a multiple list ends with just the wanted options', async () => {
    await open(`<select id=field aria-label=Field multiple><option selected>None${options}</select>`);
    expect(await run('select', {target, value: ['Tiny', 'Large']})).toMatchObject({reason: 'value_kept'});
    expect(await chosen()).toEqual(['Tiny', 'Large']);
  });

  test('an ARIA combobox is opened and chosen from', async () => {
    await open(`<div id=field role=combobox aria-label=Field aria-expanded=false aria-controls=list tabindex=0
        onclick="setTimeout(() => { list.hidden = false; field.ariaExpanded = true }, 100)">None</div>
      <ul id=list role=listbox hidden
        onclick="log.push(field.textContent = event.target.textContent); list.hidden = true; field.ariaExpanded = false">
        <li role=option>Small</li><li role=option>Large</li></ul>`);

    expect(await run('select', {target, value: 'Large'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('log')).toEqual(['Large']);
  });

  test('a virtual list whose listbox is only for screen readers is scrolled to the option', async () => {
    await open(`<input id=field role=combobox aria-label=Field aria-controls=list readonly onclick="popup.hidden = false">
      <div id=popup hidden>
        <div id=list role=listbox style="width: 0; height: 0; overflow: hidden"><div role=option>City 0</div></div>
        <div id=pane style="height: 100px; overflow: auto" onclick="log.push(field.value = event.target.textContent); popup.hidden = true">
          <div id=rows style="height: 800px; box-sizing: border-box"></div></div></div>
      <script>(pane.onscroll = () => {
        const first = Math.min(35, Math.floor(pane.scrollTop / 20));
        rows.style.paddingTop = first * 20 + 'px';
        rows.innerHTML = [0, 1, 2, 3, 4].map((at) => '<div style="cursor: pointer; height: 20px">City ' + (first + at) + '</div>').join('');
      })()</script>`);

    expect(await run('select', {target, value: 'City 30'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('log')).toEqual(['City 30']);
  });

  test('check clicks only when it must, and reads the state back', async () => {
    await open(`<label><input type=checkbox style="opacity: 0; width: 0" onchange="log.push(checked)">Terms</label>
      <input type=checkbox aria-label=Stuck onclick="return false">`);
    const terms = {target: 'checkbox "Terms"'};

    expect(await run('check', terms)).toMatchObject({reason: 'value_kept'});
    expect(await run('check', terms)).toMatchObject({reason: 'already_satisfied', sent: false});
    expect(await run('check', {...terms, checked: false})).toMatchObject({reason: 'value_kept'});
    expect(await run('check', {target: 'checkbox "Stuck"'})).toMatchObject({verdict: 'not_kept'});
    expect(await inPage('log')).toEqual([true, false]);
  });
});

describe('the pointer', () => {
  test('hover opens a menu that only CSS draws', async () => {
    await open('<style>li:not(:hover) a {display: none}</style><li><button>Account</button><a href=/out>Sign out</a>');
    expect((await run('hover', {target: 'button "Account"'})).changes).toEqual([
      expect.stringMatching(/@e\d+ link "Sign out"$/),
    ]);
  });

  test('double, right and modified clicks arrive as such', async () => {
    await open(`<button ondblclick="log.push('double')" oncontextmenu="log.push('right'); return false"
      onclick="event.shiftKey && log.push('shift')">Field</button>`);
    for (const args of [{count: 2}, {button: 'right'}, {modifiers: ['shift']}]) await run('click', {target, ...args});
    expect(await inPage('log')).toEqual(['double', 'right', 'shift']);
  });

  test('scroll moves an inner pane, and says when it has reached the end', async () => {
    await open(`<div id=pane role=region aria-label=Field style="height: 200px; overflow: auto">
      <div style="height: 500px">Long</div></div><div style="height: 3000px"></div>`);

    expect(await run('scroll', {target})).toMatchObject({reason: 'scrolled', at_end: false});
    expect(await run('scroll', {target})).toMatchObject({reason: 'scrolled', at_end: true});
    expect(await run('scroll', {target})).toMatchObject({verdict: 'unchanged', at_end: true, sent: false});
    expect(await inPage('[pane.scrollTop, scrollY]')).toEqual([300, 0]);
  });

  test('a native drag carries its data, to a place that is off screen', async () => {
    await open(`<div id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'card 7')">Card</div>
      <div style="height: 2000px"></div>
      <section aria-label=Done style="height: 90px" ondragover="return false"
        ondrop="log.push(event.dataTransfer.getData('text')); this.append(card); return false"></section>`);

    expect(await run('drag', {target: '"Card"', to: 'region "Done"'})).toMatchObject({verdict: 'changed'});
    expect(await inPage('log')).toEqual(['card 7']);
  });

  test('a pointer drag goes from one offset to the other with the button held', async () => {
    await open(`<canvas id=art aria-label=Field style="position: absolute; inset: 0"></canvas><script>
      art.onpointerdown = art.onpointerup = ({offsetX, offsetY}) => log.push([offsetX, offsetY]);
      moves = 0; art.onpointermove = ({buttons}) => moves += buttons</script>`);

    await run('drag', {target, to: target, offset: {x: 10, y: 20}, to_offset: {x: 200, y: 100}});

    expect(await inPage('log.flat()')).toEqual([10, 20, 200, 100]);
    expect(await inPage('moves')).toBeGreaterThan(3);
  });
});
