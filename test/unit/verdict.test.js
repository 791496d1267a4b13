import fc from 'fast-check';
import {EFFECTS} from '../../shared/action/record';
import {judge} from '../../shared/action/verdict';
import {holds} from '../support/seeded';

const PAGE = 'https://shop.test/cart';
const post = (more) => ({
  id: '1',
  method: 'POST',
  url: `${PAGE}/save`,
  pageUrl: PAGE,
  type: 'Fetch',
  done: true,
  status: 200,
  ...more,
});
const judged = (facts) => judge({sent: true, delivered: true, signs: [], ...facts});
const outcome = (facts) => {
  const {verdict, reason, next} = judged(facts);
  return `${verdict} ${reason} ${next}`;
};
const CHANGED = {signs: ['tree_delta']};

test.each([
  ['a covered target', {...CHANGED, blocked: 'covered'}, 'intercepted covered dismiss'],
  ['a state that already held', {sent: false, alreadySatisfied: true}, 'unchanged already_satisfied proceed'],
  ['a dialog', {...CHANGED, dialogOpen: true}, 'changed dialog_opened dismiss'],
  ['no watch', {unwatched: true}, 'not_checked reporting_disabled proceed'],
  ['a closed tab', {...CHANGED, lost: 'tab_closed'}, 'unknown tab_closed inspect'],
  ['a new page', {arrival: {status: 200}}, 'navigated document_replaced proceed'],
  ['an error page', {arrival: {status: 404}}, 'navigated document_replaced inspect'],
  ['no page', {arrival: {failed: true}}, 'navigated navigation_failed inspect'],
  ['keys cut short', {arrival: {}, keysCutShort: true}, 'navigated document_replaced inspect'],
  ['a lost value', {readback: {kept: 'value_reverted', emptied: true}}, 'not_kept value_reverted stop'],
  [
    'a consumed value',
    {readback: {kept: 'value_reverted', emptied: true}, requests: [post()]},
    'changed request_sent proceed',
  ],
  ['a failed write', {...CHANGED, requests: [post({status: 500})]}, 'changed write_failed inspect'],
  ['a refusal in the answer', {...CHANGED, requests: [post({answer: {ok: false}})]}, 'changed refused inspect'],
  ['a write that was tried again', {requests: [post({status: 500}), post({id: '2'})]}, 'changed request_sent proceed'],
  [
    'two uploads',
    {requests: [post({status: 500, hasBody: true}), post({id: '2', hasBody: true})]},
    'changed write_failed inspect',
  ],
  [
    'a beacon that an ad blocker stopped',
    {...CHANGED, requests: [post({type: 'Ping', status: undefined, error: 'blocked'})]},
    'changed tree_delta proceed',
  ],
  [
    "a beacon that the site's access stopped",
    {blocksWrites: true, requests: [post({type: 'Ping', error: 'blocked'})]},
    'changed write_blocked inspect',
  ],
  ['a save that an ad blocker stopped', {requests: [post({error: 'blocked'})]}, 'changed write_failed inspect'],
  [
    "a new request from the page's loop",
    {requests: [post({isUnattributed: true})]},
    'unknown unattributed_churn inspect',
  ],
  ['a success after an earlier failure', {...CHANGED, followsLateFailure: true}, 'changed tree_delta inspect'],
  ['an exception', {...CHANGED, errors: ['TypeError']}, 'changed script_error inspect'],
  ['a wiped field', {signs: ['tree_delta', 'values_lost']}, 'changed values_lost inspect'],
  [
    'a field cleared by its save',
    {signs: ['tree_delta', 'values_lost'], requests: [post()]},
    'changed tree_delta proceed',
  ],
  ['a broken download', {downloads: ['interrupted']}, 'changed download_started inspect'],
  ['a change with work left', {...CHANGED, pending: ['POST /save']}, 'changed tree_delta wait'],
  ['only work left', {pending: ['POST /save']}, 'unknown still_pending wait'],
  ['a restless page', {churn: true}, 'unknown unattributed_churn inspect'],
  ['nothing', {}, 'no_effect delivered_no_change confirm'],
  ['nothing, beside a canvas', {blindSpots: ['a canvas']}, 'unchanged identical_tree confirm'],
  ['nothing but a read', {requests: [post({method: 'GET'})]}, 'unchanged identical_tree confirm'],
  ['nothing, with no sight of the event', {delivered: false}, 'unchanged identical_tree confirm'],
])('%s', (_, facts, expected) => {
  expect(outcome(facts)).toBe(expected);
});

test('of two effects the more telling speaks, in either order', () => {
  EFFECTS.forEach((first, index) => {
    for (const second of EFFECTS.slice(index)) {
      expect(judged({signs: [second, first]}).reason).toBe(first);
      expect(judged({signs: [first, second]}).reason).toBe(first);
    }
  });
});

describe('over any record', () => {
  const sometimes = (...values) => fc.oneof({weight: 3, arbitrary: fc.constant(undefined)}, fc.constantFrom(...values));
  const records = fc.record({
    sent: fc.boolean(),
    delivered: fc.boolean(),
    signs: fc.subarray([...EFFECTS, 'validation_failed', 'values_lost'], {maxLength: 2}),
    blocked: sometimes('covered', 'modal_dialog'),
    dialogOpen: sometimes(true),
    lost: sometimes('connection_lost', 'page_unresponsive', 'tab_closed', 'read_failed'),
    arrival: sometimes({status: 200}, {status: 500}, {failed: true}),
    requests: sometimes([post()], [post({status: 500, beforeArrival: true})]),
    errors: sometimes(['TypeError']),
    downloads: sometimes(['complete'], ['interrupted']),
    pending: sometimes(['a timer']),
    churn: sometimes(true),
    blindSpots: sometimes(['a canvas']),
    expectation: sometimes({heldBefore: false, holds: true}, {heldBefore: false, holds: false}, {heldBefore: true}),
  });
  const always = (isKept) =>
    holds(
      fc.property(records, (record) => isKept(record, judge(record))),
      5000,
    );

  test('no_effect needs a delivered event and nothing else', () =>
    always(({sent, delivered, signs, ...rest}, {verdict}) => {
      const isQuiet =
        !signs.length && Object.values({...rest, expectation: undefined}).every((fact) => fact === undefined);
      return (verdict === 'no_effect') === (sent && delivered && isQuiet);
    }));

  test('proceed is never said over a failure, whatever was expected', () =>
    always(({requests, errors, downloads, arrival, lost}, {next}) => {
      const hasFailed = requests?.[0].status === 500 || downloads?.[0] === 'interrupted' || lost;
      const hasFailedPage = arrival ? arrival.status !== 200 : errors;
      return next !== 'proceed' || !(hasFailed || hasFailedPage);
    }));

  test('whatever is not proceed has a hint', () => always((_, {next, hint}) => next === 'proceed' || !!hint));
});
