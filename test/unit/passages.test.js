import {findPassages, inContext} from '../../shared/controls/passages';

const marked = (text, words) =>
  findPassages(text, words).passages.map(
    ({from, to}) => `${text.slice(0, from)}[${text.slice(from, to)}]${text.slice(to)}`,
  );

test.each([
  ['2025 has 25 days', '25', ['2025 has [25] days']],
  ['unsaved', 'save', ['un[save]d']],
  ['Plum and plum', 'plum', ['Plum and [plum]']],
  ['PLUM', 'plum', ['[PLUM]']],
  ['a b a', 'a', ['[a] b a', 'a b [a]']],
  ['one\u00a0\n two', 'one two', ['[one\u00a0\n two]']],
  ['one  two', 'one ', ['[one ] two']],
  ['it’s “on”', 'it\'s "on"', ['[it’s “on”]']],
  ['Zoe\u0308!', 'Zoë', ['[Zoe\u0308]!']],
  ['f(a[0]) - $1.50 \\ x', '(a[0]) - $1.50 \\', ['f[(a[0]) - $1.50 \\] x']],
  ['1x50', '1.50', []],
])('in %j, %j is found as %j', (text, words, found) => {
  expect(marked(text, words)).toEqual(found);
});

test('the context of a passage has only whole words', () => {
  const text = `${'x'.repeat(60)} the red plum is ${'y'.repeat(60)}`;
  expect(inContext(text, findPassages(text, 'plum').passages[0])).toBe('the red plum is');
});
