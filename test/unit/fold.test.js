import fc from 'fast-check';
import {fold} from '../../shared/view/fold';
import {emptyMemory, rememberView} from '../../shared/view/memory';
import {contentOf, formatViewLine} from '../../shared/view/outline';
import {holds} from '../support/seeded';

const URL = 'https://shop.example/orders';
const line = (role, name, depth = 0) => ({role, name, depth});
const order = (id) => line('row', `Order number ${id}, which is on its way to the customer`);
const orders = (...ids) => ids.map(order);
const TEN = [...Array(10).keys()];

function foldedAfter(views, lines, options) {
  const memory = emptyMemory();
  for (const view of views) rememberView(memory, view, URL);
  return fold(lines, memory, {url: URL, foldsContent: true, isComplete: true, ...options});
}
const printed = (...args) => foldedAfter(...args).map((each) => formatViewLine(each.line, String));

test('a row that has gone is named', () => {
  const lines = printed([orders(...TEN)], orders(0, 1, 2, 3, 5, 6, 7, 8, 9));
  expect(lines).toEqual([
    expect.stringMatching(/^\(gone: "Order number 4/),
    expect.stringMatching(/^\(4 lines as before/),
    expect.stringMatching(/^\(5 lines as before/),
  ]);
});

test('a row that a cut view does not reach is not called gone', () => {
  expect(printed([orders(...TEN)], orders(0, 1, 2, 3, 4, 5, 6, 7), {isComplete: false}).join()).not.toContain('gone');
});

test('a row that an action removed is printed when it is back, even after other pages', () => {
  const memory = emptyMemory();
  rememberView(memory, orders(...TEN), URL);
  memory.changes.push({...order(4), mark: '-'});
  rememberView(memory, [line('heading', 'Help')], 'https://shop.example/help');
  const folded = fold(orders(...TEN), memory, {url: URL, foldsContent: true, isComplete: true});
  expect(folded.map(({line}) => line.name).filter(Boolean)).toEqual([order(4).name]);
});

test.each([
  ['in a new order', orders(...TEN.toReversed()), {}],
  ['at another address', orders(...TEN), {url: `${URL}?search=way`}],
  ['that the agent opened', orders(...TEN), {foldsContent: false}],
])('rows %s are printed', (_, lines, options) => {
  expect(printed([orders(...TEN)], lines, options)).toHaveLength(10);
});

test('a menu is compared with how it was last shown, not with any earlier time', () => {
  const links = TEN.map((id) => line('link', `Section ${id}`, 1));
  const menu = (basket) => [line('navigation', ''), ...links, line('link', `Basket ${basket}`, 1)];
  expect(printed([menu(1), menu(2)], menu(1)).at(-1)).toBe(' link "Basket 1"');
});

test('a message is never folded', () => {
  const page = [...orders(0, 1, 2, 3), line('alert', 'Not saved'), ...orders(4, 5, 6, 7)];
  expect(printed([page], page)).toContain('alert "Not saved"');
});

test('every line is printed or folded once, and only what was shown is folded', () => {
  const anyLine = fc
    .tuple(fc.constantFrom('navigation', 'link', 'row', ''), fc.nat(3), fc.nat(1))
    .map(([role, id, depth]) => line(role, `A name that is long enough to fold, number ${id}`, depth));
  const lines = fc.array(anyLine, {maxLength: 30, size: 'max'});
  holds(
    fc.property(lines, lines, lines, (shared, before, after) => {
      const [earlier, now] = [[...before, ...shared], [...after, ...shared].map((each) => ({...each}))];
      const folded = foldedAfter([earlier], now);
      const covered = folded.flatMap(({covers}) => covers);
      expect([covered.length, new Set([...covered, ...now]).size]).toEqual([now.length, now.length]);
      const hidden = folded.flatMap(({covers}) => (covers.length > 1 ? covers : []));
      expect(earlier.map(contentOf)).toEqual(expect.arrayContaining(hidden.map(contentOf)));
    }),
  );
});
