import type {Condition} from '../../../shared/commands/condition';
import {Failure} from '../../../shared/request/failure';
import type {Handler} from '../request/call';
import {evaluate, evaluateIfReadable} from '../view/conditions';
import {sleep} from '../request/deadline';
import {verifyClaim} from '../record/claims';
import {Stillness} from '../view/stillness';

const LAST_LOOK_MS = 250;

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
  const {deadline} = call;
  const {settled, ...rest} = call.args;
  const condition = conditionIn(rest);
  const hasCondition = (condition.text ?? condition.url ?? condition.target) !== undefined;
  const expected = settled ? {...condition, settled} : condition;
  const stillness = settled ? new Stillness(call) : undefined;
  const look = async () => {
    const unrest = await stillness?.unrest();
    if (unrest) return {holds: false, actual: unrest};
    return hasCondition ? evaluateIfReadable(call, condition) : {holds: true, actual: 'the page has settled'};
  };

  const started = performance.now();
  // The last look is taken when the time is up, and so needs a little of its own.
  deadline.start(deadline.remainingMs + LAST_LOOK_MS);
  await call.attach();
  for (;;) {
    const asked = performance.now();
    const {holds, actual} = await look();
    if (holds) return {holds, url: call.tab.main.url, actual, waited_ms: Math.round(asked - started)};
    const leftMs = deadline.remainingMs - LAST_LOOK_MS;
    if (leftMs <= 0) {
      throw new Failure('TIMEOUT', `the condition did not come true in ${deadline.totalMs} ms`, {
        hint: `Last seen: ${actual}.`,
        evidence: {expected, actual},
      });
    }
    // A large page gets most of the time to itself.
    await sleep(Math.min(Math.max(25, 4 * (performance.now() - asked)), leftMs + 1), call.signal);
  }
};
