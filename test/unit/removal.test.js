import {readdirSync} from 'node:fs';
import {join} from 'node:path';
import {readDossier} from '../../host/ledger/dossier';
import {readHistory} from '../../host/ledger/history';
import {clearLedger, describeLedger, setRetention, undoRemoval} from '../../host/ledger/retention';
import {DAY_MS} from '../../shared/ledger/terms';
import {useHome} from '../support/home';
import {appendToLedger, records} from '../support/ledger';

const world = useHome();
const longAgo = Date.now() - 40 * DAY_MS;
const summaries = async (query = {}) => (await readHistory('ann', query)).entries.map(({message}) => message);
const add = (summary, at = Date.now()) => appendToLedger(world.home, [records.decision({summary, at})], at);

test('a clear leaves no file, and its undo puts the records back before those made since', async () => {
  add('old', longAgo);
  add('today');
  appendToLedger(world.home, [records.claim()]);

  await clearLedger();
  expect(readdirSync(join(world.home, 'ledger'), {recursive: true}).filter((name) => /json/.test(name))).toEqual([]);
  add('since');
  await undoRemoval();

  expect(await summaries()).toEqual(['since', 'today', 'old']);
  expect(await summaries({since: '1h'})).toEqual(['since', 'today']);
  expect((await readDossier({agent: 'ann'})).claims).toHaveLength(1);
  await expect(undoRemoval()).rejects.toThrow('too late');
});

test('undoing a retention brings back its records and the earlier setting', async () => {
  add('old', longAgo);
  await setRetention(90);
  await setRetention(7);
  expect(await summaries()).toEqual([]);

  await undoRemoval();

  expect(await summaries()).toEqual(['old']);
  expect((await describeLedger()).retention_days).toBe(90);
});
