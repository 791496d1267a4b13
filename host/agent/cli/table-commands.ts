// One subcommand for each command of the table.
import {Option, type Command} from 'commander';
import type {CommandDescription, Schema} from '../../../shared/describe-commands';
import {oneLine} from '../../../shared/render';
import {Session, type SessionOptions} from '../session';
import {TABLE} from '../table';
import {argsFrom, flagOf, isSwitch, shellLine, typesOf} from './arguments';
import {show} from './output';

export type CommonFlags = SessionOptions & {json?: boolean};

/** Stable, so that the tab and its refs carry over from one call to the next. */
const SHELL_AGENT = 'cli';

function placeholder(schema: Schema): string {
  const [type] = typesOf(schema);
  if (type === 'object') return 'key=value';
  if (type === 'array') return schema.items?.type === 'string' ? 'text' : 'json';
  return type === 'string' ? 'text' : 'number';
}

function helpFor({description = '', enum: choices, default: usual}: Schema): string {
  const hasDefault = usual !== undefined && usual !== false && !Array.isArray(usual);
  return [description, choices && `One of ${choices.join(', ')}.`, hasDefault && `Default: ${JSON.stringify(usual)}.`]
    .filter(Boolean)
    .join(' ');
}

async function callOnce(command: string, args: Record<string, unknown>, flags: CommonFlags) {
  const session = new Session({...flags, agent: flags.agent ?? SHELL_AGENT}, {keepsBrowser: true});
  const reply = await session.call(command, args, {
    onProgress: ({done, total, message}) => process.stderr.write(`[${done}/${total}] ${oneLine(message)}\n`),
  });
  show(reply, flags, command === 'commands' && reply.ok ? JSON.stringify(reply.data, null, 2) : undefined);
  await session.close();
}

function addCommand(program: Command, definition: CommandDescription) {
  const {name, group, summary, positional, examples} = definition;
  const {properties = {}, required = []} = definition.args;
  const slots = positional.map((argument) => (required.includes(argument) ? `<${argument}>` : `[${argument}]`));
  const command = program
    .command(name)
    .helpGroup(`${group}:`)
    .description(summary)
    .usage([...slots, '[options]'].join(' '))
    .allowExcessArguments()
    .addHelpText('after', () => ['\nExamples:', ...examples.map((args) => shellLine(definition, args))].join('\n  '));

  const given: Record<string, string[]> = {};
  for (const [argument, schema] of Object.entries(properties)) {
    const flag = flagOf(argument);
    const collect = (word: string) => (given[argument] ??= []).push(word);
    // The program takes its own flags wherever they stand, so an argument of the same name hears them there.
    const owner = program.options.some(({long}) => long === flag) ? program : command;
    const valued = isSwitch(schema) ? flag : `${flag} <${placeholder(schema)}>`;
    command.addOption(new Option(valued, helpFor(schema)));
    owner.on(`option:${flag.slice(2)}`, (word?: string) => collect(word ?? 'true'));
    if (!isSwitch(schema)) continue;
    const isUseful = schema.default === true || required.includes(argument);
    command.addOption(new Option(flagOf(`no_${argument}`), `Sets ${flag} to false.`).hideHelp(!isUseful));
    command.on(`option:no-${flag.slice(2)}`, () => collect('false'));
  }
  command.action(() => callOnce(name, argsFrom(definition, given, command.args), program.opts()));
}

/** Where the command's name stands: after any of the program's own flags. */
function placeOfName(program: Command, words: string[]): number {
  let at = 0;
  while (words[at]?.startsWith('-')) at += program.options.some((o) => o.long === words[at] && o.required) ? 2 : 1;
  return words[at] === 'help' ? at + 1 : at;
}

/** `--checked false` and `--checked=false` become `--no-checked`. */
function withPlainSwitches({args}: CommandDescription, words: string[]): string[] {
  const switches = Object.entries(args.properties ?? {}).flatMap(([name, each]) =>
    isSwitch(each) ? flagOf(name) : [],
  );
  const plain: string[] = [];
  for (const word of words) {
    const [, joined, value] = /^(?:(--[a-z-]+)=)?(true|false)$/i.exec(word) ?? [];
    const flag = joined ?? plain.at(-1) ?? '';
    if (!value || !switches.includes(flag) || plain.includes('--')) plain.push(word);
    else plain.splice(joined ? plain.length : -1, 1, /true/i.test(value) ? flag : flag.replace('--', '--no-'));
  }
  return plain;
}

/** Adds the commands that `words` may need, and returns the words to parse. `a b` and `a-b` mean `a_b`. */
export function addTableCommands(program: Command, words: string[]): string[] {
  const at = placeOfName(program, words);
  for (const length of [2, 1]) {
    const spelt = words.slice(at, at + length);
    const definition = TABLE.find(({name}) => name === spelt.join('_').replaceAll('-', '_').toLowerCase());
    if (!definition) continue;
    addCommand(program, definition);
    return withPlainSwitches(definition, words.toSpliced(at, length, definition.name));
  }
  for (const definition of TABLE) addCommand(program, definition);
  return words;
}
