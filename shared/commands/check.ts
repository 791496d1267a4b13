import {conditionParts, conditionProblem} from '../condition';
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
  summary: 'Check that a condition holds now.',
  level: 'none',
  args: conditionParts,
  problem: conditionProblem,
  positional: ['text'],
  examples: [{text: 'Order placed'}, {target: 'checkbox "Terms"', state: 'checked'}],
});
