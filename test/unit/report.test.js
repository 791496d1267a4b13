import {readDossier} from '../../host/ledger/dossier';
import {reportPage} from '../../host/ledger/report/page';
import {readWork} from '../../host/ledger/report/work';
import {judgeEvidence} from '../../shared/ledger/claims';
import {useHome} from '../support/home';
import {appendToLedger, records} from '../support/ledger';

const world = useHome();
const add = (...lines) => appendToLedger(world.home, lines);
const failedSave = () => records.click({report: {reason: 'write_failed', next: 'inspect'}});
const proven = () => [records.claim({event: true}), records.execution()];
const forAll = (decision, fields) => records.decision({decision, agent: undefined, origin: undefined, ...fields});

async function report() {
  const present = {presented: {tree: 'clean', document: 'D'}, probeOf: () => ({lost: 'not asked'})};
  return reportPage(judgeEvidence(await readDossier({agent: 'ann'}), {}, present), await readWork('ann'));
}

test.each([
  ['good', /^Every guarantee is supported\.$/, () => [records.click(), proven()]],
  ['plain', /^Nothing was guaranteed\. So this page proves nothing/, () => [records.click()]],
  ['bad', /^Nothing was guaranteed.*1 step had a problem\.$/, () => [failedSave()]],
  ['warn', /^Every guarantee is supported\. 1 step had a problem\.$/, () => [failedSave(), proven()]],
  ['warn', /The ledger was cleared at/, () => [forAll('cleared')]],
  ['good', /supported\.$/, () => [proven(), forAll('cleared'), forAll('restored')]],
])('the banner is %s and says %s', async (tone, words, lines) => {
  add(...lines());

  const [, shownTone, text] = /<p class="verdict (\w+)">(.*)<\/p>/.exec(await report());

  expect([shownTone, text]).toEqual([tone, expect.stringMatching(words)]);
});

test('it says that the page has not changed only if a check ran on it', async () => {
  add(records.click());
  expect(await report()).not.toContain('has not changed');

  add(proven());
  expect(await report()).toContain('has not changed since a check');
});

test('a late failure is a problem of its action', async () => {
  const save = records.click();
  add(save, records.amendment(save[0], {refusal: ['Out of stock']}));

  expect(await report()).toMatch(/Clicked “Save” <span class="badge bad">Failed later.*\n.*Out of stock/);
});

test("it has every decision that bore on the agent, and no other's", async () => {
  add(
    forAll('access_set', {origin: 'https://shop.example', summary: 'Gave the shop.'}),
    forAll('access_set', {origin: 'https://other.example', summary: 'Gave another site.'}),
    records.click(),
    records.decision({agent: 'bob', summary: 'Allowed bob.'}),
    records.decision({profile: 'closed', decision: 'denied', summary: 'Denied the private page.'}),
    forAll('stopped', {summary: 'Stopped everyone.', at: Date.now() + 1000}),
  );

  const page = await report();

  for (const words of ['Gave the shop.', 'decision (denied)', 'Stopped everyone.']) expect(page).toContain(words);
  for (const words of ['another site', 'bob', 'private page']) expect(page).not.toContain(words);
});
