import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {useIsolatedBrowser} from '../support/isolated';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;
const secret = 'Tr0ub4dor-and-3';
const key = `${'ghp'}_${'a1B2c3D4e5F6'.repeat(3)}`;
const jwt = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.c2lnbmF0dXJlLW9mLWEtdGVzdA';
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
  ['a legend', '<fieldset><legend>Recovery code</legend><input aria-label="Part 1" value=k3j9x2></fieldset>', 'k3j9x2'],
  ['the text before its wrappers', '<div><b>API key</b><div><div><input value=w5t6u7></div></div></div>', 'w5t6u7'],
  ['asking for a few digits', '<label>Enter code <input inputmode=numeric maxlength=6 value=991122></label>', '991122'],
  ['the cell before it', '<table><tr><td>API key<td><input value=m4n8q1></table>', 'm4n8q1'],
  ['the cell after it', '<table><tr><td><input value=p7r2s5><td>Client secret</table>', 'p7r2s5'],
  [
    'its label in a hidden step',
    '<div hidden><label>Enter the 6-digit code <input value=771203></label></div><p>Review: 771203',
    '771203',
  ],
  [
    'the card number that its boxes hold together',
    `<p>${['4000', '0566', '5566', '5556'].map((part) => `<input maxlength=4 value=${part}>`).join('')}`,
    '0566',
  ],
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

const outcomeOf = async (command, args) => {
  const {code, total, holds} = await run(command, {...args, timeout_ms: 1000});
  return code ?? total ?? holds;
};
const expectNowhere = (...values) => {
  const everything = [...world.agent.heard, ...filesAtHome()].join();
  expect(values.filter((value) => everything.includes(value))).toEqual([]);
};

describe('a guess', () => {
  test('at the start of a secret is answered like a wrong one, while ordinary text is found', async () => {
    await open(`<input type=password aria-label=Password value="${secret}"><p>Yours is ${secret}</p><p>Key ${key}</p>`);
    const outcomes = async (password, start) => [
      await outcomeOf('find', {target: `css:input[value^="${password}"]`}),
      await outcomeOf('find', {target: `"is ${password}"`}),
      await outcomeOf('verify', {text: `is ${password}`}),
      await outcomeOf('verify', {text: `Key ${start}`}),
      await outcomeOf('verify', {target: '"Password"', text: password}),
      await outcomeOf('verify', {target: '"Password"', value: password + secret.slice(3)}),
    ];
    const refused = ['PERM_DENIED', 0, 'ASSERTION_FAILED', 'ASSERTION_FAILED', 'PERM_DENIED', 'PERM_DENIED'];

    expect(await outcomes(secret.slice(0, 3), key.slice(0, 6))).toEqual(refused);
    expect(await outcomes('Zzz', 'ghp_zz')).toEqual(refused);
    expect([await outcomeOf('find', {target: '"Yours is"'}), await outcomeOf('verify', {text: 'Key'})]).toEqual([
      1,
      true,
    ]);
    expect(world.agent.heard.join()).not.toContain(key.slice(4, 12));
  });

  test('at the start of a printed key selects nothing, and the places that are listed leave the key out', async () => {
    await open(`<p>Key ${key}</p><p>Key two</p>`);

    expect(await outcomeOf('select_text', {text: key.slice(0, 8)})).toBe('NOT_FOUND');
    const {places} = await run('select_text', {text: 'Key'});
    expect(places).toHaveLength(2);
    expect(places.join()).not.toContain('ghp_');
  });

  test('at a hidden token through css: finds nothing, and the same attributes can still be tested', async () => {
    await open(`<meta name=csrf-token content=abc123def><form><input type=hidden name=csrf value=abc123def>
      <input type=submit value=Save></form><a href="/out?token=abc123def" data-api-key=abc123def>Out</a>`);
    const count = (css) => outcomeOf('find', {target: `css:${css}`});
    const guesses = [
      'form:has([value^=abc])',
      'body:has([content*="c12" i])',
      'a[href*="token=a"]',
      '[data-api-key$=f]',
    ];

    for (const css of guesses) expect([css, await count(css)]).toEqual([css, 0]);
    for (const css of ['input[value=Save]', 'a[href^="/out"]']) expect([css, await count(css)]).toEqual([css, 1]);
    for (const target of ['css:meta[name]', 'link "Out"']) await run('get', {target});
    expectNowhere('abc123def');
  });

  test('comes back as it was sent: in a reply, in the history, in a field and in what the page repeats', async () => {
    const guesses = '4820 4821 4822';
    await open(`<label>PIN <input type=password value=4821></label><p>Yours: 4821</p>
      <input aria-label=Search oninput="out.textContent = 'Nothing for ' + value"><p id=out></p>`);

    const {actual} = await run('verify', {text: guesses});
    await run('fill', {target: '"Search"', value: guesses});
    const {text} = await run('snapshot');
    const {entries} = await run('history', {limit: 3});

    expect(actual).toContain(guesses);
    for (const words of [`= "${guesses}"`, `Nothing for ${guesses}`, 'Yours: ••••']) expect(text).toContain(words);
    expect(JSON.stringify(entries)).toContain(guesses);
    expect(world.agent.heard.join()).not.toContain('4820 ••••');
  });
});

describe('a known password', () => {
  const login = (password, attributes = '') => {
    const next = world.site.publish(
      `<p id=out></p><script>out.textContent = 'x'.repeat(130) + ' ' + localStorage.chosen</script>`,
    );
    return open(`<form action="${next}" method=post ${attributes} onsubmit="localStorage.chosen = word.value">
      <label>Password <input id=word type=password></label><button>Go</button></form>`)
      .then(() => run('fill', {target: '"Password"', value: password}))
      .then(() => run('click', {target: 'button "Go"'}));
  };

  test('is hidden on the next page, and cannot be guessed there', async () => {
    expect((await login('Next-page-pass-1')).view.text).toContain('x ••••');
    expect(await outcomeOf('verify', {text: 'Next-p'})).toBe('ASSERTION_FAILED');
    expectNowhere('Next-page');
  });

  test('is hidden in a new tab', async () => {
    const {tab} = await login('New-tab-pass-2', 'target=_blank');
    await run('wait', {tab: tab.id, text: 'xxx'});
    expect((await run('snapshot', {tab: tab.id})).text).toContain('x ••••');
    expectNowhere('New-tab-pass');
  });

  test('that is a plain word is hidden in the answer to its form, and not on later pages', async () => {
    expect((await login('sunshine')).view.text).toContain('x ••••');
    expect((await open('<p>Enjoy the sunshine</p><p>Password: sunshine')).text).toMatch(
      /the sunshine[^]*Password: ••••/,
    );
  });
});

describe('what a page prints', () => {
  test.each([
    ['a card in a sentence', '<p>Paid with 5555 5555 5555 4444 today', '5555'],
    [
      'a card in spans',
      `<p style="display: flex">${['6011', '1111', '1111', '1117'].map((part) => `<span>${part}</span>`).join('')}`,
      '"1111',
    ],
    ["a vendor's key", `<p>Here: <code>${key}</code>`, 'a1B2c3'],
    ['a key that only its label tells', '<p>API key: <code>9f8e7d6c5b4a39281706f5e4</code>', '9f8e7d'],
    ['a JWT in a name that is cut short', `<button>${'word '.repeat(22)}${jwt}</button>`, 'eyJhbG'],
  ])('is hidden when it is %s', async (_, html, part) => {
    const {text} = await open(html);
    const read = await run('read');

    for (const shown of [text, read.text]) expect(shown).toContain('••••');
    expect(`${text} ${read.text}`).not.toContain(part);
  });

  test("is hidden when it is a card's preview, as the number is typed", async () => {
    await open(`<input aria-label="Card number" oninput="out.innerHTML = value.replace(/.{1,4}/g, '<span>$&</span>')">
      <p id=out style="display: flex; gap: 9px"></p>`);
    const {changes} = await run('type', {target: '"Card number"', text: '4111222233334448'});

    expect(`${changes} ${(await run('snapshot')).text} ${(await run('read')).text}`).not.toMatch(/2222|3333/);
    expect(await inPage('out.textContent')).toBe('4111222233334448');
  });

  test('can still be reached by eval, and is not overwritten by its mask', async () => {
    await open(`<textarea id=file aria-label=File>a=1\nkey ${key}</textarea>`);
    const {value} = await run('get', {target: '"File"'});

    expect(await run('fill', {target: '"File"', value: value.replace('a=1', 'a=2')})).toMatchObject({sent: false});
    expect(await inPage('file.value')).toBe(`a=1\nkey ${key}`);
  });
});

test('tokens in addresses, the console and bodies are in no reply and no file', async () => {
  await run('open', {url: `${world.site.origin}/api/reset/${jwt}?next=%2Fin%3Ftoken%3Dtok1value&authCode=tok2value`});
  await open(`<button onclick="console.log('signed in, token=tok3' + 'value'); console.log({sessionId: 'tok4' + 'value'});
    fetch('/api/json', {method: 'POST', body: JSON.stringify({user: {credentials: ['tok5' + 'value']}})});
    fetch('/api/xml', {method: 'POST', body: '<login><password>tok6' + 'value</password></login>'});
    throw new Error('bad token=tok7' + 'value')">Go</button>`);

  await run('click', {target: '"Go"'});
  const {messages} = await run('console');
  const bodies = [];
  for (const {id} of (await run('network', {filter: '/api/'})).requests)
    bodies.push((await run('network', {request: id})).text);

  expect(messages.map(({text}) => text)).toEqual([
    'signed in, token=••••',
    '{"sessionId": "••••"}',
    'Error: bad token=••••',
  ]);
  expect(bodies.join()).toMatch(/"credentials":\["••••"\][^]*<password>••••</);
  expect(
    world.site
      .writes()
      .map(({body}) => body)
      .sort()
      .join(),
  ).toMatch(/tok6value.*tok5value/);
  expectNowhere(jwt, ...[1, 2, 3, 4, 5, 6, 7].map((number) => `tok${number}value`));
});

describe('masking tells no lie', () => {
  test('text is not absent because a part of it is masked', async () => {
    await open(`<input autocomplete=cc-exp-year aria-label=Year value=2027><input type=password value=Whole-secret-9>
      <p>Payment failed on 4 January 2027</p><p>Wrong: Whole-secret-9</p>`);

    for (const text of ['failed on 4 January 2027', 'Wrong: Whole-secret-9']) {
      expect(await outcomeOf('verify', {text, absent: true})).toBe('ASSERTION_FAILED');
      expect(await outcomeOf('verify', {target: 'css:p', text})).toBe(true);
      expect(await outcomeOf('find', {target: `"${text}"`})).toBe(1);
    }
  });

  test('text that may run into a hidden value is not known to be absent', async () => {
    await run('open', {url: `${world.site.origin}/api?token=right1&body=Card 4242424242424242 was declined`});
    const absent = (condition) => outcomeOf('verify', {...condition, absent: true});

    for (const condition of [{text: 'Card 4242'}, {text: 'Card 9999'}, {text: '4242 was declined'}, {url: 'token=rig'}])
      expect(await absent(condition)).toBe('ASSERTION_FAILED');
    for (const condition of [{text: 'Card expired'}, {text: 'Order 4242'}, {url: 'pin=1'}])
      expect(await absent(condition)).toBe(true);
  });

  test('an address is judged by its real values', async () => {
    await run('open', {url: `${world.site.origin}/api?code=WINTER&token=right1`});
    const claim = (id, url) => run('claim', {id, claim: 'On sale', check: {url}});

    await claim('summer', '?code=SUMMER');
    expect(await outcomeOf('verify', {claim: 'summer'})).toBe('ASSERTION_FAILED');
    expect((await claim('token', '&token=wrong1')).code).toBe('PROTOCOL');
    const outcomes = [];
    for (const value of ['right1', '*', 'wrong1', 'rig', '••••'])
      outcomes.push(await outcomeOf('verify', {url: `&token=${value}`}));
    expect(outcomes).toEqual([true, true, 'ASSERTION_FAILED', 'ASSERTION_FAILED', 'PROTOCOL']);
  });

  test.each([
    ['2024', '<table><tr><th>Year<th>Sum<tr><td>2024<td>17</table>', '2024'],
    ['123456', `<p style="display: flex">${[...'123456'].map((page) => `<span>${page}</span>`).join('')}`, '"4"'],
    ['admin', '<a href=#>admin panel</a>', 'admin panel'],
    ['Winter-Sale-27', '<h1>Our Winter-Sale-27 is on</h1>', 'Our Winter-Sale-27 is on'],
  ])('the password %s does not blank what was there before it', async (value, html, words) => {
    await open(
      `<input type=password aria-label=Password oninput="out.textContent = 'You typed ' + value"><p id=out></p>${html}`,
    );
    await run('fill', {target: '"Password"', value});
    const {text} = await run('snapshot');

    expect(text).toContain('You typed ••••');
    expect(text).toContain(words);
  });

  test('a field of the search type is masked by its label, unless it is for searching', async () => {
    const {text} = await open(`<label>Access token <input type=search value=tulip-4471-zebra></label>
      <input type=search aria-label="Find a password" value=Bank>`);

    expect(text).toContain('searchbox "Access token" = "••••"');
    expect(text).toContain('= "Bank"');
  });

  test('fields that only sound secret are shown', async () => {
    const {text} = await open(`<label>Pin location <input value=Harbour></label><input name=country_code value=DE>
      <p>Forgot your password?</p><input value=ann@example.com>
      <input role=combobox aria-label=Customer autocomplete=new-password value=Acme>
      <fieldset><legend>Credit card</legend><label>Name on credit card <input value="Ann Lee"></label></fieldset>`);

    for (const value of ['Harbour', 'DE', 'ann@example.com', 'Acme', 'Ann Lee']) expect(text).toContain(`= "${value}"`);
  });
});
