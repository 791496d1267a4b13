import {execFileSync, spawnSync} from 'node:child_process';
import {writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {EXTENSION_ID, HOST_NAME} from '../../shared/product';
import {privateFolder} from '../paths';
import {batchLauncher, FORWARDERS, shellLauncher} from './launcher';

const isWindows = process.platform === 'win32';

export const EXTENSION_ORIGIN = `chrome-extension://${EXTENSION_ID}/`;
export const launcherPath = (folder: string, name = 'tabwitness-host') =>
  join(folder, isWindows ? `${name}.bat` : name);
export const manifestPath = (userDataDir: string) => join(userDataDir, 'NativeMessagingHosts', `${HOST_NAME}.json`);

/** Writes the script that Chrome runs to start the host, and returns its path. */
export function writeLauncher(folder: string, script: string, env: Record<string, string>, name?: string): string {
  const path = launcherPath(folder, name);
  const text = (isWindows ? batchLauncher : shellLauncher)(process.execPath, script, env, {isHost: name === undefined});
  writeFileSync(path, text, {mode: 0o700});
  return path;
}

/** Writes a launcher that can only hand over to another, and returns its path. */
export function writeForwarder(folder: string): string {
  const path = launcherPath(folder);
  writeFileSync(path, isWindows ? FORWARDERS.batch.join('\r\n') : FORWARDERS.shell.join('\n'), {mode: 0o700});
  return path;
}

/** Tells the browser that uses `userDataDir` how to start the host. */
export function writeHostManifest(userDataDir: string, launcher: string): string {
  const path = manifestPath(userDataDir);
  const manifest = {
    name: HOST_NAME,
    description: 'Connects agents to the tabwitness extension.',
    path: launcher,
    type: 'stdio',
    allowed_origins: [EXTENSION_ORIGIN],
  };
  privateFolder(dirname(path));
  writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
  return path;
}

export const hostKey = (registryKey: string) => `${registryKey}\\${HOST_NAME}`;

/** Windows names each host's manifest in the registry. */
export const registry = {
  set: (key: string, manifest: string) =>
    execFileSync('reg', ['add', key, '/ve', '/d', manifest, '/f'], {stdio: 'pipe'}),
  // reg prints in the console's code page, so it does the comparing.
  holds: (key: string, manifest: string) => spawnSync('reg', ['query', key, '/f', manifest, '/d', '/e']).status === 0,
  has: (key: string) => spawnSync('reg', ['query', key]).status === 0,
  remove: (key: string) => execFileSync('reg', ['delete', key, '/f'], {stdio: 'pipe'}),
};
