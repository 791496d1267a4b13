import {writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {EXTENSION_ID, HOST_NAME} from '../../shared/product';
import {privateFolder} from '../paths';
import {batchLauncher, shellLauncher} from './launcher';

const isWindows = process.platform === 'win32';

export const EXTENSION_ORIGIN = `chrome-extension://${EXTENSION_ID}/`;
export const launcherPath = (folder: string, name = 'tabwitness-host') =>
  join(folder, isWindows ? `${name}.bat` : name);
export const manifestPath = (userDataDir: string) => join(userDataDir, 'NativeMessagingHosts', `${HOST_NAME}.json`);

/** Writes the script that Chrome runs to start the host, and returns its path. */
export function writeLauncher(folder: string, script: string, env: Record<string, string>, name?: string): string {
  const path = launcherPath(folder, name);
  writeFileSync(path, (isWindows ? batchLauncher : shellLauncher)(process.execPath, script, env), {mode: 0o700});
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
