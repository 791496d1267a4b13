// A call's arguments as a person is shown them.
import type {NamedValue} from './question';

/** These say how the call is aimed and answered, not what it does. */
const INCIDENTAL = new Set([
  'target',
  'within',
  'to',
  'tab',
  'timeout_ms',
  'expect',
  'verdict',
  'max_chars',
  'view',
  'new_tab',
]);
const USUAL = new Set(['button left', 'count 1', 'modifiers ', 'failed false']);

export const inPlainText = (value: unknown): string =>
  typeof value === 'string' ? value : Array.isArray(value) ? value.map(inPlainText).join('\n') : JSON.stringify(value);

export const essentialArgs = (args: object) =>
  Object.entries(args).filter(([name, value]) => value !== undefined && !INCIDENTAL.has(name));

export const namedArgs = (args: object): NamedValue[] =>
  essentialArgs(args)
    .map(([name, value]) => ({name, value: inPlainText(value)}))
    .filter(({name, value}) => !USUAL.has(`${name} ${value}`));
