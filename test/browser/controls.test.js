// Controls that need more than a click or a key on their middle.
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {useIsolatedBrowser} from '../support/isolated';
import {button, go} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const target = '"Field"';

describe('select_text', () => {
  const EDITOR = `<div id=body contenteditable aria-label=Body><p>In 2025 staff get <b>2</b>5 days.</p><p>More days follow.</p></div>`;

  test('selects whole words across markup, for type to replace', async () => {
    await open(EDITOR);
    expect(await run('select_text', {text: '25'})).toMatchObject({reason: 'selection_changed', next: 'proceed'});
    expect(await run('type', {text: '30'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage(`body.firstChild.textContent.replace(/\\s/g, ' ')`)).toBe('In 2025 staff get 30 days.');
  });

  test('lists twins, and puts the caret beside the one that is asked for', async () => {
    await open('<textarea id=field>a day\nb day</textarea>');
    expect(await run('select_text', {text: 'day'})).toMatchObject({code: 'AMBIGUOUS', total: 2, sent: false});
    expect(await run('select_text', {text: 'day', nth: 3})).toMatchObject({code: 'NOT_FOUND', sent: false});
    await run('select_text', {text: 'day', nth: 2, caret: 'before'});
    await run('type', {text: 'fine '});
    expect(await inPage('field.value')).toBe('a day\nb fine day');
  });

  test('selects plain text in a frame, and the page hears of it', async () => {
    const inner = world.site.publishCrossSite(`<p hidden>ripe plum</p><p>A ripe
      plum.</p><script>onmouseup = () => parent.postMessage(String(getSelection()), '*')</script>`);
    await open(`<iframe src="${inner}"></iframe><script>onmessage = ({data}) => log.push(data)</script>`);
    expect(await run('select_text', {text: 'Ripe plum'})).toMatchObject({next: 'proceed'});
    expect(await inPage('log')).toEqual(['ripe plum']);
  });

  test('selects in a frame that is editable as a whole', async () => {
    const inner = world.site.publish(`<p>Pay 25 now</p><script>document.designMode = 'on'</script>`);
    await open(`<iframe id=pane src="${inner}"></iframe>`);
    await run('select_text', {text: '25'});
    expect(await run('type', {text: '30'})).toMatchObject({next: 'proceed'});
    expect(await inPage('pane.contentDocument.body.innerText')).toMatch(/Pay.30.now/);
  });

  test('confirms no guess at a secret', async () => {
    await open('<input aria-label="Card number" value=4242424242424242><input type=password value=hunter2>');
    for (const text of ['4242', 'hunter']) expect(await run('select_text', {text})).toMatchObject({code: 'NOT_FOUND'});
  });

  test('words in an editor are a target, and a click lands on them', async () => {
    await open(EDITOR);
    await run('click', {target: '"follow"', count: 2});
    expect(await inPage('String(getSelection())')).toBe('follow');
  });
});

describe('a target that has to be brought out', () => {
  const rows = (tools) =>
    ['Plums', 'Figs']
      .map((name) => `<li style="height: 50px">${name} <span class=tools>${tools(name)}</span>`)
      .join('');
  const edit = (name) => `<button onclick="log.push('${name}')">Edit</button>`;

  test.each([
    'display: none',
    'visibility: hidden',
    'opacity: 0; pointer-events: none',
    'position: relative; left: -9999em',
    'display: inline-block; width: 0; overflow: hidden',
  ])("a row's button with %s is revealed by hovering the row", async (style) => {
    await open(`<style>li:not(:hover) .tools {${style}}</style><ul>${rows(edit)}</ul>`);
    await run('click', {target: 'button "Edit"', within: 'listitem "Figs"'});
    expect(await inPage('log')).toEqual(['Figs']);
  });

  test('so is a menu that the button before it opens', async () => {
    await open(`<style>#menu:not(:hover, button:hover + *) {display: none}</style>
      <div><button>Account</button><div id=menu>${edit('menu')}</div></div>`);
    await run('click', {target: 'button "Edit"'});
    expect(await inPage('log')).toEqual(['menu']);
  });

  test('so is one that the page makes only then', async () => {
    await open(`<ul onmouseover="event.target.querySelector('.tools')?.append(made.content.cloneNode(true))">${rows(() => '')}</ul>
      <template id=made>${edit('made')}</template>`);
    await run('click', {target: 'button "Edit"', within: 'listitem "Figs"'});
    expect(await inPage('log')).toEqual(['made']);
  });

  test.each(['display: none', 'position: relative; left: -9999em', 'position: relative; top: 80px'])(
    'with %s for good, nothing is said to be in the way',
    async (style) => {
      await open(
        `<div style="height: 40px; overflow: clip">Card <span style="${style}">${edit('card')}</span></div><p style="height: 200px">Text`,
      );
      const report = await run('click', {target: 'button "Edit"'});
      expect(report).toMatchObject({
        code: 'NOT_ACTIONABLE',
        sent: false,
        hint: expect.stringContaining('Nothing covers'),
      });
    },
  );

  test.each([
    ['on blur', 'field.onblur = close'],
    ['by a press elsewhere', 'onmousedown = close'],
    ['by a click elsewhere', 'onclick = close'],
    ['by Escape', `field.onkeydown = ({key}) => key === 'Escape' && close()`],
  ])("a picker's popup that closes %s does not stay over the next field", async (_, script) => {
    await open(`<input id=field aria-label=Field onfocus="popup.hidden = false"><p style="margin-top: 40px"><input id=other aria-label=Other>
      <div id=popup hidden style="position: absolute; top: 32px; left: 0; width: 300px; height: 200px; background: #eee">March</div>
      <script>const close = () => (popup.hidden = true); ${script}</script>`);
    await run('fill', {target, value: '2027-03-05'});
    expect(await run('fill', {target: '"Other"', value: 'x'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('[field.value, other.value]')).toEqual(['2027-03-05', 'x']);
  });

  test('a question that Enter brought up is left for the agent to answer', async () => {
    await open(`<input aria-label=Field onkeydown="event.key === 'Enter' && (ask.hidden = false)"><p style="margin-top: 40px"><input aria-label=Other>
      <div id=ask role=dialog hidden style="position: absolute; top: 32px; left: 0; width: 300px; height: 200px">Sure?</div>
      <script>onmousedown = () => (ask.hidden = true)</script>`);
    await run('fill', {target, value: 'x'});
    await run('press', {keys: 'Enter'});
    expect(await run('fill', {target: '"Other"', value: 'x'})).toMatchObject({verdict: 'intercepted'});
    expect(await inPage('ask.hidden')).toBe(false);
  });

  test.each(['real.focus()', 'setTimeout(() => real.focus())'])(
    'text follows a focus handed on by %s',
    async (script) => {
      await open(
        `<input aria-label=Field style="position: absolute; opacity: 0" onfocus="${script}"><p><br><input id=real value=old>`,
      );
      expect(await run('fill', {target, value: 'new'})).toMatchObject({reason: 'value_kept'});
      expect(await inPage('real.value')).toBe('new');
    },
  );

  test('text does not follow a focus that another field takes back', async () => {
    await open('<input aria-label=Field onfocus="other.focus()"><p><input id=other value=old>');
    expect(await run('fill', {target, value: 'new'})).toMatchObject({code: 'NOT_ACTIONABLE', sent: false});
    expect(await inPage('other.value')).toBe('old');
  });
});

describe('shapes', () => {
  test('an area of an image map is clicked inside its shape, far down a large picture', async () => {
    await open(`<img usemap=#plan alt=Plan width=300 height=3000 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
      <map name=plan onclick="log.push(event.target.alt); return false"><area alt=Hall href=#h shape=poly coords=0,2800,100,2800,0,2890>
      <area alt=Pond href=#p shape=circle coords=200,50,20></map>`);
    for (const name of ['Hall', 'Pond']) await run('click', {target: `link "${name}"`});
    expect(await inPage('log')).toEqual(['Hall', 'Pond']);
  });

  test('a control that a canvas draws takes keys, and a click says so', async () => {
    await open(`<canvas>${button('')}</canvas>`);
    expect(await run('click', go)).toMatchObject({sent: false, hint: expect.stringContaining('press')});
    await run('press', {...go, keys: 'Enter'});
    expect(await inPage('log')).toEqual(['go']);
  });

  test('an element with display: contents is scrolled to and clicked', async () => {
    await open('<p style="height: 3000px"></p><a href=#x style="display: contents" onclick="log.push(1)">Boxless</a>');
    await run('click', {target: 'link "Boxless"'});
    expect(await inPage('log')).toEqual([1]);
  });

  test.each([
    'transform: rotate(90deg)',
    'rotate: 200deg; scale: 0.7',
    'transform: scaleX(-1); padding: 9px',
    'zoom: 1.5',
  ])('a button is clicked in a frame with %s', async (style) => {
    const inner = world.site.publishCrossSite(`<button onclick="parent.postMessage('go', '*')">Go</button>`);
    await open(
      `<iframe src="${inner}" style="margin: 120px; ${style}"></iframe><script>onmessage = ({data}) => log.push(data)</script>`,
    );
    await run('click', go);
    expect(await inPage('log')).toEqual(['go']);
  });

  test('a page that only the wheel moves is scrolled, and a target in it is reached', async () => {
    await open(`<main id=sheet style="position: fixed; top: 0; width: 100%"><p style="height: 2500px">Long</p>${button('')}</main>
      <script>let y = 0; onwheel = ({deltaY}) => { y = Math.max(0, Math.min(2200, y + deltaY)); sheet.style.translate = '0 ' + -y + 'px' }</script>`);

    expect(await run('scroll', {pixels: 300})).toMatchObject({reason: 'scrolled'});
    expect(await inPage('y')).toBe(300);
    await run('click', go);
    expect(await inPage('log')).toEqual(['go']);
    await run('scroll', {direction: 'bottom'});
    expect(await run('scroll', {})).toMatchObject({at_end: true, sent: false});
  });
});

test('a box that only the wheel moves is scrolled, and not the page around it', async () => {
  await open(`<section id=box aria-label=Field style="height: 100px; overflow: hidden"
    onwheel="scrollTop += event.deltaY; return false"><p style="height: 900px">Long</section><p style="height: 3000px">`);
  await run('scroll', {target, direction: 'down', pixels: 200});
  expect(await inPage('[box.scrollTop, scrollY]')).toEqual([200, 0]);
});

test('text follows the focus into a search dialog that the field opens', async () => {
  await open(`<input aria-label=Field onfocus="ask.showModal()"><dialog id=ask><input id=real></dialog>`);
  expect(await run('fill', {target, value: 'new'})).toMatchObject({reason: 'value_kept'});
  expect(await inPage('real.value')).toBe('new');
});

test('a group of boxes takes its code', async () => {
  await open(`<fieldset id=group><legend>Field</legend>${'<input maxlength=1 size=1>'.repeat(4)}</fieldset>`);
  expect(await run('fill', {target: 'group "Field"', value: '4821'})).toMatchObject({reason: 'value_kept'});
  expect(await inPage(`[...group.elements].map(({value}) => value).join('')`)).toBe('4821');
});

describe('the pointer', () => {
  test('hold_ms keeps the button down', async () => {
    await open(
      `<button onpointerdown="setTimeout(() => log.push('held'), 150)" onpointerup="log.push('up')">Go</button>`,
    );
    expect(await run('click', {...go, hold_ms: 5000, timeout_ms: 1000})).toMatchObject({code: 'PROTOCOL', sent: false});
    await run('click', {...go, hold_ms: 600});
    expect(await inPage('log')).toEqual(['held', 'up']);
  });

  const PAD = `<canvas aria-label=Field width=400 height=300 style="position: absolute; inset: 0"></canvas><script>
    onpointermove = onpointerup = ({type, x, y, buttons}) => (buttons || type === 'pointerup') && log.push(x + ',' + y)</script>`;

  test('a drag goes by a distance', async () => {
    await open(PAD);
    await run('drag', {target, by: {x: 300, y: -50}});
    expect(await inPage('log.at(-1)')).toBe('500,100');
  });

  test('a drag passes through each point of a path', async () => {
    await open(PAD);
    const path = [
      [100, 0],
      [100, 80],
      [98, 80],
    ].map(([x, y]) => ({x, y}));
    await run('drag', {target, offset: {x: 10, y: 10}, path});
    expect(await inPage('log')).toEqual(expect.arrayContaining(['110,10', '110,90', '108,90']));
  });

  test.each([
    [{by: {x: 9000, y: 0}}, 'NOT_ACTIONABLE'],
    [{}, 'PROTOCOL'],
    [{to: target, by: {x: 1, y: 1}}, 'PROTOCOL'],
  ])('a drag with %j is refused', async (args, code) => {
    await open(PAD);
    expect(await run('drag', {target, ...args})).toMatchObject({code, sent: false});
  });
});

describe('fill', () => {
  const slider = (
    steps,
    max = 10,
  ) => `<div id=field role=slider tabindex=0 aria-label=Field aria-valuemin=0 aria-valuemax=${max}
    aria-valuenow=4 onkeydown="log.push(0); ariaValueNow = +ariaValueNow + ({${steps}}[event.key] ?? 0)">Knob</div>`;

  test.each([
    ['ArrowUp: 2, ArrowDown: -2', '8', 'value_kept', '8'],
    ['ArrowRight: 0.5, ArrowLeft: -0.5', '1.5', 'value_kept', '1.5'],
    ['ArrowRight: -1, ArrowLeft: 1', '7', 'value_kept', '7'],
    ['ArrowUp: 4, ArrowDown: -4', '9', 'value_rewritten', '8'],
    ['', '9', 'value_reverted', '4'],
  ])('moves a slider with the keys {%s} to %s', async (steps, value, reason, reached) => {
    await open(slider(steps));
    expect(await run('fill', {target, value})).toMatchObject({reason});
    expect(await inPage('field.ariaValueNow')).toBe(reached);
  });

  test("takes a slider's large steps for a long way, and refuses a value past its end", async () => {
    await open(slider('ArrowUp: 1, ArrowDown: -1, PageUp: 100, PageDown: -100', 5000));
    expect(await run('fill', {target, value: '5001'})).toMatchObject({code: 'NOT_ACTIONABLE', sent: false});
    expect(await run('fill', {target, value: '2010'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('log.length')).toBeLessThan(40);
  });

  test.each([
    [
      'that move the focus on',
      '<input maxlength=1 size=1 value=0 oninput="nextSibling?.focus()">'.repeat(4),
      '4821',
      '4,8,2,1',
    ],
    ['that do not', '<span><input maxlength=1 size=1></span>'.repeat(4), '48 21', '4,8,2,1'],
    ['of several characters', '<input maxlength=3><input maxlength=2>', 'ABC-12', 'ABC,12'],
    ['only if it fills them', '<input maxlength=2><input maxlength=2>', '123', '12,'],
  ])('spreads a code over boxes %s', async (_, boxes, value, held) => {
    await open(`<div>${boxes}</div>`);
    const {reason} = await run('fill', {target: 'role:textbox#1', value});
    expect(await inPage(`[...document.querySelectorAll('input')].map(({value}) => value).join()`)).toBe(held);
    expect(reason).toBe(held.endsWith(',') ? 'value_rewritten' : 'value_kept');
  });
});

describe('select', () => {
  test('chooses a link in the list that a button opens, not its twin in the page', async () => {
    await open(`<button aria-expanded=false onclick="menu.hidden = false; ariaExpanded = true">Field</button><a href=#>Oldest</a>
      <ul id=menu hidden onclick="log.push(event.target.textContent); hidden = true"><li><a href=#>Newest</a><li><a href=#>Oldest</a></ul>`);
    expect(await run('select', {target, value: 'Oldest'})).toMatchObject({next: 'proceed'});
    expect(await inPage('log')).toEqual(['Oldest']);
  });

  test.each([false, true])('chooses in a customisable select that is open: %s', async (isOpen) => {
    await open(`<style>select, ::picker(select) {appearance: base-select}</style>
      <select id=field aria-label=Field onchange="log.push(value)"><button><selectedcontent></selectedcontent></button>
      <option value=c><span aria-hidden=true>🐱</span><b>Cat</b></option><div><option value=d><span aria-hidden=true>🐶</span><b>Dog</b></div></select>`);
    if (isOpen) await run('click', {target});

    expect(await run('select', {target, value: 'Dog'})).toMatchObject({reason: 'value_kept'});
    expect(await inPage(`[log, field.matches(':open'), field.firstChild.textContent]`)).toEqual([
      ['d'],
      false,
      '🐶Dog',
    ]);
  });
});

describe('files', () => {
  const note = () => {
    const path = join(world.home, 'note.txt');
    writeFileSync(path, 'hello');
    return [path];
  };
  const READS_DROP = `ondragover="return false" ondrop="event.dataTransfer.files[0].text().then((text) => out.append(text)); return false"`;

  test.each([
    ['a zone', `<div style="height: 90px" ${READS_DROP}>Drop here</div>`],
    [
      'an overlay that the drag brings up',
      `<div ondragenter="zone.hidden = false">Drop here</div><div id=zone hidden style="position: fixed; inset: 0" ${READS_DROP}></div>`,
    ],
  ])('upload drops them on %s', async (_, html) => {
    await open(`${html}<p id=out></p>`);
    expect(await run('upload', {target: '"Drop here"', files: note()})).toMatchObject({next: 'proceed'});
    expect(await inPage('out.textContent')).toBe('hello');
  });

  test('upload clicks what takes no drop', async () => {
    await open(
      `<p id=area>Add a file</p><input id=field type=file hidden><script>area.onclick = () => field.click()</script>`,
    );
    expect(await run('upload', {target: '"Add a file"', files: note()})).toMatchObject({reason: 'value_kept'});
    expect(await inPage('field.files[0].name')).toBe('note.txt');
  });

  test('upload answers showOpenFilePicker', async () => {
    await open(
      button(
        'showOpenFilePicker().then(async ([handle]) => out.append(handle.name, await (await handle.getFile()).text()))',
      ),
    );
    expect(await run('upload', {...go, files: note(), expect: {text: 'note.txthello'}})).toMatchObject({expect: 'met'});
  });

  test('showSaveFilePicker gives a download', async () => {
    await open(`${button('save()')}<script>async function save() {
      const file = await (await showSaveFilePicker({suggestedName: 'plan.txt'})).createWritable();
      await file.write('one two three');
      await file.write({type: 'write', position: 4, data: new TextEncoder().encode('TWO')});
      await file.truncate(7);
      await file.close();
    }</script>`);
    const {download} = await run('click', go);
    expect([download.path, readFileSync(download.path, 'utf8')]).toEqual([
      expect.stringMatching(/plan.txt$/),
      'one TWO',
    ]);
  });
});

describe('wait', () => {
  test('with settled, outlasts requests, changes and a busy sign', async () => {
    await open(`${button('load()')}<script>async function load() {
      const pause = (ms) => new Promise((done) => setTimeout(done, ms));
      await fetch('/api?ms=700');
      for (const step of [1, 2, 3]) await pause(100, (out.textContent = step));
      await pause(700, (out.ariaBusy = true));
      out.ariaBusy = false;
      log.push('done');
    }</script>`);
    await run('click', {...go, verdict: false});

    expect(await run('wait', {settled: true})).toMatchObject({holds: true});
    expect(await inPage('log')).toEqual(['go', 'done']);
  });

  test('gives up no sooner than it says', async () => {
    await open('<progress></progress>');
    const {error, duration_ms} = await world.agent.wait({settled: true, timeout_ms: 600});
    expect(error).toMatchObject({code: 'TIMEOUT', hint: expect.stringContaining('busy')});
    expect(duration_ms).toBeGreaterThanOrEqual(599);
  });
});

test('a list of many choices that stays open is closed when it follows its field over the next target', async () => {
  await open(`<div style="height: 300px"></div>
    <div id=box role=combobox tabindex=0 aria-label=Colours aria-controls=list onclick="list.hidden = false; follow()">Pick</div>
    <ul id=list role=listbox aria-multiselectable=true hidden style="position: fixed; margin: 0; width: 200px; height: 99px; background: #fff">
      <li role=option onclick="ariaSelected = true">Red<li role=option onclick="ariaSelected = true">Blue</ul>
    <p><label><input type=checkbox id=active>Active</label></p><div style="height: 2000px"></div>
    <script>follow = onscroll = () => (list.style.top = box.getBoundingClientRect().bottom + 'px');
      onmousedown = ({target}) => list.contains(target) || (list.hidden = true)</script>`);

  await run('select', {target: 'Colours', value: ['Red', 'Blue']});
  expect(await run('check', {target: 'Active'})).toMatchObject({reason: 'value_kept'});
  expect(await inPage('active.checked')).toBe(true);
});

test('a slider that takes its keys through its track is filled', async () => {
  await open(`<div id=slider role=slider aria-label=Size aria-valuenow=5 aria-valuemin=0 aria-valuemax=20>
    <div tabindex=0 onkeydown="slider.ariaValueNow -= event.key === 'ArrowUp' ? -1 : 1">Track</div></div>`);
  expect(await run('fill', {target: 'slider', value: '8'})).toMatchObject({reason: 'value_kept'});
  expect(await inPage('slider.ariaValueNow')).toBe('8');
});
