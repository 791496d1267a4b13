import {conditionParts, conditionProblem} from './condition';
import {claimId} from '../ledger/terms';
import {PATIENT_TIMEOUT_MS} from '../limits';
import {defineCommand} from './define';

export const wait = defineCommand({
  group: 'Check',
  summary: 'Wait until a condition holds.',
  level: 'none',
  timeoutMs: PATIENT_TIMEOUT_MS,
  args: conditionParts,
  problem: conditionProblem,
  positional: ['text'],
  examples: [{text: 'Export ready'}, {target: 'role:progressbar', absent: true}],
});

export const verify = defineCommand({
  group: 'Check',
  summary: 'Check that a condition, or a claim, holds now.',
  level: 'none',
  args: {...conditionParts, claim: claimId.optional().describe("Run this claim's check, and record the result.")},
  problem(args) {
    if (args.claim === undefined) return conditionProblem(args);
    const extra = Object.keys(conditionParts).find((part) => args[part] !== undefined);
    return extra && `a claim has its own check, so ${extra} cannot be given with it`;
  },
  positional: ['text'],
  examples: [{text: 'Order placed'}, {target: 'checkbox "Terms"', state: 'checked'}, {claim: 'order'}],
});
