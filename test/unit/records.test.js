import fc from 'fast-check';
import {namedRows, numbered, recordsOf} from '../../shared/data/records';
import {holds} from '../support/seeded';

test('no two columns get one name', () => {
  const name = fc.constantFrom('A', 'A 2', 'A 3', 'B');
  return holds(fc.property(fc.array(name), (names) => new Set(numbered(names)).size === names.length));
});

test("a link's column never takes the place of the table's own", () => {
  const cells = {1: {text: 'Ann', url: 'https://a.test/'}, 2: {text: 'typed'}, 3: {text: 'x'}};
  const rows = namedRows({rows: [{cells}], titles: {1: 'Name', 2: 'Name url', 3: '__proto__'}});

  const {columns, records} = recordsOf(rows);

  expect(columns).toEqual(['Name', 'Name url', 'Name url 2', '__proto__']);
  expect(Object.values(records[0])).toEqual(['Ann', 'https://a.test/', 'typed', 'x']);
});
