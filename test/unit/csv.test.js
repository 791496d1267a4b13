import {parse} from 'csv-parse/sync';
import fc from 'fast-check';
import {csvText} from '../../host/csv';
import {holds} from '../support/seeded';

test.each(['=1+1', '+44 20 7946', '-1+cmd|x', '@SUM(A1)', ' =1', '＝1'])('%j is kept from running', (cell) => {
  expect(parse(csvText([[cell]]))).toEqual([[`'${cell}`]]);
});

test.each(['-5', '+1', '-1,234.50', '-$12', '-3 %', '-', '007', 'a-b'])('%j is left as it is', (cell) => {
  expect(parse(csvText([[cell]]))).toEqual([[cell]]);
});

test('any other text comes back as it went in', () => {
  const cell = fc.string({unit: fc.constantFrom(...'a1 ,;"\r\n\té😀')});
  return holds(
    fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
      expect(parse(csvText(rows))).toEqual(rows);
    }),
  );
});
