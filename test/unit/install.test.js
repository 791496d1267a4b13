import {execFileSync} from 'node:child_process';
import {cpSync, mkdirSync, rmSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {versionMismatch} from '../../host/agent/hosts';
import {knownBrowsers} from '../../host/launch/browsers';
import {batchLauncher, shellLauncher} from '../../host/launch/launcher';
import {knownProfiles} from '../../host/profiles';
import {freshFolder} from '../support/agent';
import {useHome} from '../support/home';

const byName = (platform, env, field) =>
  Object.fromEntries(knownBrowsers({platform, env}, '/me').map((browser) => [browser.name, browser[field]]));

test('each browser is registered where it looks on Linux', () => {
  expect(byName('linux', {}, 'hostsIn')).toEqual({
    Chrome: '/me/.config/google-chrome',
    Chromium: '/me/.config/chromium',
    Edge: '/me/.config/microsoft-edge',
    Brave: '/me/.config/BraveSoftware/Brave-Browser',
    Vivaldi: '/me/.config/vivaldi',
  });
  expect(byName('linux', {XDG_CONFIG_HOME: '/elsewhere'}, 'hostsIn').Chrome).toBe('/elsewhere/google-chrome');
});

test("on macOS, where Brave reads Chrome's folder", () => {
  const support = '/me/Library/Application Support';

  expect(byName('darwin', {}, 'hostsIn')).toEqual({
    Chrome: `${support}/Google/Chrome`,
    Chromium: `${support}/Chromium`,
    Edge: `${support}/Microsoft Edge`,
    Brave: `${support}/Google/Chrome`,
    Vivaldi: `${support}/Vivaldi`,
  });
});

test('and on Windows, which has three keys for the five', () => {
  const key = (maker) => `HKCU\\Software\\${maker}\\NativeMessagingHosts`;

  expect(byName('win32', {}, 'registryKey')).toEqual({
    Chrome: key('Google\\Chrome'),
    Chromium: key('Chromium'),
    Edge: key('Microsoft\\Edge'),
    Brave: key('Google\\Chrome'),
    Vivaldi: key('Google\\Chrome'),
  });
});

test('a batch file keeps spaces and percent signs in its paths', () => {
  const lines = batchLauncher('C:\\Program Files\\node.exe', 'C:\\100% é\\native.js', {HOME: 'C:\\a&b'}).split('\r\n');

  expect(lines).toContain('set "HOME=C:\\a&b"');
  expect(lines).toContain('set "TABWITNESS_NODE=C:\\Program Files\\node.exe"');
  expect(lines).toContain('"%TABWITNESS_NODE%" "C:\\100%% é\\native.js" %*');
});

test('once its Node has been upgraded away, a launcher takes the next version that is new enough', () => {
  const folder = freshFolder("tw it's $é ");
  const nodeOf = (version) => join(folder, 'versions', version, 'bin', 'node');
  for (const [version, script] of [
    ['v18.0.0', 'exit 1'],
    ['v22.1.0', 'echo "22 $WHERE $1 $2"'],
  ]) {
    mkdirSync(dirname(nodeOf(version)), {recursive: true});
    writeFileSync(nodeOf(version), `#!/bin/sh\n${script}`, {mode: 0o700});
  }
  const launcher = shellLauncher(nodeOf('v20.19.0'), 'a b.js', {WHERE: folder});

  const printed = execFileSync('/bin/sh', ['-c', launcher, 'launcher', 'mcp'], {env: {}, encoding: 'utf8'});
  rmSync(folder, {recursive: true});

  expect(printed).toBe(`22 ${folder} a b.js mcp\n`);
});

test.each([
  [{host: '0.10.0', extension: '0.9.0'}, 'Update the extension'],
  [{host: '0.9.0', extension: '0.10.0'}, 'Update the host'],
  [{host: '0.11.0', extension: '0.11.0'}, 'Update the tabwitness package'],
  [{host: '0.10.0', extension: '0.11.0'}, 'Update the tabwitness package'],
  [{host: '0.10.0', extension: '0.10.0'}, undefined],
])('beside package 0.10.0, %j gets the advice: %s', (versions, advice) => {
  expect(versionMismatch(versions, '0.10.0')?.hint.split(/[:,]/)[0]).toBe(advice);
});

describe('profile names that version 0.1.0 stored', () => {
  const world = useHome();

  test('are read as they are', () => {
    cpSync('test/fixtures/v1/profiles', join(world.home, 'profiles'), {recursive: true});

    expect(knownProfiles()).toEqual([
      {name: 'default', id: '0a1b2c3d'},
      {name: 'work', id: '4e5f6a7b'},
    ]);
  });
});
