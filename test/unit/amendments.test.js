import {exportHistory} from '../../host/ledger/export';
import {readHistory} from '../../host/ledger/history';
import {renderEvidence} from '../../shared/ledger/render';
import {DAY_MS} from '../../shared/ledger/terms';
import {useHome} from '../support/home';
import {appendToLedger, records} from '../support/ledger';

const world = useHome();
const history = (query = {}) => readHistory('ann', query);
const clicks = (count) => Array.from({length: count}, () => records.click()).flat();
const SAVE = {method: 'POST', url: '/save'};

/** A save that failed `between` clicks after its reply. */
function addLateFailure(between, at) {
  const save = records.click({
    report: {next: 'wait', requests: [SAVE], pending: ['POST /save']},
    element: {role: 'button', name: 'zebra'},
  });
  appendToLedger(world.home, [save], at);
  const failure = {hint: 'It failed.', requests: [{...SAVE, status: 500}], refusal: ['Quota exceeded']};
  appendToLedger(world.home, [clicks(between), records.amendment(save[0], failure), clicks(between)]);
  return save[0].id;
}

test('a late failure is told on the action that caused it, and on no other', async () => {
  const id = addLateFailure(2);

  const page = await history({kind: 'action'});

  expect(page.entries).toHaveLength(5);
  expect(page.entries.filter((entry) => entry.failed_late)).toMatchObject([
    {id, verdict: 'changed', reason: 'write_failed', next: 'inspect', requests: [{...SAVE, status: 500}]},
  ]);
  expect(renderEvidence('history', page)).toContain(
    'failed late: changed (write_failed) "Quota exceeded" POST "/save" 500',
  );
});

test('it is found across pages and days', async () => {
  const id = addLateFailure(3, Date.now() - DAY_MS);
  let page = await history({limit: 1});
  while (page.cursor) page = await history({limit: 1, cursor: page.cursor});

  expect(page.entries).toMatchObject([{id, reason: 'write_failed', refusal: ['Quota exceeded']}]);
});

test.each(['zebra', 'quota'])('a search for %s finds the amended action among many', async (search) => {
  const id = addLateFailure(200);

  expect((await history({search})).entries).toMatchObject([{id, reason: 'write_failed'}]);
});

test('an export has it', async () => {
  addLateFailure(0);

  const {text} = await exportHistory({format: 'csv'}, history);

  expect(text).toMatch(/write_failed.*inspect,\d{4}-[^,]*,"Quota exceeded"/s);
});
