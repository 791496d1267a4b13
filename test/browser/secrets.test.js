import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {useIsolatedBrowser} from '../support/isolated';
import {coloursIn} from '../support/pictures';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const secret = 'Tr0ub4dor-and-3';
const card = '4242 4242 4242 4242';

const filesAtHome = () =>
  readdirSync(world.home, {recursive: true, withFileTypes: true})
    .filter((entry) => entry.isFile())
    .map(({parentPath, name}) => readFileSync(join(parentPath, name), 'utf8'));

test('a password, a code and a card number are in no reply and no file, even once the page repeats them', async () => {
  await open(`<input id=word type=password aria-label=Password oninput="setAttribute('value', value)">
    <input autocomplete=one-time-code aria-label=Code><input autocomplete=cc-number aria-label=Card value="${card}">
    <button onclick="word.type = 'text'; this.after('You typed ' + word.value); console.log(word.value);
      document.title = word.value; history.pushState(0, '', '?token=abc123def&q=' + word.value);
      fetch('/api?p=' + word.value, {method: 'POST', headers: {authorization: 'Bearer abc123def'}, body: word.value})">Show</button>`);

  await run('fill', {target: '"Password"', value: secret});
  await run('type', {target: '"Code"', text: '918273'});
  const shown = await run('click', {target: '"Show"'});
  for (const command of ['snapshot', 'read', 'console', 'network', 'tabs', 'status']) await run(command);
  for (const target of ['"Password"', '"Code"', '"Card"'])
    await Promise.all([run('get', {target}), run('find', {target})]);
  await run('read', {file: true});
  const exchange = await run('network', {request: (await run('network', {filter: '/api'})).requests[0].id});

  expect(world.site.writes()).toMatchObject([{body: secret}]);
  expect(shown.changes.join()).toContain('You typed ••••');
  expect(exchange.text).toContain('authorization: ••••');
  const everything = [...world.agent.heard, ...filesAtHome()].join();
  for (const value of [secret, '918273', card, 'abc123def']) expect(everything).not.toContain(value);
});

test.each([
  [
    'its label, though the page repeats it first',
    `Yours is 483920 <label>Security code <input value=483920></label>`,
    '483920',
  ],
  ['a label in another language', `<label>Kennwort <input value="${secret}"></label>`, secret],
  ['its check digit', `<input value="${card}">`, card],
  ['its row of boxes', '<input maxlength=1 value=Z>'.repeat(6), 'Z'],
  ['the name of a hidden field', '<input type=hidden name=csrf_token value=abc123def>', 'abc123def'],
])('a secret is known by %s', async (_, html, value) => {
  await open(html);
  expect(await run('get', {target: 'css:input:last-of-type', timeout_ms: 1000})).toMatchObject({value: '••••'});
  expect(world.agent.heard.join()).not.toContain(value);
});

test.each([
  ['with marks that Markdown escapes', '<div>a*b[c]d9<p>More</div>'],
  ['across elements', '<p><b>a*b</b>[c]<i>d9</i><p>More'],
])('read hides a secret that the page repeats %s', async (_, html) => {
  await open(`<input type=password value="a*b[c]d9">${html}`);
  expect((await run('read')).text).toBe('••••\n\nMore');
});

test('the starts of a secret that the page repeats as it is typed are in no reply and no file', async () => {
  await open('<input type=password aria-label=Password oninput="out.textContent = value"><p id=out></p>');
  await run('type', {target: '"Password"', text: secret});
  expect([...world.agent.heard, ...filesAtHome()].join()).not.toContain(secret.slice(0, 6));
});

test('a secret cannot be guessed through a selector or a condition', async () => {
  await open(`<input type=password aria-label=Password value="${secret}"><p>Yours is ${secret}</p>`);
  const guesses = (guess) => [
    ['find', {target: `css:input[value^="${guess}"]`}],
    ['find', {target: `"is ${guess}"`}],
    ['verify', {text: `is ${guess}`}],
    ['verify', {target: '"Password"', text: guess}],
    ['verify', {target: '"Password"', value: guess + secret.slice(3)}],
  ];
  const outcomes = (guess) =>
    Promise.all(guesses(guess).map(([command, args]) => run(command, args).then(({code, total}) => code ?? total)));

  expect(await outcomes(secret.slice(0, 3))).toEqual(await outcomes('Zzz'));
});

test('a screenshot paints over a revealed secret, in the page and in a frame, and then takes the paint off', async () => {
  const field = `<input id=word autocomplete=current-password value="${secret}" style="color: #f00; font: bold 40px serif">`;
  await open(`${field}<iframe src="${world.site.publishCrossSite(field)}"></iframe>
    <p style="color: #f00; font: bold 40px serif">${secret}<p style="color: #00f; font: bold 40px serif">Plain`);

  const colours = await coloursIn((await run('screenshot')).path, inPage);

  expect(colours).toContain('0,0,255');
  expect(colours).not.toContain('255,0,0');
  expect(await inPage('getComputedStyle(word).color')).toBe('rgb(255, 0, 0)');
});
