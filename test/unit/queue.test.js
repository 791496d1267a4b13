import {ask, clearQueue, entryWithId, questions, settle} from '../../extension/worker/consent/queue';
import {Deadline} from '../../extension/worker/request/deadline';

const MINUTE = 60_000;

// Chrome has this, and Node 20 does not.
Promise.withResolvers ??= () => {
  const resolvers = {};
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, {resolve, reject}));
  return resolvers;
};

/** `outcome` is the answer or the failure, once there is one. */
function startAsking({kind = 'action', ...args} = {}) {
  const deadline = new Deadline(args.timeout_ms ?? 10_000, new AbortController().signal);
  deadline.start();
  const asking = {deadline};
  const keep = (outcome) => (asking.outcome = outcome);
  ask({deadline, signal: deadline.signal, args}, {key: 'pay', question: {kind}, isMoot: () => false}).then(keep, keep);
  return asking;
}

const pass = (ms) => jest.advanceTimersByTimeAsync(ms);
const allow = () => settle(entryWithId(questions()[0].id), {allow: true, reach: 'once'});

beforeEach(() => jest.useFakeTimers());
afterEach(() => clearQueue());

test("a caller waits 45 s, which do not count against the call's own time", async () => {
  const asking = startAsking();

  await pass(44_999);
  expect(asking.outcome).toBeUndefined();
  await pass(1);

  expect(asking.outcome).toMatchObject({code: 'TIMEOUT', evidence: {approval: 'pending'}});
  expect(asking.deadline.remainingMs).toBe(10_000);
  expect(questions()).toMatchObject([{isAwaited: false}]);
});

test('a question lapses in five minutes, as a denial; a hand-over does not', async () => {
  const patient = startAsking({timeout_ms: 10 * MINUTE});
  await pass(5 * MINUTE);
  expect(patient.outcome.code).toBe('PERM_DENIED');
  expect(questions()).toEqual([]);

  startAsking({kind: 'handover'});
  await pass(60 * MINUTE);
  expect(questions()).toHaveLength(1);
});

test.each([
  [5 * MINUTE - 1, true],
  [5 * MINUTE, undefined],
])('a yes that nobody waited for, after %d ms: %s', async (ms, isAllowed) => {
  startAsking();
  await pass(MINUTE);
  allow();
  await pass(ms);

  const again = startAsking();
  await pass(0);

  expect(again.outcome?.allow).toBe(isAllowed);
});

test('a call that collides with a waiting one is denied, so that one yes runs one call', async () => {
  const [first, second] = [startAsking(), startAsking()];
  allow();
  await pass(0);

  expect(first.outcome.allow).toBe(true);
  expect(second.outcome.code).toBe('PERM_DENIED');
});
