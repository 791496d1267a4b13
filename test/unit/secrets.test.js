import fc from 'fast-check';
import {isCardNumber, KnownSecrets, maskAddresses, maskBody, maskDeep, maskTypedAddress} from '../../shared/secrets';
import {isSecretLabel} from '../../shared/secrets/names';
import {maskPdfStrings} from '../../shared/secrets/pdf';
import {parseSecretName} from '../../shared/secrets/stored';
import {holds} from '../support/seeded';

const knowing = (value) => {
  const secrets = new KnownSecrets();
  secrets.learn(value);
  return secrets;
};

test('credentials in addresses and bodies are hidden, and the rest is left', () => {
  expect(maskAddresses('https://ann:pw@a.test/p?q=cats&API_KEY=k1#access_token=t')).toBe(
    'https://••••@a.test/p?q=cats&API_KEY=••••#access_token=••••',
  );
  expect(maskBody('{"user":"ann","password":"a\\"b","pin":1234}')).toBe(
    '{"user":"ann","password":"••••","pin":"••••"}',
  );
  expect(maskBody('pwd=x&author=ann')).toBe('pwd=••••&author=ann');
});

test('the bracket that closes an address is kept, and no other', () => {
  expect(maskAddresses('https://a.test/?password=a)!b&pin=)-1')).toBe('https://a.test/?password=••••&pin=••••');
  expect(maskAddresses('[In](https://a.test/?token=a)b), [Out](/)')).toBe('[In](https://a.test/?token=••••), [Out](/)');
});

test('a card number is told from other long numbers', () => {
  expect(['4242 4242 4242 4242', '5555-5555-5555-4444', '378282246310005'].every(isCardNumber)).toBe(true);
  expect(['4242 4242 4242 4243', '490154203237518', '1234567890123452', '4242'].some(isCardNumber)).toBe(false);
});

test('a password in an address is hidden whole, however it was typed', () => {
  expect(maskAddresses('see https://ann:p@ss@a.test/to/@bob')).toBe('see https://••••@a.test/to/@bob');
  expect(maskTypedAddress('https://ann:my "pw"@a.test/?pin=1')).toBe('https://••••@a.test/?pin=••••');
  expect(maskTypedAddress('ann:pw@a.test')).toBe('••••@a.test');
  expect(maskTypedAddress('https://a.test/@bob')).toBe('https://a.test/@bob');
});

test('the start of a long secret is hidden where a report has cut it short', () => {
  const key = `sk-${'0123456789'.repeat(20)}`;
  expect(knowing(key).hide(`= "${key.slice(0, 80)}…" and more`)).toBe('= "••••" and more');
});

test('a known secret is hidden as a page, JSON, a form or an address would spell it', () => {
  const secret = fc
    .string({unit: fc.constantFrom(...'aZ9 "\\&+.*(é🦊'), minLength: 8})
    .filter((each) => /\S{8}/.test(each));
  holds(
    fc.property(secret, (value) => {
      const spellings = [
        value,
        JSON.stringify(value).slice(1, -1),
        encodeURIComponent(value),
        `${new URLSearchParams({'': value})}`.slice(1),
      ];
      for (const spelling of spellings) expect(knowing(value).hide(`<${spelling}>`)).toBe('<••••>');
    }),
  );
});

test('a card number is hidden however it is grouped, and a short code only where it stands alone', () => {
  expect(knowing('4242424242424242').hide('Card 4242-4242 4242 4242.')).toBe('Card ••••.');
  expect(knowing('1234').hide('PIN 1234, order 912345')).toBe('PIN ••••, order 912345');
});

test('a password cannot blot out a verdict', () => {
  expect(maskDeep({verdict: 'changed', changes: ['changed']}, knowing('changed').mask)).toEqual({
    verdict: 'changed',
    changes: ['••••'],
  });
});

const KEY = 'a1B2c3D4e5F6'.repeat(3);
const JWT = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.c2lnbmF0dXJl';

test('a name marks a secret by its main word', () => {
  const secret = `Password|Confirm your password (required)|newPassword2|user[pass_word]|Card PIN|PIN (4 digits)|API key
    |Enter the 6-digit code|Recovery code|Client secret|Personal access token|Token for GitHub|cc-number|Credit card|2FA
    |Mot de passe|请输入密码|Seed phrase`.split('|');
  const plain = `Pin location|Name on credit card|Credit card type|Password hint|API key name|Token name|Max tokens
    |Promo code|Postal code|country_code|Secret Santa|Email signature|Boarding pass|Search passwords|Shipping|Keyword`;

  expect(secret.filter((label) => !isSecretLabel(label))).toEqual([]);
  expect(plain.split('|').filter(isSecretLabel)).toEqual([]);
});

test.each([
  ['/in?next=%2Fhome%3Ftoken%3Dabc%26page%3D2&x=1', '/in?next=%2Fhome%3Ftoken%3D••••%26page%3D2&x=1'],
  ['/in?a=%2F%3Fb%3D%252F%253Fpin%253D12', '/in?a=%2F%3Fb%3D%252F%253Fpin%253D••••'],
  ['/in?next=/home?token=abc&x=1', '/in?next=/home?token=••••&x=1'],
  ['/in?state=%7B%22token%22%3A%22abc%22%7D', '/in?state=%7B%22token%22%3A%22••••%22%7D'],
  [
    '/in?authCode=abc&sessionKey=9f8e7d6c5b4a39281706&accessToken=x',
    '/in?authCode=••••&sessionKey=••••&accessToken=••••',
  ],
  ['/in?user%5Bpin%5D=1234', '/in?user%5Bpin%5D=••••'],
  [`/files/${JWT}/view`, '/files/••••/view'],
  ['/password-reset/MQ/9f8e7d6c5b4a39281706/', '/password-reset/MQ/••••/'],
  [`Your key is ghp_${KEY}.`, 'Your key is ••••.'],
  [`sk_${'live'}_${KEY}`, '••••'],
  [`Client secret: ${KEY}, and more`, 'Client secret: ••••, and more'],
  [`curl -H "Authorization: Bearer ${KEY}"`, 'curl -H "Authorization: Bearer ••••"'],
  ['Paid with 4242 4242 4242 4242, and 3782-822463-10005.', 'Paid with ••••, and ••••.'],
])('%s is shown as %s', (text, shown) => {
  expect(maskAddresses(text)).toBe(shown);
  expect(maskAddresses(shown)).toBe(shown);
});

test.each([
  '/shop?country_code=DE&code=SUMMER&sort_key=price&token_type=bearer&keyword=lamp',
  '/help/reset/how-to-reset-your-2024-model',
  `Commit 9f8e7d6c5b4a39281706f5e4d3c2b1a098765432, order ${KEY}`,
  'Password: https://example.com/help/9f8e7d6c5b4a39281706',
  'Years 2021 2022 2023 2024, account DE89 4242 4242 4242 4242 00, ratio 0.4242424242424242',
])('%s is left as it is', (text) => {
  expect(maskAddresses(text)).toBe(text);
});

test.each([
  ['{"credentials":{"a":["x",1]},"n":2}', '{"credentials":{"a":["••••","••••"]},"n":2}'],
  ['{"q":"{\\"pin\\":\\"12\\"}"}', '{"q":"{\\"pin\\":\\"••••\\"}"}'],
  [
    '{"error":{"code":"not_found"},"code":404,"password":"cut sh',
    '{"error":{"code":"not_found"},"code":404,"password":"••••"',
  ],
  ['[{"name":"api_key","value":"abc"}]', '[{"name":"api_key","value":"••••"}]'],
  ['<a><w:Password Type="t">x y</w:Password><b>1</b></a>', '<a><w:Password Type="t">••••</w:Password><b>1</b></a>'],
  [
    '<token><![CDATA[abc]]></token><in user="ann" pwd="x y"/>',
    '<token><![CDATA[••••]]></token><in user="ann" pwd="••••"/>',
  ],
  ['name="password"\r\n\r\nx y\r\n--b', 'name="password"\r\n\r\n••••\r\n--b'],
  ['saved: token=abc for ann', 'saved: token=•••• for ann'],
  ['got token abc123x, token expired, Bearer ab.cd12', 'got token ••••, token expired, Bearer ••••'],
  ['Authorization: Basic YW5uOnB3', 'Authorization: Basic ••••'],
])('the body %j is shown as %j', (body, shown) => {
  expect(maskBody(body)).toBe(shown);
});

test('long runs of what the patterns look for neither stall nor hide a secret from them', () => {
  const secrets = knowing('Tr0ub4dor-and-3-more');
  const hostile = [
    'a',
    '1',
    '1234 ',
    '?a=',
    '?a=%25',
    '"',
    '"a":',
    '\\"',
    '<a ',
    'eyJ',
    'xoxb-',
    'token: ',
    '/reset/',
    ' ',
  ];
  for (const piece of hostile)
    expect(maskBody(secrets.hide(`${piece.repeat(30_000)}\n?pin=1234`))).toMatch(/\?pin=••••$|"••••"$/);
});

test('text that the agent sent is not blanked, whole or cut short, and a repeat elsewhere still is', () => {
  const secrets = knowing('4821');
  secrets.noteSent('4820 4821 4822 4823 4824');

  expect(secrets.hide('4820 4821 4822 4823 4824, yours: 4821')).toBe('4820 4821 4822 4823 4824, yours: ••••');
  expect(secrets.hide('4820 4821 4822 48…')).toBe('4820 4821 4822 48…');
});

test("the agent's words cannot be pieced together to uncover a secret", () => {
  expect(knowing('4821').find('PIN 4821', ['48', '21'])).toEqual([[4, 8]]);
});

test('a comparison sees a secret only if it is asked for whole', () => {
  const secrets = knowing('Tr0ub4dor');
  const seenBy = (asked) => secrets.comparing(asked, () => secrets.hide('It is Tr0ub4dor'));

  expect([seenBy('is Tr0ub4dor'), seenBy('is Tr0ub4do')]).toEqual(['It is Tr0ub4dor', 'It is ••••']);
  expect(secrets.hide('Tr0ub4dor')).toBe('••••');
});

test('a common word is hidden only where it is called a secret', () => {
  const secrets = new KnownSecrets();
  secrets.set({value: 'admin', isCommon: true});
  expect(secrets.hide('admin panel. Password: admin')).toBe('admin panel. Password: ••••');
});

test("a PDF's links and title are masked in place", () => {
  const bytes = '/URI (http://a.test/?pin=1&a=\\(b\\))>> /URI (http://a.test/) /Title <FEFF003F00700069006E003D0031>';
  const masked = maskPdfStrings(bytes, maskAddresses);

  expect(masked.replace(/ +/g, ' ')).toBe(
    '/URI (http://a.test/?pin=*&a=_b_) >> /URI (http://a.test/) /Title (?pin=*) ',
  );
  expect(masked).toHaveLength(bytes.length);
});

test("a stored secret's name is the same in any letter case, and a bad one is not repeated", () => {
  expect(parseSecretName(' Work Password ')).toBe('work password');
  expect(() => parseSecretName('hunter2!')).toThrow(/^a secret's name has up to 64 letters[^!]*$/);
});

test('blanking out keeps every place in the text, where secrets overlap too', () => {
  expect(knowing('n=abc12').blankOut('/?pin=abc12345&b=1')).toBe('/?pin=••••••••&b=1');
  expect(knowing('token=abc').blankOut('/?token=abc12&b=1')).toBe('/?•••••••••••&b=1');
});
