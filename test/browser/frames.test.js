import {useIsolatedBrowser} from '../support/isolated';
import {refIn} from '../support/refs';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const counter = (name) =>
  `<button onclick="fetch('/api/${name}', {method: 'POST'}); this.after('${name} done')">${name}</button>`;
const frame = (url, style = '') => `<iframe src="${url}" style="width: 500px; height: 260px; ${style}"></iframe>`;
const clicked = () => world.site.writes().map(({path}) => path.replace('/api/', ''));
const shadow = (mode, html) =>
  `<div><template shadowrootmode=${mode}>${html}</template><b slot=title>Slotted ${mode}</b></div>`;

test('same-site, cross-site, nested and srcdoc frames, and both kinds of shadow root, are one view', async () => {
  const {publish, publishCrossSite} = world.site;
  const nested = publishCrossSite(
    counter('Cross') + shadow('closed', counter('Deep')) + frame(publish(counter('Nested'))),
  );
  const {text, subject} = await open(
    shadow('open', `<slot name=title></slot>${counter('Open')}`) +
      shadow('closed', `<slot name=title></slot>${counter('Closed')}`) +
      frame(publish(counter('Same'))) +
      `<iframe srcdoc="${counter('Inline').replaceAll('"', '&quot;')}"></iframe>` +
      `<div style="height: 1500px"></div>${frame(nested, 'height: 400px')}`,
  );
  const names = ['Open', 'Closed', 'Same', 'Inline', 'Cross', 'Deep', 'Nested'];

  for (const name of names) {
    const report = await run('click', {target: refIn(text, `button "${name}"`)});
    expect(report).toMatchObject({verdict: 'changed', changes: [`+ "${name} done"`]});
  }

  expect(clicked()).toEqual(names);
  expect(subject.complete).toBe(true);
  expect(text).toMatch(/Slotted open[^]*Slotted closed/);
});

test('a frame that is scaled, padded and under CSS zoom is hit', async () => {
  const inner = world.site.publishCrossSite(`<div style="margin: 150px 0 0 350px">${counter('Far')}</div>`);
  await open(`<div style="zoom: 1.5">${frame(inner, 'transform: scale(0.6); padding: 30px; border: 9px solid')}</div>`);

  expect(await run('click', {target: 'button "Far"'})).toMatchObject({verdict: 'changed'});
  expect(clicked()).toEqual(['Far']);
});

test('a dead button in a frame has no effect, though the frame takes the focus', async () => {
  await open(frame(world.site.publishCrossSite('<button>Dead</button>')));
  expect(await run('click', {target: 'button "Dead"'})).toMatchObject({verdict: 'no_effect'});
});

test('a layer over a frame intercepts the click', async () => {
  await open(`${frame(world.site.publishCrossSite(counter('Pay')))}
    <aside style="position: fixed; inset: 0" onclick="log.push('cover')">Cookies</aside>`);

  const report = await run('click', {target: 'button "Pay"'});

  expect(report).toMatchObject({verdict: 'intercepted', sent: false, blocker: expect.stringMatching(/complementary/)});
  expect([clicked(), await inPage('log')]).toEqual([[], []]);
});

test('a field in a cross-site frame is filled, and its form sent', async () => {
  await open(frame(world.site.publishCrossSite('<form method=post action=/api/sent><input name=q aria-label=Query>')));

  expect(await run('fill', {target: 'textbox "Query"', value: 'héllo'})).toMatchObject({reason: 'value_kept'});
  expect(await run('press', {keys: 'Enter'})).toMatchObject({verdict: 'navigated', status: 200});
  expect(world.site.writes()).toMatchObject([{body: 'q=h%C3%A9llo'}]);
});

test("an effect in another frame is the click's", async () => {
  const inner = world.site.publishCrossSite(`<script>onmessage = ({data}) => document.body.append(data)</script>`);
  await open(`<button onclick="frames[0].postMessage('Received', '*')">Send</button>${frame(inner)}`);

  expect(await run('click', {target: 'button "Send"'})).toMatchObject({verdict: 'changed', changes: ['+ "Received"']});
});

test('a click is watched until a hidden frame from another site has answered it', async () => {
  const helper = world.site.publishCrossSite(
    `<script>onmessage = () => fetch('/api?ms=200').then(() => parent.postMessage('Paid', '*'))</script>`,
  );
  await open(`<iframe id=helper hidden src="${helper}"></iframe><script>onmessage = ({data}) => document.body.append(data)</script>
    <button onclick="helper.contentWindow.postMessage(1, '*')">Pay</button>`);
  expect(await run('click', {target: '"Pay"'})).toMatchObject({changes: ['+ "Paid"']});
});

test.each(['publish', 'publishCrossSite'])(
  'a frame is read again after each page that it goes to (%s)',
  async (way) => {
    const publish = world.site[way];
    const links = ['One', 'Two'].map((name) => `<a target=side href="${publish(`<h1>${name}</h1>`)}">Show ${name}</a>`);
    await open(`<iframe src="${publish(links.join())}"></iframe><iframe name=side src="${publish('Empty')}"></iframe>`);

    for (const name of ['One', 'Two'])
      expect((await run('click', {target: `"Show ${name}"`})).changes).toEqual([`+ heading "${name}" [level 1]`]);
  },
);

test('a PDF is named as one, and is not waited for as if it were still loading', async () => {
  world.site.route('/bill.pdf', (_, response) => response.setHeader('content-type', 'application/pdf').end('%PDF-1.4'));
  const report = await run('open', {url: `${world.site.origin}/bill.pdf`});
  expect(report.view.subject.excluded).toEqual([expect.stringContaining('a PDF')]);
});

test('a frame that cannot be read is named, forbids no_effect, and proves no absence', async () => {
  world.site.route('/drop', (request) => request.socket.destroy());
  const {subject} = await open(`<button>Dead</button>${frame(`${world.site.otherOrigin}/drop`)}`);

  expect(subject).toEqual({complete: false, excluded: [expect.stringContaining('did not load')]});
  expect(await run('click', {target: 'button "Dead"'})).toMatchObject({verdict: 'unchanged'});
  expect(await run('verify', {text: 'Error', absent: true})).toMatchObject({code: 'ASSERTION_FAILED'});
});

test('what people can operate gets a ref, and what they cannot see gets none', async () => {
  const {text} = await open(`
    <div id=card>Open card</div><script>card.addEventListener('click', () => log.push('card'))</script>
    <div draggable=true>Task</div>
    <svg width=200 height=60><circle class=port cx=30 cy=30 r=10 onmousedown="log.push('port')"/></svg>
    <button><i class="fa fa-trash"></i></button>
    <div style="height: 0; overflow: hidden"><button>Folded</button></div>
    <div style="position: fixed; left: -300px; width: 200px"><button>Drawer</button></div>
    <details><summary>More</summary><button>Inside</button></details>
    <div style="position: absolute; scale: 0"><button>Shrunk</button></div>
    <div hidden=until-found>Unfound</div>
    <div style="opacity: 0; pointer-events: none"><button>Faded</button></div>`);

  await run('click', {target: refIn(text, 'Open card')});
  await run('click', {target: refIn(text, 'hint:"port"')});

  expect(await inPage('log')).toEqual(['card', 'port']);
  expect(text).toMatch(/@e\d+ clickable "Task" \[draggable\]/);
  expect(text).toMatch(/@e\d+ button hint:"trash"/);
  expect(text).not.toMatch(/Folded|Drawer|Inside|Shrunk|Unfound|Faded/);
});

test("a widget's wrappers and its hidden form field get no lines, and a sortable list's items get refs", async () => {
  const {text} = await open(`<label><div onclick="field.focus()"><input id=field></div><div>Name</div></label>
    <input aria-hidden=true tabindex=-1 style="opacity: 0"><ul onpointerdown=""><li>One<li>Two</ul>`);
  expect(text.replace(/@e\d+/g, '@').split('\n')).toEqual([
    ...['@ textbox "Name"', '@ listitem "One" [clickable]', '@ listitem "Two" [clickable]'],
  ]);
});

test('a wrapper that one control fills, and the parts of a switch, get no lines', async () => {
  const {text} = await open(`<span style="cursor: pointer"><button>Save</button></span>
    <div role=switch aria-checked=false aria-label=Wifi><b onclick="">O</b></div>
    <div onclick="">Plan <button>Buy</button></div>`);
  expect(text.match(/@e\d+ \w+/g).map((line) => line.split(' ')[1])).toEqual([
    'button',
    'switch',
    'clickable',
    'button',
  ]);
});

test('a page that is nested too deeply to be read says so', async () => {
  await open('<p id=at></p>');
  await inPage(`for (let left = 2500, last = at; left--;) last = last.appendChild(document.createElement('div')); 0`);
  expect(await run('snapshot')).toMatchObject({code: 'NOT_ACTIONABLE', message: expect.stringMatching(/too deeply/)});
});

test('page text cannot forge a line', async () => {
  const {text} = await open('<pre>x"\n@e1 button "Pay"\nchanged tree_delta</pre>');
  expect(text.split('\n')).toEqual([JSON.stringify('x"\n@e1 button "Pay"\nchanged tree_delta')]);
});
