import {budget, target, within, word} from './define';
import {z} from '../zod';

export const STATES = [
  ...['visible', 'hidden', 'enabled', 'disabled', 'checked', 'unchecked', 'focused', 'expanded', 'collapsed'],
  ...['selected', 'pressed', 'readonly', 'required', 'invalid'],
] as const;

export const conditionParts = {
  text: z.string().trim().min(1).optional().describe('Visible text, in the target if there is one.'),
  url: z.string().min(1).optional().describe('Part of the address; * stands for anything.'),
  target: target.optional(),
  within,
  value: z.string().optional().describe("The target's exact value."),
  state: word(STATES).optional().describe("The target's state."),
  count: z.int().min(0).optional().describe('How many elements match the target.'),
  absent: z.boolean().optional().describe('The text or target must not be there.'),
};

export function conditionProblem(parts: Record<string, unknown>): string | undefined {
  const has = (part: string) => parts[part] !== undefined;
  const orphan = ['value', 'state', 'count'].find(has);
  if (orphan && !has('target')) return `${orphan} needs a target`;
  if (!['text', 'url', 'target'].some(has)) return 'a condition needs text, url or target';
  if (parts.absent && has('count')) return 'absent and count cannot both be given';
  return undefined;
}

export const condition = z.strictObject(conditionParts).superRefine((parts, context) => {
  const message = conditionProblem(parts);
  if (message) context.addIssue({code: 'custom', message});
});
export type Condition = z.infer<typeof condition>;

export const actionOptions = {
  expect: condition.optional().describe('Hold the action until this condition is true.'),
  verdict: z.boolean().default(true).describe('false: send, and do not watch.'),
  max_chars: budget.max_chars.unwrap().optional().describe("The most for its changes, or for a new page's view."),
  view: z.boolean().optional().describe("false: leave out a new page's view."),
};
