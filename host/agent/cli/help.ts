import {Command, Option} from 'commander';
import {closest} from 'fastest-levenshtein';
import type {Schema} from '../../../shared/commands/describe';
import {Failure} from '../../../shared/request/failure';
import {flagOf, isSwitch, shellLine, spokenName, takesWords, typesOf} from './arguments';
import {COMMON_FLAGS, USAGES, type Usage} from './usage';
import type {UnknownWord} from './words';

const EXIT_CODES = 'Exit codes: 0 done, 1 could not run, 2 a check failed, 3 sent, but next is not proceed.';
const TARGETS = `Targets: @e3 (a ref), 'button "Save"', 'link "Next"#2' (the second match), role:table, 'css:.row a',
or xy:120,40 (a point in the latest screenshot).`;
const BATCHES = `Steps that you can foresee cost less in one batch, which prints one view:
  tabwitness batch - <<'END'
  fill 'textbox "Search"' invoice
  press Enter
  END`;

function placeholder(schema: Schema): string {
  const [type] = typesOf(schema);
  if (type === 'object') return 'key=value';
  if (type === 'array') return takesWords(schema) ? 'text' : 'json';
  return type === 'string' ? 'text' : 'number';
}

export function aboutArgument({description = '', enum: choices, default: usual, properties}: Schema): string {
  const hasDefault = usual !== undefined && usual !== false && !Array.isArray(usual);
  return [
    description,
    choices && `One of ${choices.join(', ')}.`,
    properties && `Keys: ${Object.keys(properties).join(', ')}.`,
    hasDefault && `Default: ${JSON.stringify(usual)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const slotsOf = ({positional, args}: Usage) =>
  positional.map((argument) => (args.required?.includes(argument) ? `<${argument}>` : `[${argument}]`));

function addOptions(command: Command, {properties = {}, required = []}: Schema, group: string) {
  for (const [name, schema] of Object.entries(properties)) {
    const mayBeOff = schema.default === true || name === 'view' || required.includes(name);
    const fileName = typesOf(schema).includes('string') ? ' [name]' : '';
    const flag = isSwitch(schema)
      ? flagOf(mayBeOff ? `[no_]${name}` : name) + fileName
      : `${flagOf(name)} <${placeholder(schema)}>`;
    command.addOption(new Option(flag, aboutArgument(schema)).helpGroup(group));
  }
  return command;
}

export function helpText(usage?: Usage): string {
  const command = new Command(['tabwitness', spokenName(usage?.name ?? '')].join(' ').trim())
    .helpOption(false)
    .helpCommand(false)
    .configureHelp({subcommandTerm: (each) => each.name()});
  addOptions(command, usage?.args ?? {}, 'Arguments:');
  const common = Object.entries(COMMON_FLAGS).filter(([name]) => !usage?.args.properties?.[name]);
  addOptions(command, {properties: Object.fromEntries(common)}, 'Flags of every command:');
  if (usage) {
    const examples = usage.examples.map((args) => `  ${shellLine(usage, args)}\n`).join('');
    command.description(usage.summary).usage([...slotsOf(usage), '[flags]'].join(' '));
    const notes = [...(usage.args.properties?.target ? [TARGETS] : []), ...(usage.name === 'batch' ? [BATCHES] : [])];
    return [command.helpInformation(), `Examples:\n${examples}`, ...notes.map((note) => `${note}\n`)].join('\n');
  }
  command.description('Lets agents work in your browser, and tells the truth about what each action did.');
  for (const {name, group, summary} of USAGES)
    command.addCommand(new Command(spokenName(name)).description(summary).helpGroup(`${group}:`));
  return `${command.usage('<command> [flags]').helpInformation()}\n${TARGETS}\n\n${BATCHES}\n\n${EXIT_CODES}\n`;
}

export function withSuggestion({message, word, known}: UnknownWord): Failure {
  const family = known.filter((name) => name.startsWith(`${word}_`));
  const meant = (family.length ? family : [closest(word.slice(0, 60).toLowerCase(), known)]).map(spokenName);
  const literal = word.startsWith('-') ? ' Put -- before a value that starts with a hyphen.' : '';
  return new Failure('PROTOCOL', message, {
    hint: `Did you mean ${meant.join(' or ')}? --help lists them all.${literal}`,
  });
}
