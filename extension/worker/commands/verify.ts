import type {Condition} from '../../../shared/commands/condition';
import {Failure} from '../../../shared/request/failure';
import type {Handler} from '../request/call';
import {evaluate, evaluateIfReadable} from '../view/conditions';
import {sleep} from '../request/deadline';
import {verifyClaim} from '../record/claims';

const conditionIn = ({tab, timeout_ms, ...condition}: Condition & {tab?: number; timeout_ms?: number}) => condition;

export const verify: Handler<'verify'> = async (call) => {
  if (call.args.claim !== undefined) return verifyClaim(call, call.args.claim);
  const expected = conditionIn(call.args);
  const {holds, actual} = await evaluate(call, expected);
  if (!holds)
    throw new Failure('ASSERTION_FAILED', `the condition does not hold: ${actual}`, {evidence: {expected, actual}});
  return {holds, url: call.tab.main.url, actual};
};

export const wait: Handler<'wait'> = async (call) => {
  const expected = conditionIn(call.args);
  const started = performance.now();
  await call.attach();
  for (;;) {
    const asked = performance.now();
    const {holds, actual} = await evaluateIfReadable(call, expected);
    if (holds) return {holds, url: call.tab.main.url, actual, waited_ms: Math.round(asked - started)};
    if (call.deadline.spareMs <= 0) {
      throw new Failure('TIMEOUT', `the condition did not come true in ${call.deadline.totalMs} ms`, {
        hint: `Last seen: ${actual}.`,
        evidence: {expected, actual},
      });
    }
    // A large page gets most of the time to itself.
    await sleep(Math.min(Math.max(25, 4 * (performance.now() - asked)), call.deadline.spareMs + 1), call.signal);
  }
};
