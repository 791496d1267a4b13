import {LIMITS} from '../limits';
import {z} from '../zod';
import {budget, defineCommand} from './define';

const request = z.strictObject({command: z.string(), args: z.record(z.string(), z.unknown()).optional()});
/** The agent's own process turns a command line into a request, before this check. */
const step = z.union([z.string(), request]).pipe(request);

export const batch = defineCommand({
  group: 'Other',
  summary: 'Run steps in order, stopping at the first that does not say proceed. Gives one view, at the end.',
  level: 'by_target',
  acts: true,
  // Each step has its own time-out.
  timeoutMs: 600_000,
  args: {
    steps: z
      .array(step)
      .min(1)
      .max(LIMITS.batchSteps)
      .describe('Command lines, or requests as {command, args}. In a shell, - reads them from stdin.'),
    max_chars: budget.max_chars.unwrap().optional().describe("The most for the view, and for each action's changes."),
  },
  positional: ['steps'],
  examples: [{steps: ['fill @e4 invoice', 'press Enter']}, {steps: ['click @e7 --expect text=Saved', 'read']}],
});

const evalCommand = defineCommand({
  group: 'Other',
  summary: "Evaluate a JavaScript expression in the page's own world. No verdict.",
  level: 'process',
  args: {
    js: z.string().min(1).describe('An expression. A promise is awaited.'),
    max_chars: budget.max_chars.unwrap().default(20_000).describe('A longer value goes to a file.'),
  },
  positional: ['js'],
  examples: [{js: 'document.title'}],
});
export {evalCommand as eval};

export const status = defineCommand({
  group: 'Other',
  summary: "The connection, the agent's name and its current tab.",
  level: 'none',
  args: {},
  examples: [{}],
});

export const commands = defineCommand({
  group: 'Other',
  summary: 'Every command, with its arguments as JSON Schema.',
  level: 'none',
  args: {name: z.string().optional().describe('Only this command.')},
  positional: ['name'],
  examples: [{}, {name: 'click'}],
});
