import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import {join} from 'node:path';
import {unzipSync} from 'fflate';
import {manifestPath} from '../../host/launch/host-manifest';
import {VERSION} from '../../shared/product';
import {shellWord} from '../../shared/request/shell';
import {runCli, runProgram} from '../support/agent';
import {eventually, startPersonalBrowser} from '../support/personal';
import {openPopup} from '../support/popup';
import {useWorld} from '../support/world';

const world = useWorld();
const filesIn = (folder) => readdirSync(folder, {recursive: true}).sort();
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));

/** A user with nothing installed, whose folders have awkward names. */
function newUser() {
  const HOME = join(world.folder(), "José O'Neil");
  const [home, profile] = [join(HOME, '.tabwitness'), join(HOME, 'Navigateur privé')];
  const app = join(home, 'app');
  mkdirSync(HOME);
  const cli = (words, options) => runCli(words, {...options, env: {HOME, XDG_CONFIG_HOME: undefined}});
  return {
    HOME,
    home,
    profile,
    app,
    cli,
    install: (options) => cli(['install', '--user-data-dir', profile, '--json'], options),
    async startBrowser() {
      const browser = await startPersonalBrowser({profile, register: false, extensions: [join(app, 'extension')]});
      world.atEnd(() => browser.stop());
      await eventually(async () => / {2}connected/.test((await cli(['profiles'])).stdout));
      return browser;
    },
    async diagnosis() {
      const {code, envelope} = await cli(['doctor', '--json']);
      return {code, said: envelope.error?.message, fix: envelope.error?.hint};
    },
  };
}

test('from nothing to work in a logged-in page, and back to nothing but the ledger', async () => {
  const user = newUser();
  const {site} = world;
  site.route('/login', (_, response) => response.setHeader('set-cookie', 'who=ann; HttpOnly').end('Welcome'));
  site.route('/account', ({headers}, response) =>
    response.end(
      headers.cookie === 'who=ann'
        ? `Hello Ann <button onclick="fetch('/renew', {method: 'POST'})">Renew</button>`
        : 'Log in',
    ),
  );
  const renewals = [];
  site.route('/renew', ({headers}, response) => response.end(String(renewals.push(headers.cookie))));

  // The package is in a cache that is emptied straight afterwards.
  const cache = world.folder();
  cpSync('dist', cache, {recursive: true});
  const {data} = (await user.install({bin: join(cache, 'host', 'tabwitness.js')})).envelope;
  rmSync(cache, {recursive: true});
  expect(data).toMatchObject({
    extension_path: join(user.app, 'extension'),
    written: [user.app, manifestPath(user.profile)],
  });
  const installed = (...words) => runProgram(data.mcp.command, words, {env: {HOME: user.HOME}});

  const browser = await user.startBrowser();
  const popup = await openPopup(browser);
  await (await popup.context.newPage()).goto(`${site.origin}/login`);
  const opening = installed('open', `${site.origin}/account`);
  await popup.page.bringToFront();
  await popup.allowSite('act');

  expect((await opening).stdout).toContain('Hello Ann');
  expect(await installed('click', 'Renew')).toMatchObject({code: 0});
  expect(renewals).toEqual(['who=ann']);
  expect(await user.cli(['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/ok +round trip: profile default answered.*\nok +control/),
  });

  expect(await browser.inWorker(`fetch('/installation.json').then((file) => file.json())`)).toMatchObject({
    command: shellWord(data.mcp.command),
  });
  await popup.close();
  const ledger = () => {
    const files = filesIn(user.home).filter((name) => /^ledger.*\.jsonl$/.test(name));
    return files.map((name) => readFileSync(join(user.home, name), 'utf8')).join('');
  };
  const before = ledger();
  expect(await installed('uninstall')).toMatchObject({code: 0});
  expect(data.written.filter(existsSync)).toEqual([]);
  // The browser is still running, and no agent reaches it any more.
  expect((await user.cli(['profiles'])).stdout).toContain('not connected');
  expect(before).toContain('Renew');
  expect(ledger().startsWith(before)).toBe(true);
});

test('install finds each browser, can be run again, and uninstall leaves the folders as they were', async () => {
  const {HOME, app, cli} = newUser();
  const root = join(HOME, process.platform === 'darwin' ? 'Library/Application Support' : '.config');
  const folders =
    process.platform === 'darwin'
      ? ['Chromium', 'Google/Chrome', 'Microsoft Edge', 'Vivaldi']
      : ['chromium', 'google-chrome', 'microsoft-edge', 'BraveSoftware/Brave-Browser', 'vivaldi'];
  for (const folder of folders) mkdirSync(join(root, folder), {recursive: true});
  mkdirSync(join(root, folders[1], 'NativeMessagingHosts'));
  writeFileSync(join(root, folders[1], 'NativeMessagingHosts', 'com.other.json'), '{}');
  const before = filesIn(HOME);

  const {stdout} = await cli(['install']);
  const afterOnce = filesIn(HOME);
  const again = await runProgram(join(app, 'tabwitness'), ['install'], {env: {HOME}});

  for (const folder of folders) expect(stdout).toContain(manifestPath(join(root, folder)));
  expect(stdout).toContain(join(app, 'extension'));
  for (const [, line] of stdout.matchAll(/mcp add .*-- (.*) mcp$/gm))
    expect((await runProgram('sh', ['-c', `${line} --version`])).stdout).toBe(`${VERSION}\n`);
  expect(stdout).toMatch(
    /claude mcp add[^]*codex mcp add[^]*Claude Desktop.*Cursor[^]*"mcpServers"[^]*VS Code[^]*"servers"/,
  );
  expect([again.code, filesIn(HOME)]).toEqual([0, afterOnce]);
  await cli(['uninstall']);
  expect(filesIn(HOME)).toEqual(before);
  expect((await cli(['uninstall'])).stdout).toBe('Nothing was installed.\n');
});

test.each([
  ["someone else's folder", 'host/mine.js', 'precious', 'did not put there'],
  ['a newer installation', 'installed.json', '{"version": 2}', 'newer tabwitness'],
])('%s is refused untouched', async (_, name, content, cause) => {
  const user = newUser();
  mkdirSync(join(user.app, 'host'), {recursive: true});
  writeFileSync(join(user.app, name), content);
  const before = filesIn(user.HOME);

  expect((await user.install()).envelope.error.message).toContain(cause);
  await user.cli(['uninstall']);

  expect([filesIn(user.HOME), readFileSync(join(user.app, name), 'utf8')]).toEqual([before, content]);
});

test('an installed copy that Node runs directly finds the home folder that it was installed to', async () => {
  const {HOME, profile} = newUser();
  const home = join(HOME, 'elsewhere');
  await runCli(['install', '--user-data-dir', profile], {home, env: {HOME}});

  const {envelope} = await runCli(['doctor', '--json'], {bin: join(home, 'app/host/tabwitness.js'), env: {HOME}});

  expect(envelope.error.evidence.checks[0]).toEqual({link: 'installation', ok: true, detail: join(home, 'app')});
});

test("one profile's folder is not taken for the browser's", async () => {
  const {profile, cli} = newUser();
  mkdirSync(join(profile, 'Default'), {recursive: true});
  for (const name of ['Local State', 'Default/Preferences']) writeFileSync(join(profile, name), '{}');

  const {code, stderr} = await cli(['install', '--user-data-dir', join(profile, 'Default')]);

  expect([code, stderr]).toEqual([1, expect.stringContaining(`Give the folder above it, ${profile}.`)]);
});

describe('doctor', () => {
  const launcher = ({app}) => join(app, 'tabwitness-host');
  const inManifest = (from, to) => (user) => edit(manifestPath(user.profile), (text) => text.replace(from, to));
  const setVersion = (folder, version) => {
    for (const name of filesIn(folder).filter((each) => each.endsWith('.js')))
      edit(join(folder, name), (text) => text.replace(new RegExp(`(["'\`])${VERSION}\\1`, 'g'), `"${version}"`));
  };

  test.each([
    ['no installation', ({app}) => rmSync(app, {recursive: true}), /^installation: nothing is installed/],
    [
      'a deleted extension',
      ({app}) => rmSync(join(app, 'extension'), {recursive: true}),
      /^installation: .*manifest.json is missing/,
    ],
    ['a deleted host', ({app}) => rmSync(join(app, 'host', 'native.js')), /^host: .*Cannot find module/],
    ['a launcher that may not run', (user) => chmodSync(launcher(user), 0o600), /^host: .*EACCES/],
    [
      'a launcher that prints',
      (user) => edit(launcher(user), (text) => text.replace('\n', '\necho Hello\n')),
      /^host: .*not native messaging/,
    ],
    ['an old host', ({app}) => setVersion(join(app, 'host'), '0.0.1'), /^host: the installed host is 0.0.1/],
    ['a deleted manifest', ({profile}) => rmSync(manifestPath(profile)), /^manifest: .* is missing/],
    ['a damaged manifest', inManifest('{', ''), /^manifest: .* cannot be read/],
    ['a manifest for another host', inManifest('/app/', '/old/'), /^manifest: .* starts another host/],
    ['a manifest for another extension', inManifest('extension://', 'extension://a'), /^manifest: .* does not admit/],
  ])('names %s, and its fix mends it', async (_, damage, said) => {
    const user = newUser();
    await user.install();
    damage(user);

    expect(await user.diagnosis()).toEqual({
      code: 1,
      said: expect.stringMatching(said),
      fix: expect.stringContaining('tabwitness install'),
    });

    await user.install();
    expect(await user.diagnosis()).toMatchObject({
      said: expect.stringMatching(/^extension: /),
      fix: expect.stringContaining('Load unpacked'),
    });
  });

  test('names an old extension, which stop still reaches, and then a closed browser', async () => {
    const user = newUser();
    await user.install();
    setVersion(join(user.app, 'extension'), '0.0.1');
    const browser = await user.startBrowser();

    const mismatch = {
      said: expect.stringMatching(/^round trip: .*the extension is 0.0.1/),
      fix: expect.stringMatching(/^Update the extension/),
    };
    expect(await user.diagnosis()).toEqual({code: 1, ...mismatch});
    expect((await user.cli(['open', world.site.origin])).stderr).toMatch(
      /version mismatch.*\nnot sent\nhint: Update the extension/,
    );
    expect(await user.cli(['stop'])).toMatchObject({code: 0, stdout: 'stopped: true\n'});

    await browser.stop();
    expect(await user.diagnosis()).toEqual({
      code: 1,
      said: `browser: ${user.profile} is not running`,
      fix: 'Open the browser.',
    });
  });

  test("goes on when the system refuses to list the browser's folder, as macOS does", async () => {
    const user = newUser();
    await user.install();
    const refusing = join(world.folder(), 'refusing.cjs');
    writeFileSync(
      refusing,
      `const fs = require('node:fs'), list = fs.readdirSync;
      fs.readdirSync = (path, ...rest) => {
        if (path !== ${JSON.stringify(user.profile)}) return list(path, ...rest);
        throw Object.assign(new Error('EPERM: operation not permitted, scandir'), {code: 'EPERM'});
      };`,
    );
    const doctor = () => runCli(['doctor'], {env: {HOME: user.HOME, NODE_OPTIONS: `--require ${refusing}`}});

    const before = await doctor();
    await user.startBrowser();

    expect(before.stdout + before.stderr).toMatch(/BROKEN extension: .* cannot be listed/);
    expect(await doctor()).toMatchObject({code: 0});
  });

  test('passes once the Node that installed it is gone, and then names a stop', async () => {
    const user = newUser();
    await user.install();
    edit(launcher(user), (text) => text.replaceAll(process.execPath, '/gone/bin/node'));
    await user.startBrowser();

    expect(await user.diagnosis()).toEqual({code: 0});
    await user.cli(['stop']);
    expect(await user.diagnosis()).toMatchObject({said: 'round trip: profile default has been stopped'});
  });
});

test('the store zip is the built extension without its key', async () => {
  const path = join(world.folder(), 'store.zip');
  await runProgram(process.execPath, ['host/scripts/zip.mjs', path]);

  const files = unzipSync(readFileSync(path));

  const {key, ...manifest} = JSON.parse(readFileSync('dist/extension/manifest.json'));
  expect(key).toBeDefined();
  expect(JSON.parse(Buffer.from(files['manifest.json']))).toEqual(manifest);
  expect(Object.keys(files).sort()).toEqual(
    filesIn('dist/extension').filter((name) => statSync(join('dist/extension', name)).isFile()),
  );
});
