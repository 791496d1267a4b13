// Isolated profiles that have a name, and keep their logins from one run to the next.
import {existsSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {EXTENSION_ID} from '../../shared/product';
import {fold} from '../../shared/text';
import {removeFolder} from '../files';
import {homeFolder} from '../paths';
import {checkProfileName} from '../profiles';

const root = () => join(homeFolder(), 'isolated');

export const lastingProfiles = () => (existsSync(root()) ? readdirSync(root()).sort() : []);

export function lastingFolder(name: string): string {
  checkProfileName(name);
  return join(root(), fold(name));
}

/** Leaves only what sites have stored. The caller has made sure that no browser is using the folder. */
export async function clearLastRun(profile: string) {
  const leftovers = [
    // A lock from another machine, as a CI cache has, would keep the browser from starting.
    ...['SingletonLock', 'SingletonSocket', 'SingletonCookie'],
    // The tabs that were open, which would load again.
    join('Default', 'Sessions'),
    // A stop, which no headless browser has a popup to lift.
    join('Default', 'Local Extension Settings', EXTENSION_ID),
  ];
  await Promise.all(leftovers.map((name) => removeFolder(join(profile, name))));
}
