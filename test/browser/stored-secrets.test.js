// The user's part: secrets that they store or type, and the pictures and files that they have kept or cleared.
import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {usePersonalBrowser} from '../support/consent';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();

const filesIn = (folder) =>
  readdirSync(folder, {recursive: true, withFileTypes: true})
    .filter((entry) => entry.isFile())
    .map(({parentPath, name}) => join(parentPath, name));

function loginForm() {
  world.site.route('/in', (_, response, body) =>
    response.end(`<p>Welcome, with ${new URLSearchParams(body).get('word')}`),
  );
  return `<form method=post action=/in><label>Notes <input name=notes></label>
    <label>Password <input name=word type=password></label><button>Sign in</button></form>`;
}

async function store(origin, name, value) {
  const {popup} = world;
  await popup.view('Sites');
  await popup.page.getByLabel('Sign-in address').fill(origin);
  await popup.page.getByLabel('Name for agents').fill(name);
  await popup.page.getByLabel('Secret', {exact: true}).fill(value);
  await popup.button('Store').click();
  await popup.button(`Remove: ${name.toLowerCase()} for ${origin}`).waitFor();
}

test('an agent signs in with a stored secret, which is in no reply, no file and not in the popup', async () => {
  const {agent, site, popup} = world;
  const value = 'Stored-pass-4471';
  await store(site.origin, 'Work', value);
  expect(await popup.violations()).toEqual([]);
  await world.restartWorker();
  await world.open('act', loginForm());

  const filled = await agent.fill({target: '"Password"', secret: ' WORK '});
  const signedIn = await agent.click({target: 'button "Sign in"'});

  expect(filled.data).toMatchObject({verdict: 'changed', next: 'proceed'});
  expect(site.writes()).toMatchObject([{body: `notes=&word=${value}`}]);
  expect(signedIn.data.view.text).toContain('Welcome, with ••••');
  expect((await agent.history({search: 'fill'})).data.entries[0].args).toMatchObject({secret: ' WORK '});
  expect([...agent.heard, await popup.page.content()].join()).not.toContain(value);
  const holds = (path) => ['utf8', 'utf16le'].some((encoding) => readFileSync(path).includes(value, 0, encoding));
  expect([...filesIn(world.home), ...filesIn(join(world.profile, 'Default/IndexedDB'))].filter(holds)).toEqual([]);
});

test('it goes into no other site, no frame of another site and no ordinary field', async () => {
  const {agent, site, popup} = world;
  await store(site.origin, 'password', 'Only-here-8812');
  await popup.setAccess(site.otherOrigin, 'act');
  const framed = site.publishCrossSite('<input type=password aria-label=Framed>');
  const page = await world.open('act', `${loginForm()}<iframe src="${framed}"></iframe>`);
  const fill = async (target, secret = 'password') => (await agent.fill({target, secret})).error;

  expect(await fill('"Framed"')).toMatchObject({code: 'NOT_FOUND', evidence: {sent: false}});
  expect(await fill('"Notes"')).toMatchObject({code: 'NOT_ACTIONABLE', evidence: {sent: false}});
  expect((await fill('"Password"', 'other')).hint).toContain('This site has "password"');
  // A card number makes any field secret, but not one that asks for a secret.
  await agent.fill({target: '"Notes"', value: '4242424242424242'});
  expect(await fill('"Notes"')).toMatchObject({code: 'NOT_ACTIONABLE'});

  const valuesIn = (frame) => frame.evaluate(() => Array.from(document.querySelectorAll('input'), ({value}) => value));
  expect(await Promise.all(page.frames().map(valuesIn))).toEqual([['4242424242424242', ''], ['']]);
  await agent.open({url: framed});
  expect(await fill('"Framed"')).toMatchObject({code: 'NOT_FOUND'});
});

test('one that was removed is not filled, until that is undone; nor does it blank the words of the page', async () => {
  const {agent, site, popup} = world;
  await store(site.origin, 'password', 'admin');
  const page = await world.open('act', `${loginForm()}<h1>The admin panel</h1>`);
  const fill = () => agent.fill({target: '"Password"', secret: 'password'});

  await popup.button(`Remove: password for ${site.origin}`).click();
  await popup.button('Undo').waitFor();
  expect((await fill()).error.code).toBe('NOT_FOUND');
  await popup.button(`Remove: password for ${site.origin}`).waitFor({state: 'detached'});
  await popup.button('Undo').click();
  await popup.button(`Remove: password for ${site.origin}`).waitFor();
  await fill();

  expect(await page.getByLabel('Password').inputValue()).toBe('admin');
  expect((await agent.snapshot()).data.text).toContain('The admin panel');
});

test('a known password stays hidden after the worker restarts', async () => {
  const {agent} = world;
  await world.open('act', loginForm());
  await agent.fill({target: '"Password"', value: 'Before-restart-5'});
  await agent.click({target: 'button "Sign in"'});
  await world.restartWorker();

  const {data} = await agent.open({url: world.site.publish('<p>It was Before-restart-5')});

  expect(data.view.text).toContain('It was ••••');
});

test('a password that the user types, on a later page of a hand-over, is hidden when the next page repeats it', async () => {
  const {agent, site, popup} = world;
  const page = await world.open('act', `<a href="${site.publish(loginForm())}">Sign in</a>`);
  const handedBack = agent.ask_user({message: 'Please sign in'});
  await popup.questions.waitFor();

  await page.getByRole('link').click();
  await page.getByLabel('Password').pressSequentially('Typed-by-user-6');
  await page.keyboard.press('Enter');
  await page.getByText('Welcome, with Typed-by-user-6').waitFor();
  await popup.answer('Done, hand it back');

  expect((await handedBack).data.view.text).toContain('Welcome, with ••••');
});

test('pictures can be turned off, and clearing the ledger removes them with screenshots and saved files', async () => {
  const {agent, popup} = world;
  await world.open('act', `<button onclick="fetch('/api/save', {method: 'POST'})">Save</button>`);
  const saveWithPictures = async (isOn) => {
    await popup.view('Ledger');
    await popup.page.getByLabel('Keep a small picture').setChecked(isOn);
    const decided = async () => (await agent.history({limit: 1})).data.entries[0].decision === 'pictures_set';
    await eventually(decided);
    await agent.click({target: '"Save"'});
    return join(world.home, 'ledger/pictures', `${(await agent.history({limit: 1})).data.entries[0].id}.jpg`);
  };

  const unwanted = await saveWithPictures(false);
  await popup.page.waitForTimeout(1000);
  const picture = await saveWithPictures(true);
  await eventually(() => existsSync(picture));
  const saved = [await agent.screenshot(), await agent.read({file: true})].map(({data}) => data.path);
  expect([unwanted, ...saved].map(existsSync)).toEqual([false, true, true]);

  await popup.button('Clear the ledger…').click();
  await popup.button('Delete everything').click();
  await eventually(() => ![picture, ...saved].some(existsSync));
});
