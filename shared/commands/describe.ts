import {COMMANDS, isCommand} from '.';
import {Failure} from '../request/failure';
import {clip, quote} from '../text';
import {z} from '../zod';

/** The part of JSON Schema that the command table uses. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: string[];
  items?: Schema;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

export interface CommandDescription {
  name: string;
  group: string;
  summary: string;
  level: string;
  acts: boolean;
  timeout_ms: number;
  args: Schema;
  positional: string[];
  examples: object[];
}

/** The command table as data, with arguments as JSON Schema. */
export function describeCommands(only?: string): {commands: CommandDescription[]} {
  if (only !== undefined && !isCommand(only))
    throw new Failure('NOT_FOUND', `there is no command ${quote(clip(only, 60))}`, {hint: 'Leave it out to list all.'});
  const wanted = Object.entries(COMMANDS).filter(([name]) => only === undefined || name === only);
  return {
    commands: wanted.map(([name, {group, summary, level, acts, timeoutMs, args, positional, examples}]) => ({
      name,
      group,
      summary,
      level,
      acts,
      timeout_ms: timeoutMs,
      args: z.toJSONSchema(args, {io: 'input'}) as Schema,
      positional,
      examples,
    })),
  };
}
