import fc from 'fast-check';
import {Diff, lineOfChange} from '../../shared/view/diff';
import {formatViewLine} from '../../shared/view/outline';
import {holds} from '../support/seeded';

const placed = (name, place = '') => ({line: {role: '', name}, source: name, place});
const told = (edit) => {
  const diff = new Diff();
  edit(diff);
  return diff.changes().map((change) => formatViewLine(lineOfChange(change)));
};

test('a line that is drawn again in its place is no change, and elsewhere is a move', () => {
  expect(told((diff) => [diff.remove(placed('A', '1')), diff.add(placed('A', '1'))])).toEqual([]);
  expect(told((diff) => [diff.remove(placed('A', '1')), diff.add(placed('A', '2'))])).toEqual(['~ "A" (moved)']);
});

test('a line whose twin is drawn before it goes has not come and gone', () => {
  const twin = {...placed('A', '1'), source: 'twin'};
  expect(told((diff) => [diff.add(twin), diff.remove(placed('A', '1'))])).toEqual([]);
});

test('a message that came and went is kept, and the steps of a counter are not', () => {
  const steps = (diff) => {
    for (const name of ['Saving', 'Sent 1', 'Sent 2']) [diff.add(placed(name)), diff.remove(placed(name))];
    diff.add(placed('Sent 3'));
  };
  expect(told(steps)).toEqual(['+ "Sent 3"', '+ "Saving" (came and went)']);
});

test('updates are told from first to last, and not at all when they cancel out', () => {
  const box = (state) => ({role: 'checkbox', name: 'Terms', states: [state]});
  const tick = (diff) => diff.update('box', box('unchecked'), box('checked'));
  expect(told(tick)).toEqual(['~ checkbox "Terms" [checked] (was [unchecked])']);
  expect(told((diff) => [tick(diff), diff.update('box', box('checked'), box('unchecked'))])).toEqual([]);
});

test("text that leaves a node is not the node's leaving", () => {
  const list = (state) => ({role: 'combobox', name: 'Size', states: [state]});
  const choose = (diff) => {
    diff.update('list', list('collapsed'), list('expanded'));
    diff.remove({...placed('Small'), source: 'list'});
    diff.update('list', list('expanded'), list('collapsed'));
  };
  expect(told(choose)).toEqual(['- "Small"']);
});

test('a node that has lost its name by the time it leaves has still left', () => {
  const menu = (name) => ({line: {role: 'menu', name}, source: 'menu', place: ''});
  expect(told((diff) => [diff.add(menu('Edit')), diff.remove(menu(''))])).toEqual(['+ menu "Edit" (came and went)']);
});

test('after any edits, what was there plus the changes is what is there', () => {
  const names = fc.constantFrom('A', 'B', 'C');
  holds(
    fc.property(fc.array(names), fc.array(fc.tuple(fc.boolean(), names)), (before, edits) => {
      const without = (list, name) => list.toSpliced(list.indexOf(name), 1);
      const diff = new Diff();
      let now = before;
      for (const [adds, name] of edits) {
        if (!adds && !now.includes(name)) continue;
        now = adds ? [...now, name] : without(now, name);
        diff[adds ? 'add' : 'remove'](placed(name));
      }
      const apply = (list, {kind, line: {name}}) =>
        kind === 'added' ? [...list, name] : kind === 'removed' ? without(list, name) : list;
      expect(diff.changes().reduce(apply, before).toSorted()).toEqual(now.toSorted());
    }),
  );
});
