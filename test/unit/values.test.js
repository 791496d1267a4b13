import {compareValues} from '../../shared/action/values';

test.each([
  ['Ann', 'Ann', 'value_kept'],
  ['ann ', 'ANN', 'value_normalised'],
  ['5551234567', '(555) 123-4567', 'value_normalised'],
  ['4242424242424242', '4242 4242 4242 4242', 'value_normalised'],
  ['1000', '$1,000.00', 'value_normalised'],
  ['1000', '1.000,00 €', 'value_normalised'],
  ['1.5', '15', 'value_rewritten'],
  ['1000', '10.00', 'value_rewritten'],
  ['-5', '5', 'value_rewritten'],
  ['007', '7', 'value_rewritten'],
  ['a.b@example.com', 'ab@example.com', 'value_rewritten'],
  ['new', 'old', 'value_reverted'],
  ['new', '', 'value_reverted'],
])('%j read back as %j is %s', (wanted, actual, kept) => {
  expect(compareValues({wanted, actual, before: 'old'})).toBe(kept);
});

test('in code and passwords, even spacing counts', () => {
  expect(compareValues({wanted: 'a b', actual: 'a  b', before: '', exact: true})).toBe('value_rewritten');
});
