import {Failure} from '../request/failure';
import {LIMITS} from '../limits';
import {clip, quote} from '../text';

const MODIFIERS = ['Alt', 'Control', 'Meta', 'Shift', 'Mod'] as const;
export type Modifier = (typeof MODIFIERS)[number];

/** A key of a US keyboard, as the page's events describe it. */
export interface Key {
  key: string;
  code: string;
  keyCode: number;
  text?: string;
}

export interface Chord {
  modifiers: Modifier[];
  key: Key;
}

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ContextMenu: 93,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Meta: 91,
  ...Object.fromEntries(Array.from({length: 12}, (_, index) => [`F${index + 1}`, 112 + index])),
};

/** Each key's plain and shifted character, its code and its key code. */
const CHARACTER_KEYS: [string, string, number][] = [
  ['`~', 'Backquote', 192],
  ['-_', 'Minus', 189],
  ['=+', 'Equal', 187],
  ['[{', 'BracketLeft', 219],
  [']}', 'BracketRight', 221],
  ['\\|', 'Backslash', 220],
  [';:', 'Semicolon', 186],
  ['\'"', 'Quote', 222],
  [',<', 'Comma', 188],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['  ', 'Space', 32],
  ...Array.from(')!@#$%^&*(', (shifted, digit): [string, string, number] => [
    `${digit}${shifted}`,
    `Digit${digit}`,
    48 + digit,
  ]),
  ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter): [string, string, number] => [
    letter.toLowerCase() + letter,
    `Key${letter}`,
    letter.charCodeAt(0),
  ]),
];

const SPELLINGS = new Map<string, string>([
  ...[...Object.keys(KEY_CODES), 'Mod'].map((name): [string, string] => [name.toLowerCase(), name]),
  ...CHARACTER_KEYS.map(([characters, code]): [string, string] => [code.toLowerCase(), characters.charAt(0)]),
  ...Object.entries({ctrl: 'Control', cmd: 'Meta', command: 'Meta', win: 'Meta', super: 'Meta', option: 'Alt'}),
  ...Object.entries({esc: 'Escape', return: 'Enter', del: 'Delete', ins: 'Insert', pgup: 'PageUp', pgdn: 'PageDown'}),
  ...Object.entries({up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', plus: '+'}),
  ['controlormeta', 'Mod'],
]);

const isModifier = (name?: string): name is Modifier => MODIFIERS.includes(name as Modifier);

/** The modifier that a word such as `ctrl` names, if any. */
export function modifierNamed(word: string): Modifier | undefined {
  const name = SPELLINGS.get(word.toLowerCase());
  return isModifier(name) ? name : undefined;
}

const {navigator} = globalThis as {navigator?: {userAgent: string}};
export const IS_MAC = !!navigator?.userAgent.includes('Macintosh');

/** The key that a modifier is on this system. */
export const realModifier = (modifier: Modifier) => (modifier === 'Mod' ? (IS_MAC ? 'Meta' : 'Control') : modifier);

export const START_OF_TEXT = IS_MAC ? 'Meta+ArrowUp' : 'Control+Home';
export const END_OF_TEXT = IS_MAC ? 'Meta+ArrowDown' : 'Control+End';

export function namedKey(name: string): Key {
  const code = isModifier(name) ? `${name}Left` : name;
  return {key: name, code, keyCode: KEY_CODES[name] ?? 0, text: name === 'Enter' ? '\r' : undefined};
}

/** The press that types a character. One that no US key carries has no code, as from an input method. */
export function chordFor(character: string): Chord {
  const [characters, code = '', keyCode = 0] =
    CHARACTER_KEYS.find(([pair]) => Array.from(pair).includes(character)) ?? [];
  const shifted = characters !== undefined && !characters.startsWith(character);
  return {modifiers: shifted ? ['Shift'] : [], key: {key: character, code, keyCode, text: character}};
}

function parseChord(written: string): Chord {
  const refuse = (part: string, why: string) =>
    new Failure('PROTOCOL', `${quote(clip(part, 40))} ${why}`, {
      hint: 'Write keys like Enter, Mod+a or Shift+Tab, with spaces between presses. To write text, use type.',
    });
  const words = written.split(/\+(?!$)|(?<!^|\+)\+$/);
  const last = words.pop() ?? '';
  const modifiers = words.map((word) => {
    const modifier = modifierNamed(word);
    if (!modifier) throw refuse(word || written, 'is not a modifier');
    return modifier;
  });

  const name = SPELLINGS.get(last.toLowerCase()) ?? last;
  if (Object.hasOwn(KEY_CODES, name)) return {modifiers: [...new Set(modifiers)], key: namedKey(name)};
  if (Array.from(name).length !== 1) throw refuse(last || written, 'is not a key');

  // People write Control+A for Control+a; only Shift itself makes a shortcut's letter a capital.
  const plain = modifiers.length && /^[A-Z]$/.test(name) ? name.toLowerCase() : name;
  const shifted = modifiers.includes('Shift') && CHARACTER_KEYS.find(([pair]) => pair.startsWith(plain))?.[0][1];
  const chord = chordFor(shifted || plain);
  return {modifiers: [...new Set([...modifiers, ...chord.modifiers])], key: chord.key};
}

/** Throws PROTOCOL for a key that cannot be mapped. */
export function parseKeys(expression: string): Chord[] {
  const presses = expression.trim().split(/\s+/, LIMITS.keyPresses + 1);
  if (presses.length > LIMITS.keyPresses) throw new Failure('PROTOCOL', `has over ${LIMITS.keyPresses} presses`);
  return presses.map(parseChord);
}

/** Whether the chord reads or writes the clipboard on any system. */
export function touchesClipboard({modifiers, key}: Chord): boolean {
  const command = modifiers.some((each) => each === 'Control' || each === 'Meta' || each === 'Mod');
  if (key.key === 'Insert') return command || modifiers.includes('Shift');
  if (key.key === 'Delete') return modifiers.includes('Shift');
  return command && (['KeyC', 'KeyV', 'KeyX'].includes(key.code) || key.code === '');
}
