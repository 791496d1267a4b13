// Reads a command line. A parsing library would take a third of the time that a call from a shell may add.
import {readFileSync} from 'node:fs';
import type {Schema} from '../../../shared/commands/describe';
import {Failure} from '../../../shared/request/failure';
import {clip, quote} from '../../../shared/text';
import {textFrom} from '../../lines';
import {argsFrom, flagOf, isSwitch, typesOf, type ReadInput} from './arguments';
import {COMMON_FLAGS, USAGES, type CommonFlags, type Usage} from './usage';

/** A word that names nothing. Whoever reports it can suggest the nearest of `known`. */
export class UnknownWord extends Failure {
  constructor(
    what: string,
    readonly word: string,
    readonly known: string[],
  ) {
    super('PROTOCOL', `unknown ${what} ${quote(clip(word, 60))}`);
  }
}

const SHORT: Partial<Record<string, string>> = {'-h': '--help', '-v': '--version', '-V': '--version'};
const looksLikeFlag = (word: string) => /^--?[a-z][\w-]*(=|$)/i.test(word);
const keyOf = (word: string) => word.toLowerCase().replaceAll('-', '_');

const isBoolean = (word: string) => /^(true|false)$/i.test(word);
const looksLikeFileName = (word: string) => /\.\w+$/.test(word) && !/^(css|id|name|role):/i.test(word);

/** Whether the word after a flag is its value. A switch that may also name a file, as --file may, takes only that. */
function isValueOf(schema: Schema, word?: string): boolean {
  if (word === undefined || looksLikeFlag(word)) return false;
  if (!isSwitch(schema)) return true;
  return isBoolean(word) || (typesOf(schema).includes('string') && looksLikeFileName(word));
}

/** Takes the first flag off `left`, with its value, and adds it to `flags`. */
function takeFlag(left: string[], schemas: Record<string, Schema>, flags: Record<string, string[]>) {
  const word = left.shift() ?? '';
  const [flag = '', joined] = (SHORT[word] ?? word).split(/=(.*)/s);
  const key = keyOf(flag).replace(/^__/, '');
  const [name, schema] =
    Object.entries(schemas).find(([each, schema]) => each === key || (isSwitch(schema) && `no_${each}` === key)) ?? [];
  const isNegated = name !== key;
  if (!name || !schema || (isNegated && joined !== undefined))
    throw new UnknownWord('flag', flag, Object.keys(schemas).map(flagOf));

  let value = isNegated ? 'false' : joined;
  if (value === undefined && isValueOf(schema, left[0])) value = left.shift();
  if (isSwitch(schema)) value ??= 'true';
  if (value === undefined)
    throw new Failure('PROTOCOL', `${flag} needs a value`, {
      hint: `For one that starts with a hyphen, write ${flag}=VALUE.`,
    });
  if (schema.type === 'boolean' && !isBoolean(value))
    throw new Failure('PROTOCOL', `${flag} is true or false`, {hint: `Write ${flag} or ${flagOf(`no_${name}`)}.`});
  (flags[name] ??= []).push(value);
}

/** Takes the command's name off `left`. `a b`, `a-b` and `a_b` are one name. */
function takeCommand(left: string[]): Usage {
  for (const length of [2, 1]) {
    const usage = USAGES.find(({name}) => name === keyOf(left.slice(0, length).join('_')));
    if (!usage) continue;
    left.splice(0, length);
    return usage;
  }
  throw new UnknownWord(
    'command',
    left[0] ?? '',
    USAGES.map(({name}) => name),
  );
}

const readStdin: ReadInput = (name) => textFrom(readFileSync(0), `the input for ${name}`);

export function readWords(
  words: string[],
  readInput = readStdin,
): {usage?: Usage; args: Record<string, unknown>; flags: CommonFlags} {
  const left = [...words];
  const given: Record<string, string[]> = {};
  while (left[0] === 'help' || looksLikeFlag(left[0] ?? '')) {
    if (left[0] === 'help') left[0] = '--help';
    takeFlag(left, COMMON_FLAGS, given);
  }
  const usage = left.length ? takeCommand(left) : undefined;
  const own = usage?.args.properties ?? {};
  const loose: string[] = [];
  while (left.length) {
    if (left[0] === '--') loose.push(...left.splice(0).slice(1));
    else if (looksLikeFlag(left[0] ?? '')) takeFlag(left, {...COMMON_FLAGS, ...own}, given);
    else loose.push(...left.splice(0, 1));
  }

  // An argument with the name of a common flag is both.
  const only = (schemas: object) => Object.fromEntries(Object.entries(given).filter(([name]) => name in schemas));
  const flags = argsFrom(
    {name: '', args: {properties: COMMON_FLAGS}, positional: []},
    only(COMMON_FLAGS),
    [],
    readInput,
  );
  return {usage, flags, args: usage && !flags.help ? argsFrom(usage, only(own), loose, readInput) : {}};
}
