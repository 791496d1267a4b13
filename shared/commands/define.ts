import {Failure} from '../request/failure';
import {DEFAULT_MAX_CHARS, DEFAULT_TIMEOUT_MS} from '../limits';
import {parseTarget} from '../view/target';
import {z} from '../zod';

/** How far a call can reach beyond reading. */
export type Level = 'none' | 'local_state' | 'external' | 'process';

export interface CommandDefinition<Shape extends z.ZodRawShape = z.ZodRawShape> {
  group: 'Go' | 'See' | 'Act' | 'Check' | 'Other';
  summary: string;
  /** `by_target`: the level follows from the element or the arguments. */
  level: Level | 'by_target';
  /** Sends input or navigates, and so answers with a report that has `sent`. */
  acts?: boolean;
  /** Used when the request has no `timeout_ms`. */
  timeoutMs?: number;
  args: Shape;
  /** The arguments that a shell gives without a flag, in order. */
  positional?: (keyof Shape & string)[];
  examples: z.input<z.ZodObject<Shape>>[];
  /** A rule that spans arguments. Returns what is wrong. */
  problem?: (args: Record<string, unknown>) => string | undefined;
}

const everyCommand = {
  tab: z.int().positive().optional().describe("One of the agent's tabs. Default: its current tab."),
  timeout_ms: z.int().min(1).max(600_000).optional().describe('Bounds the whole call.'),
};

export function defineCommand<Shape extends z.ZodRawShape>(definition: CommandDefinition<Shape>) {
  const {acts = false, timeoutMs = DEFAULT_TIMEOUT_MS, positional = [], examples} = definition;
  return {
    ...definition,
    acts,
    timeoutMs,
    positional: positional as string[],
    examples: examples as object[],
    args: z.strictObject({...definition.args, ...everyCommand}),
  };
}

/** A string that `parse` accepts. It stays a string, so that it reads the same in every record. */
export const parsedBy = (parse: (text: string) => unknown) =>
  z.string().superRefine((text, context) => {
    try {
      parse(text);
    } catch (error) {
      const {message, hint} = Failure.from(error);
      context.addIssue({code: 'custom', message, params: {hint}});
    }
  });

/** One of some words, in any letter case. */
export const word = <const Words extends readonly [string, ...string[]]>(words: Words) =>
  z.preprocess<unknown, z.ZodEnum<z.core.util.ToEnum<Words[number]>>, Words[number]>(
    (given: unknown) => (typeof given === 'string' ? given.toLowerCase() : given),
    z.enum(words),
  );

export const target = parsedBy(parseTarget).describe('A ref such as @e12, or a role and name such as button "Save".');
export const within = target.optional().describe('Look for the target only inside this one.');

export const budget = {
  max_chars: z.int().min(200).max(10_000_000).default(DEFAULT_MAX_CHARS).describe('The most to return.'),
  cursor: z.string().optional().describe('Continues from the reply that gave it.'),
};
