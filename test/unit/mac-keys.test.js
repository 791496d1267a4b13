import {parseKeys} from '../../shared/action/keys';
import {macEditingCommand} from '../../shared/controls/mac-keys';

test.each([
  ['Cmd+a', 'selectAll'],
  ['Shift+Cmd+z', 'redo'],
  ['Cmd+Shift+ArrowLeft', 'moveToLeftEndOfLineAndModifySelection'],
  ['Option+ArrowRight', 'moveWordRight'],
  ['Option+Shift+ArrowLeft', 'moveWordLeftAndModifySelection'],
  ['Option+Backspace', 'deleteWordBackward'],
  ['Cmd+Backspace', 'deleteToBeginningOfLine'],
  ['Control+a', 'moveToBeginningOfParagraph'],
  ['Cmd+Option+a', undefined],
  ['Cmd+s', undefined],
  ['a', undefined],
])('on a Mac, %s carries the command %s', (keys, command) => {
  const [{modifiers, key}] = parseKeys(keys);
  expect(macEditingCommand(modifiers, key.code)).toBe(command);
});
