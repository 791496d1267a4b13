import fc from 'fast-check';
import {holdsPart} from '../../shared/text';
import {holds} from '../support/seeded';

test.each([
  ['Save as draft', 'sav', true],
  ['Unsaved, then saved', 'SAVED', true],
  ['TypeError', 'error', true],
  ['It’s  done', "it's done", true],
  ['İİ saved', 'saved', true],
  ['保存する', 'する', true],
  ['Unsubscribe', 'Subscribe', false],
  ['UNSUBSCRIBE', 'Subscribe', false],
  ['Order 12', 'Order 1', false],
  ['$150', '50', false],
])('whether %s holds %s is %s', (text, part, expected) => {
  expect(holdsPart(text, part)).toBe(expected);
});

test('a text holds each of its words', () => {
  const word = fc.stringMatching(/^[a-zA-Z0-9é]{1,8}$/);
  holds(
    fc.property(fc.array(word, {minLength: 1}), (words) => words.every((each) => holdsPart(words.join(' '), each))),
  );
});
