// docs/commands.md, from the command table.
import type {Schema} from '../../shared/commands/describe';
import {shellLine, spokenName, typesOf} from './cli/arguments';
import {aboutArgument, slotsOf} from './cli/help';
import {toolCall} from './mcp/tools';
import {TABLE} from './table';

const INTRODUCTION = `# Commands

<!-- Written by \`npm run docs\` from shared/commands. -->

Arguments have these names over stdio, MCP and the library. In a shell, \`new_tab\` is \`--new-tab\`. [Agents](agents.md)
describes targets, conditions and replies, and \`tabwitness commands\` prints all of this as JSON Schema.

A command's level is how far it can reach: \`none\` only reads or follows an address, \`local_state\` writes in a field,
\`external\` may send something, and \`process\` runs script or touches files. \`by_target\` depends on what it is aimed at.

Every command also takes:`;

const COMMON = ['tab', 'timeout_ms'];
const cell = (text: string) => text.replace(/[|*<]/g, '\\$&');

function argumentTable(names: string[], {properties = {}, required = []}: Schema): string[] {
  const rows = names.map((name) => {
    const schema = properties[name] ?? {};
    const type = typesOf(schema).join(' or ') + (required.includes(name) ? ', required' : '');
    return `| \`${name}\` | ${type} | ${cell(aboutArgument(schema))} |`;
  });
  return rows.length ? [['| Argument | Type | Meaning |', '|---|---|---|', ...rows].join('\n')] : [];
}

export function reference(): string {
  const byName = TABLE.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const sections = [...new Set(TABLE.map(({group}) => group))].flatMap((group) => [
    `## ${group}`,
    ...byName
      .filter((command) => command.group === group)
      .flatMap((command) => {
        const {name, summary, level, args, examples} = command;
        const own = Object.keys(args.properties ?? {}).filter((argument) => !COMMON.includes(argument));
        const usage = ['tabwitness', spokenName(name), ...slotsOf(command)].join(' ');
        return [
          `### ${name}`,
          cell(summary),
          `Shell: \`${usage}\`. MCP tool: \`${toolCall(name).name}\`. Level: \`${level}\`.`,
          ...argumentTable(own, args),
          ['```sh', ...examples.map((given) => shellLine(command, given)), '```'].join('\n'),
        ];
      }),
  ]);
  return `${[INTRODUCTION, ...argumentTable(COMMON, TABLE[0]?.args ?? {}), ...sections].join('\n\n')}\n`;
}
