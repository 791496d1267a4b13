import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';

const ON_PATH = [
  ...['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
  ...['microsoft-edge', 'microsoft-edge-stable', 'brave-browser', 'brave'],
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser'];
const WINDOWS_PROGRAMS = [
  'Google\\Chrome\\Application\\chrome.exe',
  'Chromium\\Application\\chrome.exe',
  'Microsoft\\Edge\\Application\\msedge.exe',
  'BraveSoftware\\Brave-Browser\\Application\\brave.exe',
];

function usualPlaces(): string[] {
  const {env, platform} = process;
  if (platform === 'darwin') return MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`);
  const [names, folders] =
    platform === 'win32'
      ? [WINDOWS_PROGRAMS, [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA]]
      : [ON_PATH, env.PATH?.split(delimiter) ?? []];
  return names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));
}

export const findBrowser = () => process.env.TABWITNESS_BROWSER || usualPlaces().find((path) => existsSync(path));
