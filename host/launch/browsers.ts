// The browsers that can run the extension, and where each keeps its things.
import {existsSync} from 'node:fs';
import {homedir} from 'node:os';
import {delimiter, join} from 'node:path';

interface Places {
  /** Names on PATH, or paths under a folder of programs. */
  programs: string[];
  /** The folder of its profiles, under the system's folder for such things. */
  data: string;
}

interface Known {
  name: string;
  linux: Places;
  darwin: Places & {readsHostsOf?: string};
  win32: Places & {registry: string};
}

const app = (name: string) => [`${name}.app/Contents/MacOS/${name}`];

const KNOWN: Known[] = [
  {
    name: 'Chromium',
    linux: {programs: ['chromium', 'chromium-browser'], data: 'chromium'},
    darwin: {programs: app('Chromium'), data: 'Chromium'},
    win32: {programs: ['Chromium/Application/chrome.exe'], data: 'Chromium/User Data', registry: 'Chromium'},
  },
  {
    name: 'Chrome',
    linux: {programs: ['google-chrome', 'google-chrome-stable'], data: 'google-chrome'},
    darwin: {programs: app('Google Chrome'), data: 'Google/Chrome'},
    win32: {
      programs: ['Google/Chrome/Application/chrome.exe'],
      data: 'Google/Chrome/User Data',
      registry: 'Google\\Chrome',
    },
  },
  {
    name: 'Edge',
    linux: {programs: ['microsoft-edge', 'microsoft-edge-stable'], data: 'microsoft-edge'},
    darwin: {programs: app('Microsoft Edge'), data: 'Microsoft Edge'},
    win32: {
      programs: ['Microsoft/Edge/Application/msedge.exe'],
      data: 'Microsoft/Edge/User Data',
      registry: 'Microsoft\\Edge',
    },
  },
  {
    name: 'Brave',
    linux: {programs: ['brave-browser', 'brave'], data: 'BraveSoftware/Brave-Browser'},
    darwin: {programs: app('Brave Browser'), data: 'BraveSoftware/Brave-Browser', readsHostsOf: 'Google/Chrome'},
    win32: {
      programs: ['BraveSoftware/Brave-Browser/Application/brave.exe'],
      data: 'BraveSoftware/Brave-Browser/User Data',
      registry: 'Google\\Chrome',
    },
  },
  {
    name: 'Vivaldi',
    linux: {programs: ['vivaldi', 'vivaldi-stable'], data: 'vivaldi'},
    darwin: {programs: app('Vivaldi'), data: 'Vivaldi'},
    win32: {programs: ['Vivaldi/Application/vivaldi.exe'], data: 'Vivaldi/User Data', registry: 'Google\\Chrome'},
  },
];

export interface BrowserHere {
  name: string;
  /** Its program, if that is in a usual place. */
  program?: string;
  userDataDir: string;
  /** The folder whose NativeMessagingHosts it reads. On Windows it reads `registryKey` instead. */
  hostsIn: string;
  registryKey?: string;
}

/** Each known browser as it would be on this system, installed or not. */
export function knownBrowsers(
  {platform, env}: Pick<NodeJS.Process, 'platform' | 'env'> = process,
  home = homedir(),
): BrowserHere[] {
  const system = platform === 'darwin' || platform === 'win32' ? platform : 'linux';
  const {dataRoot, programRoots} = {
    linux: {
      dataRoot: env.CHROME_CONFIG_HOME || env.XDG_CONFIG_HOME || join(home, '.config'),
      programRoots: env.PATH?.split(delimiter) ?? [],
    },
    darwin: {
      dataRoot: join(home, 'Library/Application Support'),
      programRoots: ['/Applications', join(home, 'Applications')],
    },
    win32: {
      dataRoot: env.LOCALAPPDATA || join(home, 'AppData/Local'),
      programRoots: [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA],
    },
  }[system];

  return KNOWN.map((known) => {
    const {
      programs,
      data,
      readsHostsOf = data,
      registry,
    }: Places & {readsHostsOf?: string; registry?: string} = known[system];
    const paths = programs.flatMap((program) => programRoots.flatMap((root) => (root ? join(root, program) : [])));
    return {
      name: known.name,
      program: paths.find((path) => existsSync(path)),
      userDataDir: join(dataRoot, data),
      hostsIn: join(dataRoot, readsHostsOf),
      registryKey: registry && `HKCU\\Software\\${registry}\\NativeMessagingHosts`,
    };
  });
}
