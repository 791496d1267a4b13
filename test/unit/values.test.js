import {compareValues, looksMasked, meansTheSame} from '../../shared/action/values';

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
  ['1/2', '12', 'value_rewritten'],
  ['1 1/2', '11/2', 'value_rewritten'],
  ['10:30', '1030', 'value_rewritten'],
  ['1-2', '12', 'value_rewritten'],
  ['1 2', '12', 'value_rewritten'],
  ['192.168.1.10', '192168110', 'value_rewritten'],
  ['1/12/2027', '11/22/027', 'value_rewritten'],
  ['2027-03-05', '20/27/0305', 'value_rewritten'],
  ['1.5', '1.05', 'value_rewritten'],
  ['12.50', '1250.00', 'value_rewritten'],
  ['5', '5k', 'value_rewritten'],
  ['05-03-2027', '05/03/2027', 'value_normalised'],
  ['3/5/2027', '03/05/2027', 'value_normalised'],
  ['2027-03-05', 'Mar 5, 2027', 'value_normalised'],
  ['2027-03-05', '3 May 2027', 'value_rewritten'],
  ['9:30', '09:30', 'value_normalised'],
  ['555-123-4567', '5551234567', 'value_normalised'],
  ['4242 4242 4242 4242', '4242424242424242', 'value_normalised'],
  ['DE89 3704 0044 0532 0130 00', 'DE89370400440532013000', 'value_normalised'],
  ['5551234567', '+1 (555) 123-4567', 'value_normalised'],
  ['5551234567', '+5 (551) 234-567_', 'value_rewritten'],
  ['12', '12 kg', 'value_normalised'],
  ['1200', 'USD 1,200.00', 'value_normalised'],
  ['new', 'old', 'value_reverted'],
  ['new', '', 'value_reverted'],
])('%j read back as %j is %s', (wanted, actual, kept) => {
  expect(compareValues({wanted, actual, before: 'old'})).toBe(kept);
});

test('in code and passwords, even spacing counts', () => {
  expect(compareValues({wanted: 'a b', actual: 'a  b', before: '', exact: true})).toBe('value_rewritten');
});

test.each([
  ['12.5', '12.50', true],
  ['example.com', 'https://example.com/', true],
  [' Ann ', 'Ann', true],
  ['12.50', '1250.00', false],
  ['150', '100', false],
  ['31/02/2027', '', false],
])('a field left holding %j and now holding %j means the same: %s', (held, now, isSame) => {
  expect(meansTheSame(held, now)).toBe(isSame);
});

test.each([
  ['2027-03-05', '20/27/0305', true],
  ['abc', '(___) ___-____', true],
  ['abcdef', 'abc', false],
  ['1.5', '15', false],
])('%j read back as %j looks masked: %s', (wanted, actual, isMasked) => {
  expect(looksMasked(wanted, actual)).toBe(isMasked);
});
