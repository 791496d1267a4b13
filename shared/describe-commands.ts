import {COMMANDS, isCommand} from './commands';
import {Failure} from './failure';
import type {Result} from './results';
import {clip, quote} from './text';
import {z} from './zod';

/** The command table as data, with arguments as JSON Schema. */
export function describeCommands(only?: string): Result<'commands'> {
  if (only !== undefined && !isCommand(only))
    throw new Failure('NOT_FOUND', `there is no command ${quote(clip(only, 60))}`);
  const wanted = Object.entries(COMMANDS).filter(([name]) => only === undefined || name === only);
  return {
    commands: wanted.map(([name, {group, summary, level, args}]) => ({
      name,
      group,
      summary,
      level,
      args: z.toJSONSchema(args, {io: 'input'}),
    })),
  };
}
