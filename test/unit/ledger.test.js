import {existsSync, readdirSync, readFileSync, statSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import fc from 'fast-check';
import {mirrorAccess} from '../../host/ledger/access';
import {readDossier} from '../../host/ledger/dossier';
import {readHistory} from '../../host/ledger/history';
import {applyRetention, clearLedger, setRetention} from '../../host/ledger/retention';
import {LedgerWriter} from '../../host/ledger/writer';
import {judgeEvidence, withoutBrowser} from '../../shared/ledger/claims';
import {readRecord} from '../../shared/ledger/records';
import {DAY_MS, parseMoment} from '../../shared/ledger/terms';
import {useHome} from '../support/home';
import {appendToLedger, dayFile, dayOf, ledgerText, records, SHOP, unstamped} from '../support/ledger';
import {holds} from '../support/seeded';

const world = useHome();
const add = (...lines) => appendToLedger(world.home, lines);
const daysAgo = (days) => Date.now() - days * DAY_MS;
const history = (query = {}, agent = 'ann') => readHistory(agent, query);
const evidence = async (query = {}) =>
  judgeEvidence(await readDossier({agent: 'ann', ...query}), query, withoutBrowser('no browser'));
const clicks = (count) => Array.from({length: count}, () => records.click()).flat();
const idsOf = ({entries}) => entries.map(({id}) => id);

async function allPages(limit) {
  const [entries, excluded] = [[], []];
  let cursor;
  do {
    const page = await history({limit, cursor});
    entries.push(...page.entries);
    excluded.push(...page.subject.excluded);
    ({cursor} = page);
  } while (cursor);
  return {entries, excluded};
}

describe('writing', () => {
  const append = (record) => new LedgerWriter('isolated').append(record.type, unstamped(record));

  test('the ledger is private, and holds one versioned record a line', () => {
    const decision = records.decision();
    append(decision);

    expect(ledgerText(world.home)).toBe(`${JSON.stringify(decision)}\n`);
    expect(statSync(dayFile(world.home)).mode & 0o777).toBe(0o600);
    expect(statSync(join(world.home, 'ledger')).mode & 0o777).toBe(0o700);
  });

  test('a record that follows a torn line is whole, and the torn line is named', async () => {
    const decision = records.decision();
    add(records.claim({status: 'advisory'}), '{"version":1,"type":"ca');
    append(decision);

    expect(idsOf(await history())).toEqual([decision.id]);
    expect(await evidence()).toMatchObject({
      satisfied: false,
      findings: [],
      subject: {examined: 2, complete: false, excluded: [`${dayOf()} line 2: it is torn, or is not JSON`]},
      hint: expect.stringContaining(`deleted from their files in ${join(world.home, 'ledger')}`),
    });
    writeFileSync(dayFile(world.home), ledgerText(world.home).replace('{"version":1,"type":"ca\n', ''));
    expect(await evidence()).toMatchObject({satisfied: true, hint: undefined});
  });

  test('a record over the limit is clipped to fit, and says so', async () => {
    append(records.click({args: {value: 'é'.repeat(2_000_000)}})[1]);

    expect(JSON.parse(ledgerText(world.home)).clipped).toBe(true);
    expect((await history()).entries[0].args.value).toHaveLength(10_000);
  });

  test('a newer format is refused by every operation, and is not touched', async () => {
    add(records.decision(), {...records.decision(), version: 2});
    const before = ledgerText(world.home);

    expect(() => append(records.decision())).toThrow(/format 2, from a newer tabwitness/);
    for (const operation of [history, evidence, clearLedger]) await expect(operation()).rejects.toThrow(/format 2/);
    expect(ledgerText(world.home)).toBe(before);
  });
});

describe('history', () => {
  test('an intent with no outcome is unknown, and may have been sent', async () => {
    add(records.click()[0]);

    expect((await history()).entries).toMatchObject([
      {command: 'click', target: '@e12', ok: false, verdict: 'unknown', reason: 'connection_lost', sent: true},
    ]);
  });

  test('a foreign line and an oversized one are named without being quoted', async () => {
    add('{"password":"hunter2"}\n', `"${'x'.repeat(2 ** 20)}"\n`, {...records.decision(), at: 'today'});

    expect((await history()).subject.excluded).toEqual([
      `${dayOf()} at byte ${2 ** 20 + 26}: its at is missing or wrong`,
      `${dayOf()} at byte 23: it is over the limit of 1 MiB`,
      `${dayOf()} at byte 0: it is not a tabwitness record`,
    ]);
  });

  test('filters narrow it, and search reads values but not field names', async () => {
    const [, old] = records.click({at: daysAgo(3)});
    const [, other] = records.click({agent: 'bob', url: 'https://bank.example/', report: {verdict: 'no_effect'}});
    const decision = records.decision({summary: 'Allowed the CAFÉ.'});
    appendToLedger(world.home, [old], old.at);
    add(other, decision);

    const found = async (query) => idsOf(await history(query));
    expect(await found({})).toEqual([decision.id, other.id, old.id]);
    expect(await found({by: 'bob'})).toEqual([other.id]);
    expect(await found({site: 'Bank.example/path'})).toEqual([other.id]);
    expect(await found({verdict: 'changed'})).toEqual([old.id]);
    expect(await found({kind: 'decision'})).toEqual([decision.id]);
    expect(await found({since: '2d'})).toEqual([decision.id, other.id]);
    expect(await found({search: 'café'})).toEqual([decision.id]);
    expect(await found({search: 'order 12'})).toEqual([other.id, old.id]);
    expect(await found({search: 'verdict'})).toEqual([]);
    await expect(history({cursor: 'nonsense'})).rejects.toThrow(/cursor/);
  });

  test('a search finds old hits among many lines, words that no line holds, and every unreadable line', async () => {
    const [cutOff] = records.click();
    const hit = records.click({report: {changes: ['+ "Order 48213: PLUMS"']}});
    add(clicks(100), cutOff, clicks(100), hit[0], clicks(100), hit[1], clicks(100));

    const found = async (search) => idsOf(await history({search, limit: 1000}));
    for (const search of ['plums', '48213', '13: plu']) expect(await found(search)).toEqual([hit[0].id]);
    for (const search of ['connection_lost', 'Cut off', 'unknown']) expect(await found(search)).toEqual([cutOff.id]);
    for (const search of ['action', `${dayOf().slice(0, 10)}T`]) expect(await found(search)).toHaveLength(402);
    add('torn\n', clicks(200));
    expect((await history({search: 'pears'})).subject.excluded).toHaveLength(1);
  });

  test.each(['01/02/2027', '2027-02-30', 'yesterday', '5'])('%s is not guessed at as a time', (written) => {
    expect(() => parseMoment(written)).toThrow(/is not a time/);
  });

  test('an agent reads only of sites to which it still has access', async () => {
    const profile = 'p1';
    const shop = records.click({profile});
    const framed = records.click({profile, frames: ['https://bank.example']});
    add(shop, framed, records.click({profile, url: 'https://bank.example/'}), records.click({profile: 'p2'}));
    const grant = (...grants) => mirrorAccess(profile, {grants, everything: false});

    expect(idsOf(await history())).toEqual([]);
    grant({origin: SHOP, access: 'read'}, {origin: SHOP, access: 'never', agent: 'bob'});
    const {entries} = await history();
    expect(entries.map(({id, verdict, changes}) => [id, verdict, changes?.length])).toEqual([
      [framed[0].id, 'changed', undefined],
      [shop[0].id, 'changed', 2],
    ]);
    expect(idsOf(await history({search: 'was saved'}))).toEqual([shop[0].id]);
    expect(idsOf(await history({}, 'bob'))).toEqual([]);
    grant({origin: SHOP, access: 'act', until: Date.now() - 1});
    expect(idsOf(await history())).toEqual([]);
  });

  test('a call on a page that is not on the web is shown to no agent', async () => {
    add(records.click({url: 'file:///home/ann/will.txt'}));

    expect(idsOf(await history())).toEqual([]);
  });

  test('pages of any size give each call once, however calls overlap and days end', async () => {
    const call = fc.record({start: fc.nat(50), length: fc.option(fc.nat(30), {freq: 4}), bulk: fc.nat(20_000)});
    const property = fc.asyncProperty(
      fc.array(call, {maxLength: 15}),
      fc.integer({min: 1, max: 6}),
      async (calls, limit) => {
        world.renew();
        const made = calls.map(({start, length, bulk}) => {
          const [intent, outcome] = records.click({report: {changes: ['東'.repeat(bulk)]}});
          return [{turn: start, record: intent}, ...(length === null ? [] : [{turn: start + length, record: outcome}])];
        });
        const written = made.flat().sort((a, b) => a.turn - b.turn);
        for (const {turn, record} of written) appendToLedger(world.home, [record], daysAgo(3 - Math.floor(turn / 30)));

        const lasts = written.filter((each) => made.some((pair) => pair.at(-1) === each)).reverse();
        const {entries, excluded} = await allPages(limit);
        expect(excluded).toEqual([]);
        expect(entries.map(({id, verdict}) => [id, verdict])).toEqual(
          lasts.map(({record}) => [record.id, record.type === 'call' ? 'changed' : 'unknown']),
        );
      },
    );
    await holds(property, 40);
  });
});

describe('evidence', () => {
  test('an empty home has no ledger, and nothing is made by asking', async () => {
    expect(await evidence()).toMatchObject({satisfied: true, ledger: {present: false, executions: 0}, claims: []});
    expect(readdirSync(world.home)).toEqual([]);
  });

  test('an event rests only on a check that passed after it was claimed, and then stays proven', async () => {
    const stateNow = async () => (await evidence()).claims[0].state;
    appendToLedger(world.home, [records.execution()], daysAgo(2));
    appendToLedger(world.home, [records.claim({event: true})], daysAgo(2));
    expect(await stateNow()).toBe('not_run');
    appendToLedger(world.home, [records.execution({passed: false})], daysAgo(1));
    expect(await stateNow()).toBe('failing');
    appendToLedger(world.home, [records.execution()], daysAgo(1));
    add(Array.from({length: 30}, () => records.execution({passed: false})));
    expect(await stateNow()).toBe('proven');
    expect((await evidence({check: 'c1'})).executions).toHaveLength(20);
  });

  test("one agent's execution proves nothing for another, whatever their names", async () => {
    add(records.claim({id: '__proto__', event: true}), records.execution({agent: '__proto__'}));

    expect((await evidence()).claims).toMatchObject([{id: '__proto__', state: 'not_run'}]);
    expect((await readDossier({agent: 'bob'})).others).toEqual(['ann']);
  });

  test('what the page said goes with the access, and the fact of the event stays', async () => {
    add(records.claim({id: 'order', event: true, profile: 'p1'}), records.execution({profile: 'p1'}));

    const report = await evidence({claim: 'order'});
    expect(report.claims[0].state).toBe('proven');
    expect(Object.keys(report.claims[0].execution)).toEqual(['id', 'at', 'passed']);
    expect(report.executions).toEqual([]);
  });

  test('the catalog never hides an edit or its own damage', async () => {
    add(records.claim({event: true}), clicks(50), records.execution(), clicks(50));
    const catalog = join(world.home, 'ledger/catalog', `${dayOf()}.json`);
    const original = ledgerText(world.home);
    const after = (text) => (writeFileSync(dayFile(world.home), text), evidence());

    expect((await evidence()).satisfied).toBe(true);
    writeFileSync(catalog, readFileSync(catalog, 'utf8').replace('":ann"', '":bob"'));
    expect((await evidence()).claims).toHaveLength(1);
    expect((await after(original.replace('"passed":true', '"passed":false'))).claims[0].state).toBe('failing');
    expect((await after(original)).satisfied).toBe(true);
    expect(
      (await after(original.replace('"type":"execution"', '"type":"xxxxxxxxx"') + original.slice(-1))).subject.complete,
    ).toBe(false);
    expect((await after(original.replaceAll('\n', '\r\n'))).satisfied).toBe(true);
  });

  test('every line of a damaged ledger is read or named, with or without a catalog', async () => {
    const damage = fc.record({at: fc.nat(), cut: fc.nat(700), put: fc.uint8Array({maxLength: 8})});
    const property = fc.asyncProperty(fc.array(damage, {minLength: 1, maxLength: 5}), async (damages) => {
      world.renew();
      add(records.claim(), records.execution(), clicks(25), records.decision());
      let bytes = readFileSync(dayFile(world.home));
      for (const {at, cut, put} of damages) {
        const from = at % bytes.length;
        bytes = Buffer.concat([bytes.subarray(0, from), put, bytes.subarray(from + cut)]);
      }
      writeFileSync(dayFile(world.home), bytes);
      const lines = bytes
        .toString()
        .split('\n')
        .filter((line) => line.trim());
      fc.pre(!lines.some((line) => 'newer' in readRecord(line)));

      const {subject} = await evidence();
      expect(subject.examined + subject.excluded.length).toBe(lines.length);
      expect((await evidence()).subject).toEqual(subject);
      expect((await allPages(7)).excluded).toHaveLength(subject.excluded.length);
    });
    await holds(property, 40);
  });

  test('a record with any value in any field is listed or named, and never breaks a reading', async () => {
    const samples = [...records.click(), records.decision(), records.claim(), records.execution()];
    const property = fc.asyncProperty(
      fc.constantFrom(...samples),
      fc.nat(),
      fc.jsonValue(),
      async (sample, index, value) => {
        world.renew();
        const fields = Object.keys(sample).filter((name) => name !== 'version');
        add({...sample, [fields[index % fields.length]]: value});

        const {subject} = await evidence();
        expect(subject.examined + subject.excluded.length).toBe(1);
        expect((await history({search: 'a'})).subject.complete).toBe(subject.complete);
      },
    );
    await holds(property, 150);
  });
});

describe('retention', () => {
  const days = () => [40, 8, 7, 0].filter((age) => existsSync(dayFile(world.home, daysAgo(age))));
  beforeEach(() => [40, 8, 7, 0].forEach((age) => appendToLedger(world.home, [records.decision()], daysAgo(age))));

  test('nothing goes until the user sets one, and then only whole days that are older', async () => {
    await applyRetention();
    expect(days()).toEqual([40, 8, 7, 0]);
    await setRetention(7);
    expect(days()).toEqual([7, 0]);
  });

  test('a retention of no days is refused', async () => {
    await expect(setRetention(0)).rejects.toThrow();
    expect(days()).toHaveLength(4);
  });
});
