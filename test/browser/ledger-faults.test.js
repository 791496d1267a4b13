import {existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import fc from 'fast-check';
import {writeHostManifest, writeLauncher} from '../../host/launch/host-manifest';
import {freshFolder, reportOf, runCli, startAgent} from '../support/agent';
import {dayFile, records, startHost, unstamped} from '../support/ledger';
import {eventually, startPersonalBrowser} from '../support/personal';
import {COUNTER, startSite} from '../support/site';

const moments = (count, most) => fc.sample(fc.noBias(fc.nat(most)), {seed: 6, numRuns: count});
const testIf = (isPossible) => (isPossible ? test : test.skip);
let home;

async function historyIn(folder) {
  const file = join(folder, 'history.jsonl');
  const {envelope} = await runCli(['history', '--file', file, '--json'], {home: folder});
  return {...envelope.data, entries: readFileSync(file, 'utf8').trimEnd().split('\n').map(JSON.parse)};
}

describe('in a browser', () => {
  let browser, site, agent;
  const hostPid = () => Number(readFileSync(join(home, 'pid'), 'utf8'));
  const clicksInPage = async () => (await agent.eval({js: 'log.length'})).data.value;

  beforeAll(async () => {
    home = freshFolder();
    const [profile, script] = [join(home, 'browser'), join(home, 'host.cjs')];
    const tellPid = `require('fs').writeFileSync(__dirname + '/pid', String(process.pid))`;
    writeFileSync(script, `${tellPid}; require(${JSON.stringify(resolve('dist/host/native.js'))})`);
    writeHostManifest(profile, writeLauncher(home, script, {TABWITNESS_HOME: home}));
    browser = await startPersonalBrowser({home, profile, register: false});
    await browser.allowEverything();
    site = await startSite();
    agent = startAgent({home});
  });
  afterAll(async () => {
    await agent.stop();
    await browser.stop();
    site.stop();
    rmSync(home, {recursive: true, force: true, maxRetries: 5});
  });

  test('SIGKILL at 50 random moments loses no acknowledged record, and hides no click', async () => {
    await eventually(async () => (await agent.open({url: site.publish(COUNTER)})).ok);
    const answered = [];
    // The time-out serves as the click's number.
    let timeout_ms = 10_000;
    for (const moment of moments(50, 80)) {
      await eventually(async () => (await agent.verify({text: 'Add to cart'})).ok);
      let isKilled = false;
      const killed = sleep(moment).then(() => (isKilled = process.kill(hostPid(), 'SIGKILL')));
      while (!isKilled) {
        const reply = await agent.click({target: 'button "Add to cart"', timeout_ms: ++timeout_ms});
        if (reply.ok) answered.push({timeout_ms, changes: reply.data.changes});
      }
      await killed;
    }
    await eventually(async () => (await agent.verify({text: 'Add to cart'})).ok);

    const clicks = (await historyIn(home)).entries.filter(({command}) => command === 'click');
    const recorded = clicks.map(({args, changes}) => ({timeout_ms: args.timeout_ms, changes}));
    expect(answered.length).toBeGreaterThan(10);
    expect(recorded).toEqual(expect.arrayContaining(answered));
    expect(clicks.filter(({sent}) => sent).length).toBeGreaterThanOrEqual(await clicksInPage());
    expect(clicks.filter(({verdict}) => verdict === 'changed').length).toBeLessThanOrEqual(await clicksInPage());
  }, 180_000);

  testIf(existsSync('/dev/full'))('a full disk stops each action before it is sent, until there is room', async () => {
    const url = site.publish(`${COUNTER}<input aria-label=Note id=note>`);
    await agent.open({url});
    const file = dayFile(home);
    renameSync(file, `${file}.aside`);
    symlinkSync('/dev/full', file);
    site.requests.length = 0;

    const refused = [
      await agent.click({target: 'button "Add to cart"'}),
      await agent.fill({target: 'textbox "Note"', value: 'Hello'}),
      await agent.press({keys: 'Enter', target: 'button "Add to cart"'}),
      await agent.open({url, new_tab: true}),
      await agent.reload(),
      await agent.close(),
    ];
    const script = await agent.eval({js: 'log.push(1)'});
    expect((await agent.snapshot()).ok).toBe(true);
    renameSync(`${file}.aside`, file);

    for (const reply of [...refused, script])
      expect(reply.error.message).toBe('the ledger cannot be written: the disk is full');
    expect(refused.map((reply) => reportOf(reply).sent)).not.toContain(true);
    expect((await agent.eval({js: '[log.length, note.value]'})).data.value).toEqual([0, '']);
    expect(site.requests).toEqual([]);
    expect((await agent.click({target: 'button "Add to cart"'})).data.verdict).toBe('changed');
    expect((await agent.history({search: 'disk is full'})).data.entries).toHaveLength(7);
  });
});

describe('with hosts alone', () => {
  const intent = (fields) => unstamped(records.click({url: 'about:blank', ...fields})[0]);
  const read = async () =>
    JSON.parse((await runCli(['history', '--limit=10000', '--agent=ann', '--json'], {home})).stdout).data;
  beforeEach(() => (home = freshFolder()));
  afterEach(() => rmSync(home, {recursive: true, force: true}));

  test('several write at once, and are killed in mid-flow, without losing what they acknowledged', async () => {
    const acknowledged = [];
    const write = async (lifetimes, profile) => {
      for (const lifetime of lifetimes) {
        const host = await startHost({home, profile: `p${profile}`});
        setTimeout(() => host.child.kill('SIGKILL'), lifetime);
        for (let next; ; acknowledged.push(next.id)) {
          next = intent({padding: 'x'.repeat(9000)});
          if (!(await host.ask('recordIntent', next))) break;
        }
      }
    };
    const lifetimes = moments(12, 150);
    await Promise.all([0, 4, 8].map((from) => lifetimes.slice(from, from + 4)).map(write));

    const found = new Set((await read()).entries.map(({id}) => id));
    expect(acknowledged.length).toBeGreaterThan(20);
    expect(acknowledged.filter((id) => !found.has(id))).toEqual([]);
  });

  test('a record that only partly fits is refused, and leaves the ledger readable', async () => {
    const host = await startHost({home, mostBytes: 4096});
    const answers = [];
    for (let count = 0; count < 40; count++) answers.push(await host.ask('recordIntent', intent()));
    await host.stop();

    const {entries, subject} = await read();
    expect(answers.find(({error}) => error).error.message).toMatch(/the disk is full/);
    expect(entries).toHaveLength(answers.filter(({error}) => !error).length);
    expect(subject.complete).toBe(true);
  });
});
