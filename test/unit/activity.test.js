import {cpSync} from 'node:fs';
import {join} from 'node:path';
import {ActivityIndex} from '../../host/ledger/activity-index';
import {readHistory} from '../../host/ledger/history';
import {clearLedger} from '../../host/ledger/retention';
import {fileRow, localDay} from '../../shared/ledger/rows/row';
import {DAY_MS} from '../../shared/ledger/terms';
import {useHome} from '../support/home';
import {appendToLedger, records, SHOP} from '../support/ledger';

const world = useHome();
const BANK = 'https://bank.test';
const SAVE = {method: 'POST', url: '/save'};
const FAILED = {reason: 'write_failed', next: 'inspect', requests: [{...SAVE, status: 500}]};
const DEAD = {verdict: 'no_effect', reason: 'delivered_no_change', next: 'confirm', changes: undefined};
const add = (...lines) => appendToLedger(world.home, lines);
const clicks = (count, fields) => Array.from({length: count}, () => records.click(fields)).flat();
const reading = (fields) => records.click({command: 'snapshot', element: undefined, target: undefined, ...fields})[1];

let index;
beforeEach(() => (index = new ActivityIndex('isolated')));
const read = (filter = {}, more = {}, running) =>
  index.read({filter, limit: 10, views: {}, openRows: [], ...more}, running);
const rowsOf = ({stretches}) => stretches.first.flatMap(({rows}) => rows?.first ?? []);
const lineOf = ({title, outcome}) => `${title}: ${outcome.words}`;

describe('wording', () => {
  const rowFor = (fields) => fileRow(records.click(fields)[1]).row;
  const confirm = {command: 'dialog', element: {role: 'confirm', name: 'Delete it?'}};

  test.each([
    [{}, 'Clicked “Save”: Done', false],
    [{report: {requests: [{...SAVE, status: 200}]}}, 'Clicked “Save”: Sent', false],
    [{report: FAILED}, 'Clicked “Save”: Failed to save', true],
    [{report: {...FAILED, verdict: 'navigated', reason: 'document_replaced'}}, 'Clicked “Save”: Failed to save', true],
    [{report: {reason: 'refused', next: 'inspect'}}, 'Clicked “Save”: Refused by the site', true],
    [{report: {verdict: 'navigated', next: 'inspect', status: 404}}, 'Clicked “Save”: Error page', true],
    [{report: {verdict: 'unknown', reason: 'still_pending', next: 'wait'}}, 'Clicked “Save”: Was still working', false],
    [
      {report: {verdict: 'navigated', next: 'inspect', requests: [{...SAVE, error: 'blocked'}]}},
      'Clicked “Save”: Blocked, not sent',
      true,
    ],
    [{report: {verdict: 'constructor'}}, 'Clicked “Save”: Needs a look', true],
    [{report: {reason: 'from_the_future', next: 'inspect'}}, 'Clicked “Save”: Needs a look', true],
    [{...confirm, args: {accept: true}}, 'Pressed OK on “Delete it?”: Done', false],
    [{...confirm, args: {accept: false}}, 'Pressed Cancel on “Delete it?”: Done', false],
    [{command: 'press', args: {keys: 'Enter'}}, 'Pressed Enter in “Save”: Done', false],
    [{element: {role: 'button', name: 'a\u202eb'}}, 'Clicked “ab”: Done', false],
  ])('%j reads as %s', (fields, line, isProblem) => {
    const row = rowFor(fields);

    expect([lineOf(row), row.isProblem]).toEqual([line, isProblem]);
  });

  test("the gist is the site's own refusal, or its failed request, or what appeared", () => {
    const gists = [{...FAILED, refusal: ['Name is taken']}, FAILED, {}].map((report) => rowFor({report}).gist);

    expect(gists).toEqual([
      'The site said “Name is taken”',
      'The site answered 500 to POST /save',
      'Appeared: “The order was saved”',
    ]);
  });
});

test('a ledger that version 0.1.0 wrote opens whole, with no ref or advice in its rows', async () => {
  cpSync('test/fixtures/v1/ledger', join(world.home, 'ledger'), {recursive: true});
  const {stretches} = await read();
  const views = Object.fromEntries(stretches.first.map(({id}) => [id, {isOpen: true, rows: 99, showsReadings: true}]));

  const rows = rowsOf(await read({}, {views, oldestFirst: true}));

  expect(rows.map(lineOf)).toEqual([
    expect.stringMatching(/^Opened http:.*\/page\/0: Page loaded$/),
    'Looked at the page: Done',
    'Filled “Item” with “Lamp”: Done',
    'Filled “Password” with “••••”: Done',
    expect.stringMatching(/^Pressed Tab.*: Done$/),
    'Clicked “Order”: Sent',
    'Claimed “The lamp was ordered”: Done',
    'Checked the claim “order”: Passed',
    'Clicked “Save”: Failed to save',
    'Clicked “Dead”: No effect',
    'Clicked “Delete”: Opened a dialog',
    'Pressed Cancel on “Delete it?”: Done',
    'Checked that the text “Shipped” is there: Check failed',
    'Tried to click an element: Page had changed',
    expect.stringMatching(/^Opened http:.*: Did not load$/),
  ]);
  const opened = await read({}, {views, openRows: rows.map(({id}) => id)});
  expect(JSON.stringify(opened)).toContain('changed (write_failed)');
  expect(JSON.stringify(opened)).not.toMatch(/@e\d|inspect|local_state/);
  const history = await readHistory('ann', {});
  expect([history.entries.length, history.subject.complete]).toEqual([15, true]);
});

test('calls are grouped by agent, site and pause, and readings are folded away', async () => {
  add(clicks(1, {at: Date.now() - 3_600_000}));
  add(clicks(2, {report: {requests: [{...SAVE, status: 200}]}}), clicks(1, {agent: 'bob'}), clicks(1, {url: BANK}));
  add(reading(), clicks(1, {report: FAILED}), records.decision({at: Date.now() + 100}));

  const {stretches} = await read();

  expect(stretches.first).toMatchObject([
    {
      agent: 'ann',
      site: SHOP,
      counts: '3 actions, 1 decision',
      sent: '3 actions sent data: “Save”',
      problems: 1,
      readings: 1,
    },
    {agent: 'ann', site: BANK, counts: '1 action', problems: 0},
    {agent: 'bob', site: SHOP},
    {agent: 'ann', site: SHOP, counts: '1 action'},
  ]);
  expect(stretches.first.map(({rows}) => rows?.first.length)).toEqual([4, undefined, undefined, undefined]);
});

test('a run that a step stopped is one problem', async () => {
  const run = {id: 'r1', flow: 'order', rows: 2, row: 1};
  const error = {code: 'NOT_FOUND', message: 'nothing matches', hint: ''};
  const reply = {version: '1', ok: false, error, duration_ms: 17};
  add(clicks(1, {run, reply}), reading({command: 'flow_run', run: {...run, failed: [1]}, reply}));

  expect((await read()).stretches.first).toMatchObject([{problems: 1}]);
});

test('a run is one stretch that tells its rows, and a look-up that failed is no problem', async () => {
  const run = {id: 'r1', flow: 'order', rows: 5, row: 1};
  const error = {code: 'NOT_FOUND', message: 'nothing matches', hint: ''};
  const reply = {version: '1', ok: false, error, duration_ms: 17};
  add(clicks(1, {run}), reading({command: 'find', run: {...run, lookup: true}, reply}));
  add(reading({command: 'flow_run', run: {...run, row: 3, failed: [3]}, reply}));

  const [stretch, ...others] = (await read()).stretches.first;

  expect(others).toEqual([]);
  expect(stretch).toMatchObject({problems: 1, readings: 1, run: {flow: 'order'}});
  expect(stretch.run.ranges.map(({words}) => words)).toEqual(['Rows 1–2 done', 'Row 3 failed', 'Rows 4–5 not run']);
});

test('a late failure marks the action that caused it, in its place', async () => {
  const save = records.click();
  add(save, clicks(1));
  await read();
  add(records.amendment(save[0], {reason: 'refused', refusal: ['Out of stock']}));

  const page = await read({}, {openRows: [save[0].id]});
  const [later, marked] = rowsOf(page);

  expect(later.isProblem).toBe(false);
  expect(marked).toMatchObject({outcome: {words: 'Failed later'}, gist: 'The site said “Out of stock”'});
  expect(page.details[marked.id].lists[0]).toEqual({title: 'The site said', lines: ['Out of stock']});
});

describe('filters', () => {
  const lastYear = Date.now() - 400 * DAY_MS;
  beforeEach(() => {
    appendToLedger(world.home, clicks(2, {at: lastYear}), lastYear);
    add(clicks(1, {report: DEAD}), clicks(1, {agent: 'bob', report: DEAD}), clicks(1, {url: BANK, report: FAILED}));
  });

  test.each([
    ['no effect', 2],
    ['bob no effect', 1],
    ['EFFECT  bob', 1],
    ['no_effect', 2],
    ['500', 1],
    ['bank failed', 1],
    ['bob failed', 0],
    ['problem “save” ann', 2],
  ])('a search for "%s" finds %i', async (search, count) => {
    expect(rowsOf(await read({search}))).toHaveLength(count);
  });

  test('each choice is counted under the other filters, and gives that many', async () => {
    const page = await read({agent: 'ann', onlyProblems: true});

    expect(rowsOf(page)).toHaveLength(2);
    expect(page.choices).toMatchObject({
      problems: 2,
      agents: [
        ['ann', 2],
        ['bob', 1],
      ],
      sites: [
        [SHOP, 1],
        [BANK, 1],
      ],
    });
    expect(rowsOf(await read({time: localDay(lastYear + 17)}))).toHaveLength(2);
    expect(new Map((await read()).choices.times).get('hour')).toBe(3);
  });

  test('two readers search at once', async () => {
    const pages = await Promise.all([read({search: 'bob'}), read({search: 'bank'})]);

    expect(pages.map((page) => rowsOf(page).length)).toEqual([1, 1]);
  });
});

test('the oldest of many is first in the other order, and an open row outlasts newer ones', async () => {
  const [oldest] = records.click();
  add(records.click({id: oldest.id}), clicks(2400));

  const glance = await read({}, {isUrgent: true});
  const whole = await read({}, {openRows: [oldest.id]});

  expect(glance.isPartial).toBe(true);
  expect(rowsOf(glance)).toEqual(rowsOf(whole));
  expect(whole.stretches.first[0].rows).toMatchObject({hidden: 2395, kept: [{id: oldest.id}]});
  expect(rowsOf(await read({}, {oldestFirst: true}))[0].id).toBe(oldest.id);
  expect((await read({}, {isUrgent: true})).isPartial).toBeUndefined();
});

test('an action with no outcome is unknown, unless it is still running', async () => {
  const [intent] = records.click({at: Date.now() - 5000});
  add(intent);

  expect(rowsOf(await read({}, {}, [intent.id]))).toEqual([]);
  expect(rowsOf(await read()).map(lineOf)).toEqual(['Clicked an element: Outcome unknown']);
});

test("it has only its own profile's records, and follows a clear", async () => {
  add(clicks(2), clicks(1, {profile: 'other'}));
  expect(rowsOf(await read())).toHaveLength(2);

  await clearLedger();
  add(clicks(5));

  expect(rowsOf(await read())).toHaveLength(5);
});
