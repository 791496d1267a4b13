// On macOS the system turns keys into editing commands. The debugger's key events go around it, so they carry the command.

/** With Shift, each of these also extends the selection. */
const MOVES: Partial<Record<string, string>> = {
  'Meta+ArrowLeft': 'moveToLeftEndOfLine',
  'Meta+ArrowRight': 'moveToRightEndOfLine',
  'Meta+ArrowUp': 'moveToBeginningOfDocument',
  'Meta+ArrowDown': 'moveToEndOfDocument',
  'Alt+ArrowLeft': 'moveWordLeft',
  'Alt+ArrowRight': 'moveWordRight',
  'Alt+ArrowUp': 'moveToBeginningOfParagraph',
  'Alt+ArrowDown': 'moveToEndOfParagraph',
  'Control+KeyA': 'moveToBeginningOfParagraph',
  'Control+KeyE': 'moveToEndOfParagraph',
  'Control+KeyB': 'moveBackward',
  'Control+KeyF': 'moveForward',
  'Control+KeyP': 'moveUp',
  'Control+KeyN': 'moveDown',
};

const COMMANDS: Partial<Record<string, string>> = {
  'Meta+KeyA': 'selectAll',
  'Meta+KeyC': 'copy',
  'Meta+KeyX': 'cut',
  'Meta+KeyV': 'paste',
  'Meta+Shift+KeyV': 'pasteAndMatchStyle',
  'Alt+Meta+Shift+KeyV': 'pasteAndMatchStyle',
  'Meta+KeyZ': 'undo',
  'Meta+Shift+KeyZ': 'redo',
  'Meta+Backspace': 'deleteToBeginningOfLine',
  'Alt+Backspace': 'deleteWordBackward',
  'Alt+Delete': 'deleteWordForward',
  'Control+KeyH': 'deleteBackward',
  'Control+KeyD': 'deleteForward',
  'Control+KeyK': 'deleteToEndOfParagraph',
  'Control+KeyY': 'yank',
  'Control+KeyT': 'transpose',
  'Shift+Home': 'moveToBeginningOfDocumentAndModifySelection',
  'Shift+End': 'moveToEndOfDocumentAndModifySelection',
};

/** The command that macOS gives a key, by its `code`, with these of Alt, Control, Meta and Shift held. */
export function macEditingCommand(modifiers: string[], code: string): string | undefined {
  const spell = (held: string[]) => [...[...new Set(held)].sort(), code].join('+');
  const move = MOVES[spell(modifiers.filter((modifier) => modifier !== 'Shift'))];
  if (move) return modifiers.includes('Shift') ? `${move}AndModifySelection` : move;
  return COMMANDS[spell(modifiers)];
}
