import fc from 'fast-check';
import {parseKeys, touchesClipboard} from '../../shared/action/keys';
import {formatLine} from '../../shared/view/outline';
import {parseTarget} from '../../shared/view/target';
import {holds, soupOf} from '../support/seeded';

const refusal = (parse, text) => {
  try {
    parse(text);
  } catch (error) {
    return error.code ?? error;
  }
};

describe('targets', () => {
  test.each([
    [' @E12\r\n', {kind: 'ref', ref: 12}],
    ['@e3 button "Save" [disabled]', {kind: 'ref', ref: 3}],
    ['~ @e3 button "Save" (was [disabled])', {kind: 'ref', ref: 3}],
    ['+ heading "Orders" [level 2]', {kind: 'named', role: 'heading', name: 'Orders'}],
    ['textbox "Due" = "x" [invalid] error:"Late"#2', {kind: 'named', role: 'textbox', name: 'Due', nth: 2}],
    ['button hint:"trash"', {kind: 'named', role: 'button', hint: 'trash'}],
    ['row: "@e9" | @e5 link "Fig" (2 on hover)', {kind: 'ref', ref: 5, around: 'row'}],
    ['listitem: "Two" "blocks"', {kind: 'named', role: 'listitem', name: 'Two blocks'}],
    ['+ New', {kind: 'named', name: '+ New'}],
    ['note: call Ann', {kind: 'named', name: 'note: call Ann'}],
    ['Button "Save"', {kind: 'named', role: 'button', name: 'Save'}],
    ['“Save”#2', {kind: 'named', name: 'Save', nth: 2}],
    ['"Order #2"', {kind: 'named', name: 'Order #2'}],
    ['Order #2', {kind: 'named', name: 'Order #2'}],
    ['ROLE:Link#3', {kind: 'named', role: 'link', nth: 3}],
    ['id:Save', {kind: 'id', id: 'Save'}],
    ['css:.row a#2', {kind: 'css', css: '.row a#2'}],
    ['xy:120.5, 40', {kind: 'point', x: 120.5, y: 40}],
  ])('%j', (written, target) => expect(parseTarget(written)).toEqual(target));

  test.each(['', '@12', 'css:', 'xy:1', 'role:#2', '"Save"#0', 'button "Save', '"Save" now', 'x'.repeat(2001)])(
    '%j is refused',
    (written) => expect(refusal(parseTarget, written)).toBe('PROTOCOL'),
  );

  test('any name, as a snapshot prints it, names itself', () => {
    const names = fc.oneof(
      fc.string({unit: 'binary', minLength: 1}),
      soupOf('"', '\\', '#2', '\n', '\u202e').filter(Boolean),
    );
    holds(
      fc.property(names, (name) => {
        expect(parseTarget(formatLine({role: 'link', name}))).toEqual({kind: 'named', role: 'link', name});
      }),
    );
  });

  test('any text is a target or a PROTOCOL refusal', () => {
    const text = soupOf('@e', '1', '"', "'", '\\', '#', ':', 'css:', 'xy:', 'role:', ',', ' ', 'button');
    holds(
      fc.property(text, (written) => [undefined, 'PROTOCOL'].includes(refusal(parseTarget, written))),
      5000,
    );
  });
});

describe('keys', () => {
  const spelt = (keys) => parseKeys(keys).map(({modifiers, key}) => [...modifiers, key.key].join('+'));

  test.each([
    ['ctrl+shift+TAB', ['Control+Shift+Tab']],
    ['Control+A', ['Control+a']],
    ['Shift+a A', ['Shift+A', 'Shift+A']],
    ['Mod+Plus ctrl++', ['Mod+Shift++', 'Control+Shift++']],
    [' esc\r\n  space ', ['Escape', ' ']],
    ['é', ['é']],
  ])('%j', (keys, chords) => expect(spelt(keys)).toEqual(chords));

  test.each(['', 'Hello', 'Hyper+a', 'Control+', 'a+b', 'F13', 'constructor', 'a '.repeat(1001)])(
    '%j is refused',
    (keys) => expect(refusal(parseKeys, keys)).toBe('PROTOCOL'),
  );

  test('the clipboard chords of every system are known', () => {
    const touching = (keys) => parseKeys(keys).map(touchesClipboard);
    expect(touching('Mod+v cmd+C ctrl+shift+v Shift+Insert Shift+Delete ctrl+м')).not.toContain(false);
    expect(touching('Mod+a v Delete Insert')).not.toContain(true);
  });

  test('any text is keys or a PROTOCOL refusal', () => {
    const text = soupOf('+', ' ', 'ctrl', 'Shift', 'Mod', 'a', 'Plus', 'Enter', '__proto__');
    holds(
      fc.property(text, (keys) => [undefined, 'PROTOCOL'].includes(refusal(parseKeys, keys))),
      5000,
    );
  });
});
