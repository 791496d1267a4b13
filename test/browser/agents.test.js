import {cpSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {COUNTER} from '../support/site';
import {useAllowingBrowser} from '../support/world';
import {eventually} from '../support/personal';

const world = useAllowingBrowser();
const profiles = async () => (await world.cli(['profiles', '--json'])).envelope.data.profiles;
const connected = (...names) =>
  eventually(
    async () => `${(await profiles()).flatMap(({name, connected}) => (connected ? name : []))}` === `${names}`,
  );

test('eight agents make 100 clicks each in their own tabs, and every page counts exactly 100', async () => {
  const work = async (agent) => {
    await agent.open({url: world.site.publish(COUNTER)});
    const verdicts = new Set();
    for (let clicks = 0; clicks < 100; clicks++) {
      const reply = await agent.click({target: 'button "Add to cart"'});
      verdicts.add(reply.data?.verdict ?? JSON.stringify(reply.error));
    }
    const [counted, {data}] = [await agent.eval({js: 'log.length'}), await agent.tabs()];
    await agent.call('close');
    return {clicks: counted.data.value, tabs: data.tabs.length, verdicts: [...verdicts]};
  };

  const results = await Promise.all(Array.from({length: 8}, () => work(world.startAgent())));

  expect(results).toEqual(Array(8).fill({clicks: 100, tabs: 1, verdicts: ['changed']}));
}, 180_000);

test("an agent neither waits on another's tab nor reaches into it", async () => {
  const [slow, quick] = [world.startAgent(), world.startAgent()];
  await Promise.all([slow, quick].map((agent) => agent.open({url: world.site.publish(COUNTER)})));
  const {id: tab} = (await slow.status()).data.tab;
  let hasEnded = false;
  void slow.wait({text: 'Never', timeout_ms: 600_000}).then(() => (hasEnded = true));

  expect((await quick.click({target: 'Add to cart'})).data.verdict).toBe('changed');
  expect((await quick.click({target: 'Add to cart', tab})).error).toMatchObject({
    code: 'NOT_FOUND',
    evidence: {sent: false},
  });
  expect(hasEnded).toBe(false);
  slow.child.kill();
});

test('a browser that stops answering ends the call as unknown, and is sent nothing more', async () => {
  const agent = world.startAgent();
  await agent.open({url: world.site.publish(COUNTER)});

  world.browser.child.kill('SIGSTOP');
  const lost = await agent.click({target: 'Add to cart', timeout_ms: 1000});
  const refused = await agent.click({target: 'Add to cart'});
  world.browser.child.kill('SIGCONT');

  expect(lost.error.evidence).toMatchObject({
    verdict: 'unknown',
    reason: 'connection_lost',
    sent: true,
    next: 'inspect',
  });
  expect(refused.error).toMatchObject({message: expect.stringContaining('does not answer'), evidence: {sent: false}});
  expect((await agent.eval({js: 'log.length'})).data.value).toBeLessThanOrEqual(1);
});

describe('with a second profile', () => {
  let second, earlier;
  beforeAll(async () => {
    earlier = world.startAgent();
    await earlier.status();
    second = await world.startBrowser();
    await connected('default', 'profile-2');
  });

  test('an agent must say which, by a name that the user can change', async () => {
    const url = world.site.publish('Hello');
    expect((await world.startAgent().open({url})).error).toMatchObject({
      code: 'AMBIGUOUS',
      evidence: {sent: false, profiles: ['default', 'profile-2']},
    });

    expect(await world.cli(['profiles', 'rename', 'profile-2', 'Default'])).toMatchObject({code: 1});
    expect(await world.cli(['profiles', 'rename', 'profile-2', '../work'])).toMatchObject({code: 1});
    expect(await world.cli(['profiles', 'rename', 'profile-2', 'work'])).toMatchObject({code: 0});
    await world.cli(['open', url, '--profile', 'Work']);

    const holdsIt = async (browser) => (await browser.targets()).some((target) => target.url === url);
    expect([await holdsIt(world.browser), await holdsIt(second)]).toEqual([false, true]);
    expect((await world.cli(['status', '--profile', 'wrok'])).stderr).toContain('The profiles are: default, work.');
  });

  test('its name outlives the browser, and an agent that started first finds it', async () => {
    await second.stop();
    const agent = world.startAgent('--profile', 'work');
    expect((await agent.status()).error.message).toBe('no browser is connected as profile work');

    second = await world.startBrowser(second.profile);
    await connected('default', 'work');

    expect(await agent.status()).toMatchObject({ok: true});
  });

  test('a copy of its folder is a profile of its own while both run', async () => {
    const copy = world.folder();
    const storage = join('Default', 'Local Extension Settings');
    cpSync(join(second.profile, storage), join(copy, storage), {recursive: true});

    await world.startBrowser(copy);

    expect(await connected('default', 'profile-2', 'work')).toBe(true);
  });

  test("an agent whose profile has gone does not move into another's logins", async () => {
    await world.browser.stop();

    for (let tries = 0; tries < 2; tries++)
      expect((await earlier.status()).error.message).toBe('no browser is connected as profile default');
  });

  test('stop needs no profile named', async () => {
    expect(await world.cli(['stop'])).toMatchObject({code: 0});

    for (const profile of ['work', 'profile-2'])
      expect((await world.cli(['status', '--profile', profile])).stdout).toContain('stopped: true');
  });

  test('and reaches one that hangs just then', async () => {
    const third = await world.startBrowser();
    await connected('profile-2', 'profile-3', 'work');
    third.child.kill('SIGSTOP');
    const {stderr} = await world.cli(['stop']);
    third.child.kill('SIGCONT');

    expect(stderr).toMatch(/profile profile-3 does not answer\nhint: It stops as soon as it can/);
    expect((await world.cli(['open', world.site.origin, '--profile', 'profile-3'])).stderr).toMatch(/^ABORTED/);
  });

  test('a name in a newer format is refused untouched', async () => {
    const path = join(world.home, 'profiles', 'work');
    const [before, newer] = [readFileSync(path), '{"version": 2}'];
    writeFileSync(path, newer);

    const {stderr} = await world.cli(['profiles', 'rename', 'work', 'job']);

    expect(stderr).toContain(`${path} was written by a newer tabwitness`);
    expect(readFileSync(path, 'utf8')).toBe(newer);
    writeFileSync(path, before);
  });
});
