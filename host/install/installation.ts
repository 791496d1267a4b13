// Where an installation is, and its record of what it wrote outside its own folder.
import {existsSync, readFileSync, realpathSync} from 'node:fs';
import {dirname, join, resolve} from 'node:path';
import {Failure} from '../../shared/request/failure';
import {knownBrowsers, type BrowserHere} from '../launch/browsers';
import {launcherPath} from '../launch/host-manifest';
import {homeFolder, INSTALL_RECORD} from '../paths';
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
    record: join(app, INSTALL_RECORD),
    extension: join(app, 'extension'),
    hostLauncher: launcherPath(app),
    command: launcherPath(app, 'tabwitness'),
  };
}

/** The words that run the installed command. On Windows few programs can start a batch file, so Node is named. */
export function installedCommand(platform = process.platform): [string, ...string[]] {
  const {app, command} = places();
  return platform === 'win32' ? [realpathSync(process.execPath), join(app, 'host', 'tabwitness.js')] : [command];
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
  const present = known.filter(({program, userDataDir}) => program ?? existsSync(userDataDir));
  // Whichever browser it is, on Windows it reads one of the usual keys.
  const keys = [...new Set(known.map(({registryKey}) => registryKey))];
  const named = userDataDirs
    .map(userDataDirFrom)
    .flatMap((folder) =>
      keys.map((registryKey) => ({name: folder, userDataDir: folder, hostsIn: folder, registryKey})),
    );
  // Brave looks for hosts in its usual place, whatever folder it is started with.
  const chosen = named.length ? [...named, ...present.filter(({name}) => name === 'Brave')] : present;
  return chosen.map((browser) => (browser.registryKey ? {...browser, hostsIn: places().app} : browser));
}

export const distinct = (browsers: BrowserHere[]) => [
  ...new Map(browsers.map((browser) => [`${browser.userDataDir} ${browser.registryKey ?? ''}`, browser])).values(),
];

export const readManifest = (path: string) =>
  Object(JSON.parse(readFileSync(path, 'utf8').trim())) as {name?: string; path?: string; allowed_origins?: string[]};
