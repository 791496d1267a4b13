// Forgetting a rule, in a way that can be taken back.
import type {Allowance, Grant} from '../../../shared/consent/policy';
import type {UndoableOrders} from '../../../shared/popup/messages';
import {policy, setPolicy} from '../consent/grants';
import {recordDecision} from '../record/activity';
import {orders} from './orders';

const scopeOf = (rule: Grant | Allowance) =>
  JSON.stringify('power' in rule ? rule : [rule.origin, rule.agent, rule.until !== undefined]);

/** Those of `rules` whose place no rule of `others` takes. */
function missingFrom<Rule extends Grant | Allowance>(others: Rule[], rules: Rule[]): Rule[] {
  const taken = new Set(others.map(scopeOf));
  return rules.filter((rule) => !taken.has(scopeOf(rule)));
}

export const undoableOrders: UndoableOrders = {
  async forgetUndoably(rule) {
    const before = policy;
    await orders.forget(rule);
    return {
      grants: missingFrom(policy.grants, before.grants),
      allowances: missingFrom(policy.allowances, before.allowances),
    };
  },

  async restoreRules({grants, allowances}) {
    await setPolicy({
      ...policy,
      grants: [...policy.grants, ...missingFrom(policy.grants, grants)],
      allowances: [...policy.allowances, ...missingFrom(policy.allowances, allowances)],
    });
    for (const {origin, agent} of [...grants, ...allowances])
      recordDecision({
        decision: 'access_set',
        summary: `Put back a rule on ${origin} for ${agent ?? 'every agent'}.`,
        agent,
        origin,
      });
  },
};
