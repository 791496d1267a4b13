import {conditionParts, conditionProblem} from './condition';
import {claimId} from '../ledger/terms';
import {PATIENT_TIMEOUT_MS} from '../limits';
import {z} from '../zod';
import {defineCommand} from './define';

/** The first part of a condition that is among the arguments. */
const partGiven = (args: Record<string, unknown>) =>
  Object.keys(conditionParts).find((part) => args[part] !== undefined);

export const wait = defineCommand({
  group: 'Check',
  summary: 'Wait until a condition holds, or the page has settled.',
  level: 'none',
  timeoutMs: PATIENT_TIMEOUT_MS,
  args: {...conditionParts, settled: z.boolean().optional().describe('Nothing is loading or changing any more.')},
  problem: (args) => (args.settled && !partGiven(args) ? undefined : conditionProblem(args)),
  positional: ['text'],
  examples: [{text: 'Export ready'}, {target: 'role:progressbar', absent: true}, {settled: true}],
});

export const verify = defineCommand({
  group: 'Check',
  summary: 'Check that a condition, or a claim, holds now.',
  level: 'none',
  args: {...conditionParts, claim: claimId.optional().describe("Run this claim's check, and record the result.")},
  problem(args) {
    if (args.claim === undefined) return conditionProblem(args);
    const extra = partGiven(args);
    return extra && `a claim has its own check, so ${extra} cannot be given with it`;
  },
  positional: ['text'],
  examples: [{text: 'Order placed'}, {target: 'checkbox "Terms"', state: 'checked'}, {claim: 'order'}],
});
