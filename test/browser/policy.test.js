// Enterprise policies, which only the browser under test sees: it runs in a mount namespace of its own.
import {spawnSync} from 'node:child_process';
import {existsSync, mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {findBrowser} from '../../host/launch/find-browser';
import {shellWord} from '../../shared/request/shell';
import {runCli, startAgent} from '../support/agent';
import {startDisplay} from '../support/display';
import {startPersonalBrowser} from '../support/personal';
import {useWorld} from '../support/world';

const SETTINGS = '/etc/chromium';
const canRun =
  /chromium/.test(findBrowser()) && existsSync(SETTINGS) && spawnSync('unshare', ['-rm', 'true']).status === 0;
const world = useWorld();

async function startUnder(policies) {
  const [folder, home, profile] = [world.folder(), world.folder(), world.folder()];
  mkdirSync(join(folder, 'policies', 'managed'), {recursive: true});
  writeFileSync(join(folder, 'policies', 'managed', 'test.json'), JSON.stringify(policies));
  const inside = `mount --bind ${shellWord(folder)} ${SETTINGS} && exec ${shellWord(findBrowser())} --no-sandbox "$@"`;
  const program = join(folder, 'browser');
  writeFileSync(program, `#!/bin/sh\nexec unshare -rm sh -c ${shellWord(inside)} browser "$@"`, {mode: 0o700});

  await runCli(['install', '--user-data-dir', profile], {home, env: {HOME: folder, XDG_CONFIG_HOME: undefined}});
  const display = await startDisplay();
  world.atEnd(display.stop);
  const browser = await startPersonalBrowser({profile, program, display: display.name, register: false});
  world.atEnd(() => browser.stop());
  await browser.allowEverything();
  const agent = startAgent({home});
  world.atEnd(() => agent.stop());
  const doctor = async () => (await runCli(['doctor', '--json'], {home, env: {HOME: folder}})).envelope;
  return {agent, doctor};
}

const named = {message: expect.stringContaining('enterprise policy'), hint: expect.stringContaining('chrome://policy')};

const ifPossible = canRun ? test : test.skip;

ifPossible('a policy that forbids the debugger is named, by doctor too', async () => {
  const {agent, doctor} = await startUnder({DeveloperToolsAvailabilityBlocklist: ['*']});

  expect((await agent.open({url: world.site.publish('Hello')})).error).toMatchObject({...named, code: 'PERM_DENIED'});
  expect((await doctor()).error).toMatchObject(named);
  expect(world.site.requests).toEqual([]);
});

ifPossible('a policy that keeps extensions out of one site is named there, and other sites work', async () => {
  const {agent} = await startUnder({ExtensionSettings: {'*': {runtime_blocked_hosts: ['*://localhost']}}});

  expect((await agent.open({url: world.site.publishCrossSite('Hello')})).error).toMatchObject(named);
  expect((await agent.open({url: world.site.publish('Hello')})).data).toMatchObject({next: 'proceed'});
});
