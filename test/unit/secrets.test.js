import fc from 'fast-check';
import {isCardNumber, KnownSecrets, maskAddresses, maskBody, maskDeep, maskTypedAddress} from '../../shared/secrets';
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
