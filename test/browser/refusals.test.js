import {useIsolatedBrowser} from '../support/isolated';
import {button, go} from '../support/site';

const world = useIsolatedBrowser();
const {open, run} = world;

const POST = `fetch('/api', {method: 'POST'})`;
const show = (html) => `out.innerHTML = '${html.replaceAll('"', '&quot;')}'`;
const afterPost = (html) => button(`${POST}.then(() => ${show(html)})`);
const formTo = (html) => `<form method=post action="${world.site.publish(html)}"><button>Go</button></form>`;
const refused = (words) => ({reason: 'refused', next: 'inspect', refusal: [expect.stringContaining(words)]});

beforeAll(() => {
  world.site.route('/echo', (_, response, body) =>
    response.writeHead(200, {'content-type': 'application/json', 'cache-control': 'no-store'}).end(body),
  );
});

describe('a message', () => {
  test.each([
    ['with an error class', '<div class="msg msg--error">Die Adresse stimmt nicht.</div>', 'Die Adresse'],
    ['that is only red', '<span style="color: #c00">住所が正しくありません</span>', '住所'],
    ['of one red word', '<span style="color: red">Ошибка</span>', 'Ошибка'],
    ['in a modern colour space', '<b style="color: oklch(0.577 0.245 27.325)">Ei onnistunut lainkaan</b>', 'Ei onn'],
    [
      'in a red toast',
      '<div role=status style="background: #fee2e2"><p>Niet opgeslagen</p><button>x</button></div>',
      'Niet',
    ],
    ['in a plain alert that says so', '<div role=alert>The note could not be saved.</div>', 'could not'],
    ['with no marks that says so', 'Error: the name is taken', 'is taken'],
  ])('%s is a refusal after a 200', async (_, html, words) => {
    await open(afterPost(html));
    expect(await run('click', go)).toMatchObject({verdict: 'changed', ...refused(words)});
    expect(world.site.writes()).toHaveLength(1);
  });

  test.each([
    ['of success', '<div role=alert>Saved with no errors.</div>'],
    ['about failed things', '<div role=alert>3 failed jobs were deleted.</div>'],
    ['in green, in a box for errors', '<div id=errors><p style="color: green">Gespeichert</p></div>'],
    ['on a red button', '<button class=btn-danger style="background: red">Delete this order</button>'],
    ['on a flagged row', '<table><tr class=message style="color: red"><td>Ann Lee<td>Lunch on Monday</table>'],
    ['in a new row', '<table><tr><td>Order 7<td class=text-danger>Payment failed twice</table>'],
  ])('%s is no refusal', async (_, html) => {
    await open(afterPost(html));
    expect(await run('click', go)).toMatchObject({reason: 'tree_delta', next: 'proceed'});
  });

  test.each([
    ['a log of errors', show('<h2>Log</h2><ul><li class=error>Disk is full<li class=error>Login failed</ul>'), ''],
    [
      'a warning before a delete',
      'box.showModal()',
      '<dialog id=box><p class=text-danger>This cannot be undone.</p><button>Delete</button><button>Keep</button></dialog>',
    ],
    ['an error that it takes away', 'old.remove()', '<p id=old class=error>Name is required</p>'],
  ])('a click that shows %s is not refused', async (_, script, rest) => {
    await open(button(script, rest));
    expect(await run('click', go)).toMatchObject({next: 'proceed'});
  });

  test('that is red, and has gone again, is a refusal', async () => {
    await open(
      button(
        `${POST}.then(() => { ${show('<b style="color: red">Ikke lagret</b>')}; setTimeout(() => out.innerHTML = '', 400) })`,
      ),
    );
    expect(await run('click', go)).toMatchObject(refused('Ikke lagret'));
  });

  test('in a dialog that can only be acknowledged is a refusal', async () => {
    await open(
      button(
        'box.showModal()',
        '<dialog id=box class=warning><p>Bitte einen Empfänger angeben.</p><button>OK</button></dialog>',
      ),
    );
    expect(await run('click', go)).toMatchObject(refused('Empfänger'));
  });

  test('from a form that sends nothing is a refusal, the second time too', async () => {
    await open(`<form onsubmit="${show('<span class=error>Wähle ein Datum</span>')}; return false">
      <input aria-label=Date><button>Go</button><p id=out></p></form>`);
    expect(await run('click', go)).toMatchObject(refused('Wähle'));
    expect(await run('click', go)).toMatchObject(refused('Wähle'));
  });
});

describe('the next page', () => {
  const BANNER = '<div class="notice notice-error"><p>Clave incorrecta.</p></div>';

  test('refuses with a banner, however often it comes back', async () => {
    world.site.route('/login', ({method}, response) =>
      response.end(
        `${method === 'POST' ? BANNER : ''}<form method=post><input aria-label=Clave><button>Go</button></form>`,
      ),
    );
    await run('open', {url: `${world.site.origin}/login`});
    expect(await run('click', go)).toMatchObject({verdict: 'navigated', ...refused('Clave incorrecta.')});
    expect(await run('click', {...go, view: false})).toMatchObject(refused('Clave incorrecta.'));
  });

  test('refuses with a field that is marked invalid', async () => {
    await open(formTo('<input aria-label=Postcode aria-invalid=true value=1>'));
    expect(await run('click', go)).toMatchObject(refused('Postcode'));
  });

  test('does not refuse with a banner that is on every page', async () => {
    await open(BANNER + formTo(`${BANNER}<h1>Thanks</h1>`));
    expect(await run('click', go)).toMatchObject({reason: 'document_replaced', next: 'proceed'});
  });

  test('does not refuse by being about errors', async () => {
    const manual = `<h1>Errors</h1><p>Each has a code.<p>It looks like this:${BANNER}`;
    await open(`<a href="${world.site.publish(manual)}">Manual</a>`);
    expect(await run('click', {target: 'link "Manual"'})).toMatchObject({next: 'proceed'});
  });
});

describe('a JSON answer', () => {
  const send = (answer, then = '') =>
    button(`out.append('Done'); fetch('/echo', {method: 'POST', body: JSON.stringify(${answer})})${then}`);

  test('refuses though the page never reads it', async () => {
    await open(send(`{success: false, message: 'Quota reached'}`));
    expect(await run('click', go)).toMatchObject(refused('Quota reached'));
  });

  test('refuses though the page moves on', async () => {
    await open(send(`{error: {message: 'Locked'}}`, `.then((r) => r.json()).then(() => location = '/api')`));
    expect(await run('click', go)).toMatchObject({verdict: 'navigated', ...refused('Locked')});
  });

  test('refuses over XMLHttpRequest, whatever is expected', async () => {
    await open(
      button(
        `out.append('Done'); const x = new XMLHttpRequest(); x.open('POST', '/echo'); x.send(JSON.stringify({ok: false}))`,
      ),
    );
    expect(await run('click', {...go, expect: {text: 'Done'}})).toMatchObject({...refused('ok: false'), expect: 'met'});
  });
});

test.each([
  ['an error status', () => '/api?status=500&body=Server+exploded', 'Server exploded'],
  ['no answer', () => '/broken', 'ERR_'],
])('a frame that goes to a page with %s is a refusal', async (_, address, words) => {
  world.site.route('/broken', (request) => request.socket.destroy());
  await open(`<a target=pane href="${address()}">Go</a><iframe name=pane src="/api"></iframe>`);
  expect(await run('click', {target: 'link "Go"'})).toMatchObject(refused(words));
});

test.each([
  ['the page marks', `<input aria-label=Due oninput="ariaInvalid = true">`],
  ["breaks its form's rules", '<form><input aria-label=Due pattern="\\d+"></form>'],
])('a value that %s is refused', async (_, html) => {
  await open(html);
  expect(await run('fill', {target: 'textbox "Due"', value: 'soon'})).toMatchObject(refused('"Due" is invalid'));
});

describe('no write is lost from view', () => {
  test.each([
    ['a DELETE at an address that sounds like tracking', '/api/events/42', `{method: 'DELETE'}`],
    ['a POST with no body', '/api/orders/7/cancel', `{method: 'POST'}`],
    ['a POST of plain text', '/api/notes', `{method: 'POST', body: 'x'}`],
  ])("%s to another site's API", async (_, path, options) => {
    world.site.route(path, ({method}, response) =>
      response
        .writeHead(method === 'OPTIONS' ? 200 : 500, {
          'access-control-allow-origin': '*',
          'access-control-allow-methods': '*',
        })
        .end(),
    );
    await open(button(`fetch('${world.site.otherOrigin}${path}', ${options})`));
    expect(await run('click', go)).toMatchObject({reason: 'write_failed', requests: [{status: 500}]});
  });

  test('a second upload does not make up for the first', async () => {
    world.site.route('/upload', (_, response, body) => response.writeHead(body.includes('first') ? 500 : 200).end());
    const upload = (text) => `fetch('/upload', {method: 'POST', body: new File(['${text}'], 'a')})`;
    await open(button(`${upload('first')}.then(() => ${upload('second')})`));
    expect(await run('click', go)).toMatchObject({reason: 'write_failed'});
  });

  test("another site's beacon is no effect, but is listed and forbids no_effect", async () => {
    await open(button(`navigator.sendBeacon('${world.site.otherOrigin}/api/t', 'x')`));
    expect(await run('click', go)).toMatchObject({verdict: 'unchanged', requests: [{method: 'POST'}]});
  });
});

test.each([
  ['an exception', `out.append('Done'); missing()`, 'script_error'],
  [
    'a failed write before a new page',
    `fetch('/api?status=500', {method: 'POST'}).then(() => location = '/api?body=Done')`,
    'document_replaced',
  ],
])('expect does not erase %s', async (_, script, reason) => {
  await open(button(script));
  expect(await run('click', {...go, expect: {text: 'Done'}})).toMatchObject({reason, next: 'inspect', expect: 'met'});
});

test('a red chip that shows what was picked does not refuse', async () => {
  const chip = (text) => `out.innerHTML = '<span style=&quot;background: #ff4b4b&quot;>' + ${text} + '</span>'`;
  await open(`<select aria-label=Tag onchange="${chip('value')}"><option>none<option>travel</select>
    <input aria-label=Label value="Payment failed" onkeydown="${chip('value')}"><p id=out></p>`);

  expect(await run('select', {target: 'Tag', value: 'travel'})).toMatchObject({next: 'proceed'});
  expect(await run('press', {target: 'Label', keys: 'Enter'})).toMatchObject({next: 'proceed'});
});

test("the first try's message, still on show, does not refuse a second try that gives a result", async () => {
  const answer = `${POST}.then(() => log.length > 1 ? result.value = 'Hello' : ${show('<p role=alert class=error>Name is missing</p>')})`;
  await open(button(answer, '<input id=result aria-label=Result>'));

  expect(await run('click', go)).toMatchObject(refused('Name is missing'));
  expect(await run('click', go)).toMatchObject({next: 'proceed'});
});

test('red words beside a field refuse, however many boxes wrap them', async () => {
  await open(`<h1 id=caption>Add</h1><section><input aria-label=Code oninput="caption.append(value); out.innerHTML = '<span>That code is too short</span>'">
    <div><div><p id=out style="color: #e42533"></p></div></div></section>`);
  expect(await run('fill', {target: 'Code', value: 'abc'})).toMatchObject(refused('too short'));
});

describe('a write that is redirected to a sign-in page', () => {
  const form = (label) => `<form method=post action=/save><button>${label}</button></form>`;
  beforeAll(() => {
    world.site.route('/save', (_, response) => response.writeHead(303, {location: '/login?next=/save'}).end());
    world.site.route('/login', (_, response) => response.end('<h1>Welcome</h1><input type=password>'));
  });

  test.each([
    ['a form', form('Go')],
    ['a script', button(`fetch('/save', {method: 'POST'}).then(() => out.append('Done'))`)],
  ])('by %s is refused', async (_, html) => {
    await open(html);
    expect(await run('click', go)).toMatchObject(refused('sign-in'));
  });

  test('is not refused if it was to sign out', async () => {
    await open(form('Sign out'));
    expect(await run('click', {target: 'Sign out'})).toMatchObject({next: 'proceed'});
  });
});

test.each([
  ['Go', 'Failed, try again', 'inspect'],
  ['Go', 'Following', 'proceed'],
  ['Go to those that failed', 'Leave those that failed', 'proceed'],
])('a button that turns from "%s" to "%s" after its write gives %s', async (before, after, next) => {
  await open(`<button onclick="${POST}.then(() => textContent = '${after}')">${before}</button>`);
  expect(await run('click', {target: 'role:button'})).toMatchObject({next});
});

test.each([
  ['Order deleted.', 'proceed'],
  ['The order was removed successfully', 'proceed'],
  ['Order not deleted', 'inspect'],
  ['It was already removed', 'inspect'],
])('"%s" in a red notice gives %s', async (words, next) => {
  await open(afterPost(`<div class="alert alert-danger">${words}</div>`));
  expect(await run('click', go)).toMatchObject({next});
});

test.each([
  ['turns red, with a class that says why', `field.className = 'is-invalid'`, 'inspect'],
  ['is emptied for the next entry', `field.value = ''; field.className = 'is-invalid'`, 'proceed'],
  ['gets such a class and no colour', `field.className = 'ng-invalid'`, 'proceed'],
])('a write after which a field %s gives the right next step', async (_, script, next) => {
  const field = '<style>.is-invalid {border: 1px solid #dc3545}</style><input id=field aria-label=Name value=Ann>';
  await open(button(`${POST}.then(() => { ${script} })`, field));
  expect(await run('click', go)).toMatchObject({next});
});
