// Where an installation is, and its record of what it wrote outside its own folder.
import {execFileSync, spawnSync} from 'node:child_process';
import {existsSync, readFileSync} from 'node:fs';
import {dirname, join, resolve} from 'node:path';
import {Failure} from '../../shared/request/failure';
import {HOST_NAME} from '../../shared/product';
import {knownBrowsers, type BrowserHere} from '../launch/browsers';
import {launcherPath} from '../launch/host-manifest';
import {homeFolder} from '../paths';
import {readStored} from '../stored';

interface InstallRecord {
  browsers: BrowserHere[];
  /** Folders that were made to hold a manifest. */
  folders: string[];
}

export function places() {
  const app = join(homeFolder(), 'app');
  return {
    app,
    record: join(app, 'installed.json'),
    extension: join(app, 'extension'),
    hostLauncher: launcherPath(app),
    command: launcherPath(app, 'tabwitness'),
  };
}

export function readRecord(): InstallRecord | undefined {
  const {app, record} = places();
  if (!existsSync(record)) return undefined;
  const isWhole = ({browsers, folders}: Partial<InstallRecord>) => Array.isArray(browsers) && Array.isArray(folders);
  return readStored(record, isWhole, `Delete ${app} and run \`tabwitness install\`.`);
}

function userDataDirFrom(given: string): string {
  if (!given.trim())
    throw new Failure('PROTOCOL', '--user-data-dir is empty', {hint: "Give the folder of the browser's profiles."});
  const folder = resolve(given);
  if (!existsSync(join(folder, 'Preferences')) || !existsSync(join(dirname(folder), 'Local State'))) return folder;
  throw new Failure('PROTOCOL', `${folder} is one profile`, {hint: `Give the folder above it, ${dirname(folder)}.`});
}

/** The browsers that keep their profiles in the folders given, or else all that are on this system. */
export function browsersAt(userDataDirs: string[]): BrowserHere[] {
  const known = knownBrowsers();
  const chosen = userDataDirs.length
    ? userDataDirs.flatMap((given) => {
        const folder = userDataDirFrom(given);
        // Whichever browser it is, on Windows it reads one of the usual keys.
        const keys = new Set(known.map(({registryKey}) => registryKey));
        return [...keys].map((registryKey) => ({name: folder, userDataDir: folder, hostsIn: folder, registryKey}));
      })
    : known.filter(({program, userDataDir}) => program ?? existsSync(userDataDir));
  return chosen.map((browser) => (browser.registryKey ? {...browser, hostsIn: places().app} : browser));
}

export const distinct = (browsers: BrowserHere[]) => [
  ...new Map(browsers.map((browser) => [`${browser.userDataDir} ${browser.registryKey ?? ''}`, browser])).values(),
];

export const readManifest = (path: string) =>
  Object(JSON.parse(readFileSync(path, 'utf8').trim())) as {name?: string; path?: string; allowed_origins?: string[]};

export const hostKey = (registryKey: string) => `${registryKey}\\${HOST_NAME}`;

/** Windows names each host's manifest in the registry. */
export const registry = {
  set: (key: string, manifest: string) =>
    execFileSync('reg', ['add', key, '/ve', '/d', manifest, '/f'], {stdio: 'pipe'}),
  // reg prints in the console's code page, so it does the comparing.
  holds: (key: string, manifest: string) => spawnSync('reg', ['query', key, '/f', manifest, '/d', '/e']).status === 0,
  remove: (key: string) => execFileSync('reg', ['delete', key, '/f'], {stdio: 'pipe'}),
};
