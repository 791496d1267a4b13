// What differs between systems, tried with the errors and rules that they document.
import {execFileSync, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync, rmSync, writeFileSync} from 'node:fs';
import {createConnection, createServer} from 'node:net';
import {join} from 'node:path';
import {text} from 'node:stream/consumers';
import {despiteScanners} from '../../host/files';
import {installText} from '../../host/install/next-steps';
import {knownBrowsers} from '../../host/launch/browsers';
import {batchLauncher, FORWARD_TO, shellLauncher} from '../../host/launch/launcher';
import {sharedPlaces} from '../../host/launch/registration';
import {guardedPipes} from '../../host/sockets';
import {commandLine, shellOf} from '../../shared/request/shell';
import {freshFolder} from '../support/agent';

const folder = freshFolder();
afterAll(() => rmSync(folder, {recursive: true}));

const failing = (...codes) =>
  jest.fn(() => {
    if (codes.length) throw Object.assign(new Error('refused'), {code: codes.shift()});
  });

test('on Windows, a rename outlasts a virus scanner, and other errors are not retried', () => {
  const [scanned, missing, elsewhere] = [failing('EPERM', 'EBUSY'), failing('ENOENT'), failing('EPERM')];

  despiteScanners(scanned, 'win32');

  expect(() => despiteScanners(missing, 'win32')).toThrow('refused');
  expect(() => despiteScanners(elsewhere, 'linux')).toThrow('refused');
  expect([scanned, missing, elsewhere].map(({mock}) => mock.calls.length)).toEqual([3, 1, 1]);
});

describe('a guarded pipe', () => {
  const pipes = guardedPipes(process.platform === 'win32' ? '\\\\.\\pipe\\' : '/tmp/');
  const path = join(folder, 'sockets', 'one.sock');
  const pipeName = () => JSON.parse(readFileSync(path, 'utf8')).pipe;

  test('carries words both ways for whoever can read its file, and nothing for others', async () => {
    const served = jest.fn((socket) => socket.pipe(socket));
    const server = pipes.listen(path, served);

    const stranger = createConnection(pipeName()).end('x'.repeat(100));
    const own = await pipes.connect(path);

    expect([await text(stranger), await text(own.end('Hello'))]).toEqual(['', 'Hello']);
    expect(served).toHaveBeenCalledTimes(1);
    server.close();
  });

  test('is not mistaken for one that another program made under its old name', async () => {
    await once(pipes.listen(path, () => {}).close(), 'close');
    const squatter = createServer((socket) => socket.resume().end('y'.repeat(100))).listen(pipeName());

    await expect(pipes.connect(path)).rejects.toThrow('another program');
    squatter.close();
  });
});

describe('printed commands', () => {
  const AWKWARD = ["C:\\Users\\José O'Neil\\$x `y` ‘z’ & (1)\\a.js", '--', '--scope', 'mcp', '1kb', '@a'];
  const has = (program) => spawnSync(program, ['--version']).status === 0;

  for (const [shell, program, flags] of [
    ['Git Bash', 'bash', ['-c']],
    ['PowerShell', 'pwsh', ['-NoProfile', '-Command']],
  ]) {
    (has(program) ? test : test.skip)(`give a program its words unchanged in ${shell}`, () => {
      const script = join(folder, 'print words.cjs');
      writeFileSync(script, 'console.log(JSON.stringify(process.argv.slice(2)))');

      const line = commandLine([process.execPath, script, ...AWKWARD], shell);

      expect(JSON.parse(execFileSync(program, [...flags, line]))).toEqual(AWKWARD);
    });
  }

  test('on Windows are for the shell that ran install, and the settings are JSON', () => {
    const mcp = {command: 'C:\\Program Files\\node.exe', args: ['C:\\app\\tabwitness.js', 'mcp']};
    const installed = {extension_path: 'C:\\app\\extension', browsers: ['Chrome'], written: [], mcp};
    const printed = (env) => installText(installed, shellOf({platform: 'win32', env}));

    expect(printed({})).toContain(`  & 'C:\\Program Files\\node.exe' 'C:\\app\\tabwitness.js' doctor`);
    expect(printed({})).toContain(`codex mcp add tabwitness '--' 'C:\\Program Files\\node.exe'`);
    expect(printed({MSYSTEM: 'MINGW64'})).toContain(`  'C:\\Program Files\\node.exe' 'C:\\app\\tabwitness.js' doctor`);
    expect(
      printed({})
        .match(/\{.*\}/g)
        .map((json) => JSON.parse(json)),
    ).toEqual([{mcpServers: {tabwitness: mcp}}, {servers: {tabwitness: {type: 'stdio', ...mcp}}}]);
  });
});

describe('a browser with a profile folder of its own', () => {
  const placesOf = (program, platform) =>
    sharedPlaces(program, knownBrowsers({platform, env: {}}, '/me')).map(({registryKey, hostsIn}) =>
      (registryKey ?? hostsIn).replaceAll('\\', '/'),
    );

  test('needs a shared place only on Windows, or if it is Brave', () => {
    expect(placesOf('/usr/bin/chromium', 'linux')).toEqual([]);
    expect(placesOf('/opt/brave/brave', 'linux')).toEqual(['/me/.config/BraveSoftware/Brave-Browser']);
    expect(placesOf('/x/Brave Browser', 'darwin')).toEqual(['/me/Library/Application Support/Google/Chrome']);
    expect(placesOf('D:\\chrome.exe', 'win32')).toContain('HKCU/Software/Google/Chrome/NativeMessagingHosts');
  });

  test('is handed over by the registered launcher to the one that its environment names', () => {
    const isWindows = process.platform === 'win32';
    const [registered, own] = ['registered', 'own'].map((name) => {
      const [script, launcher] = [join(folder, `${name}.cjs`), join(folder, `${name}.bat`)];
      writeFileSync(script, `console.log('${name}', process.argv[2])`);
      const content = (isWindows ? batchLauncher : shellLauncher)(process.execPath, script, {}, {isHost: true});
      writeFileSync(launcher, content, {mode: 0o700});
      return launcher;
    });
    const start = (env) => execFileSync(registered, ['origin'], {env: {...process.env, ...env}, shell: isWindows});

    expect([start({}), start({[FORWARD_TO]: own})].map((said) => String(said).trim())).toEqual([
      'registered origin',
      'own origin',
    ]);
  });
});
