// A command's arguments as a shell gives them, and back. All of it follows from the command's JSON Schema.
import type {Schema} from '../../../shared/commands/describe';
import {Failure} from '../../../shared/request/failure';
import {shellWord} from '../../../shared/request/shell';
import {count} from '../../../shared/text';
import {commandLinesIn} from './script';
import type {Usage} from './usage';

type Args = Record<string, unknown>;
/** Gives the text that `-` stands for, as the value of the named argument. */
export type ReadInput = (name: string) => string;

export const spokenName = (command: string) => command.replaceAll('_', ' ');
export const flagOf = (argument: string) => `--${argument.replaceAll('_', '-')}`;
export const typesOf = ({type = [], anyOf = []}: Schema): string[] => [type, ...anyOf.map(typesOf)].flat();
export const isSwitch = (schema: Schema) => typesOf(schema).includes('boolean');
const itemsOf = (schema: Schema): Schema | undefined => schema.items ?? schema.anyOf?.map(itemsOf).find(Boolean);
export const takesWords = (schema: Schema = {}) => typesOf(itemsOf(schema) ?? {}).includes('string');

const mistake = (message: string, hint: string) => new Failure('PROTOCOL', message, {hint});

function fromJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw mistake(`${name} is not valid JSON`, 'Put the JSON in single quotes, or give - and pipe it in.');
  }
}

/** A word of the wrong kind stays as it is, for the command's own check to name. */
function scalar(schema: Schema, word: string): unknown {
  const types = typesOf(schema);
  if (types.includes('boolean') && /^(true|false)$/i.test(word)) return word.toLowerCase() === 'true';
  if (types.includes('string')) return word;
  return types.some((type) => type === 'integer' || type === 'number') && /^-?\d*\.?\d+$/.test(word) ? +word : word;
}

function objectFrom(name: string, schema: Schema, words: string[], readInput: ReadInput): Args {
  const parts = words.map((word) => {
    const [, key, value = ''] = /^([^={]+)=(.*)$/s.exec(word) ?? [];
    if (key) return {[key]: scalar(schema.properties?.[key] ?? {}, value)};
    if (word === '-') return fromJson(name, readInput(name)) as Args;
    if (word.trimStart().startsWith('{')) return fromJson(name, word) as Args;
    throw mistake(`${name} is neither key=value nor JSON`, `Write ${flagOf(name)} key=value, once for each key.`);
  });
  return parts.reduce((all, part) => ({...all, ...part}), {});
}

/** A batch's steps: a word for each, or else one text that holds a JSON list or a command on each line. */
function stepsFrom(words: string[], readInput: ReadInput): unknown {
  if (words.length > 1) return words;
  const [word = ''] = words;
  const text = word === '-' ? readInput('steps') : word;
  return text.trimStart().startsWith('[') ? fromJson('steps', text) : commandLinesIn(text);
}

function valueFrom(name: string, schema: Schema, words: string[], readInput: ReadInput): unknown {
  const types = typesOf(schema);
  const [word = ''] = words;
  if (name === 'steps') return stepsFrom(words, readInput);
  if (takesWords(schema)) return words.length === 1 && types.includes('string') ? word : words;
  if (types.includes('object') && !types.includes('string')) return objectFrom(name, schema, words, readInput);
  if (words.length > 1) throw mistake(`${flagOf(name)} is given ${count(words.length, 'time')}`, 'Give it once.');
  if (!types.includes('array')) return scalar(schema, word);
  return fromJson(name, word === '-' ? readInput(name) : word);
}

/** `flags` holds each flag's words by argument name. Loose words go to the positional arguments that are left. */
export function argsFrom(
  command: Pick<Usage, 'name' | 'args' | 'positional'>,
  flags: Record<string, string[]>,
  loose: string[],
  readInput: ReadInput,
): Args {
  const {properties = {}} = command.args;
  const given = {...flags};
  const left = [...loose];
  for (const name of command.positional) {
    if (left.length) given[name] ??= left.splice(0, takesWords(properties[name]) ? left.length : 1);
  }
  if (left.length) {
    throw mistake(
      `${command.name}: ${count(left.length, 'word')} too many`,
      `Quote an argument that has spaces, as in 'button "Save"'. See \`tabwitness ${spokenName(command.name)} --help\`.`,
    );
  }
  const entries = Object.entries(given).map(([name, words]) => [
    name,
    valueFrom(name, properties[name] ?? {}, words, readInput),
  ]);
  return Object.fromEntries(entries) as Args;
}

function wordsOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.every((item) => typeof item === 'string') ? value : [JSON.stringify(value)];
  if (!value || typeof value !== 'object') return [JSON.stringify(value)];
  const entries = Object.entries(value);
  if (entries.some(([, part]) => typeof part === 'object')) return [JSON.stringify(value)];
  return entries.map(([key, part]) => `${key}=${String(part)}`);
}

/** The words that a shell would pass for these arguments. */
export function shellWords({name, positional}: Usage, args: object): string[] {
  const given = new Map<string, unknown>(Object.entries(args).filter(([, value]) => value !== undefined));
  const words = spokenName(name).split(' ');
  for (const argument of positional) {
    const loose = wordsOf(given.get(argument) ?? []);
    if (!loose.length || loose.some((word) => word.startsWith('-'))) break;
    words.push(...loose);
    given.delete(argument);
  }
  for (const [argument, value] of given) {
    const flag = flagOf(value === false ? `no_${argument}` : argument);
    if (typeof value === 'boolean') words.push(flag);
    else words.push(...wordsOf(value).flatMap((word) => (word.startsWith('-') ? `${flag}=${word}` : [flag, word])));
  }
  return words;
}

/** The line that a user would type. */
export const shellLine = (command: Usage, args: object) =>
  ['tabwitness', ...shellWords(command, args).map(shellWord)].join(' ');
