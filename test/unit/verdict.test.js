import {classify, EFFECTS, HINTS, TROUBLES} from '../../shared/action/verdict';
import {holdsWatch, isPending} from '../../shared/action/work';

const FLAG = [false, true];
const SIGNS = [...TROUBLES, ...EFFECTS];
const DIMENSIONS = {
  sent: FLAG,
  blocked: [undefined, 'covered', 'modal_dialog'],
  alreadySatisfied: FLAG,
  dialogOpen: FLAG,
  unwatched: FLAG,
  lost: [undefined, 'connection_lost', 'page_unresponsive', 'tab_closed', 'read_failed'],
  navigation: [undefined, 'replaced', 'after_refusal', 'error_status', 'failed'],
  notKept: [undefined, 'value_reverted', 'value_rewritten'],
  // Only the first sign of a list counts, which a test below shows, so these stand for every list.
  signs: [[], ...SIGNS.map((sign) => [sign])],
  downloadFailed: FLAG,
  pending: FLAG,
  churn: FLAG,
  delivered: FLAG,
  blind: FLAG,
};

function forEveryObservation(visit, seen = {}, [dimension, ...rest] = Object.entries(DIMENSIONS)) {
  if (!dimension) return visit(seen);
  for (const value of dimension[1]) forEveryObservation(visit, Object.assign(seen, {[dimension[0]]: value}), rest);
}

test('over every observation, the ladder keeps its promises', () => {
  const broken = new Set();
  const verdicts = new Set();
  forEveryObservation((seen) => {
    const {verdict, reason, next} = classify(seen);
    const isQuiet = !seen.signs.length && !seen.pending && !seen.churn && !seen.lost && !seen.navigation;
    verdicts.add(verdict);
    if (next === 'retry' && seen.sent) broken.add('retry after sending');
    if (verdict === 'no_effect' && !(seen.sent && seen.delivered)) broken.add('no_effect without delivery');
    if (verdict === 'no_effect' && (seen.blind || !isQuiet)) broken.add('no_effect without proof');
    if (reason === 'already_satisfied' && seen.sent) broken.add('already_satisfied after sending');
    if (seen.blocked && verdict !== 'intercepted') broken.add('an interception is hidden');
    if (
      verdict === 'changed' &&
      next === 'proceed' &&
      (seen.pending || seen.notKept || TROUBLES.includes(seen.signs[0]))
    )
      broken.add('proceed past trouble');
  });

  expect([...broken]).toEqual([]);
  expect(verdicts.size).toBe(8);
});

test('of two signs the worse or more telling speaks, in either order', () => {
  SIGNS.forEach((first, index) => {
    for (const second of SIGNS.slice(index)) {
      expect(classify({sent: true, signs: [second, first]}).reason).toBe(first);
      expect(classify({sent: true, signs: [first, second]}).reason).toBe(first);
    }
  });
});

test('every trouble and every loss has a hint', () => {
  expect([...TROUBLES, ...DIMENSIONS.lost.slice(1)].filter((reason) => !HINTS[reason])).toEqual([]);
});

describe('what holds the watch', () => {
  const timer = (delayMs, more) => ({kind: 'timer', delayMs, dueInMs: delayMs, repeats: false, ...more});
  const progress = (changed, elapsedMs = 0) => ({changed, elapsedMs, remainingMs: 5000 - elapsedMs});

  test.each([
    ['a request', {kind: 'request', delayMs: 0, dueInMs: 0}, progress(true), true, true],
    ['a short timer, after a change', timer(300), progress(true), true, true],
    ["a toast's removal", timer(3000), progress(true), false, false],
    ['a long timer, before any change', timer(3000), progress(false), true, true],
    ['a timer past the end of the watch', timer(8000), progress(false), false, true],
    ["a session's expiry", timer(900_000), progress(false), false, false],
    ['a scripted animation', timer(16, {repeats: true}), progress(true, 200), true, false],
    ['a stopwatch', timer(16, {repeats: true}), progress(true, 1200), false, false],
  ])('%s', (_, work, now, holds, pending) => {
    expect([holdsWatch(work, now), isPending(work, now)]).toEqual([holds, pending]);
  });
});
