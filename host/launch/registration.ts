// Lets a browser that is started with a profile folder of its own find the host.
import {existsSync} from 'node:fs';
import {homedir} from 'node:os';
import {join} from 'node:path';
import {privateFolder} from '../paths';
import {knownBrowsers, type BrowserHere} from './browsers';
import {hostKey, manifestPath, registry, writeForwarder, writeHostManifest} from './host-manifest';
import {FORWARD_TO} from './launcher';

/** It outlasts any one browser and any TABWITNESS_HOME, as the registration that names it does. */
export const forwarderFolder = () => join(homedir(), '.tabwitness', 'forwarder');

/** The places that a browser looks in whatever its profile folder is. Most have none. */
export function sharedPlaces(program: string, known: BrowserHere[]): BrowserHere[] {
  // On Windows, a program that is not one of the known ones reads one of their keys.
  const isKnown = known.some((browser) => browser.program === program);
  return known.filter(({name, registryKey, program: usual}) =>
    registryKey ? !isKnown || usual === program : name === 'Brave' && /brave/i.test(program),
  );
}

const isRegistered = ({hostsIn, registryKey}: BrowserHere) =>
  registryKey ? registry.has(hostKey(registryKey)) : existsSync(manifestPath(hostsIn));

/**
 * A shared place can name only one launcher. Every launcher therefore hands over to the one that the browser's
 * environment names, and where none is registered, one is put that does only that. Returns that environment.
 */
export function registerHost(program: string, profile: string, launcher: string, env = process.env): NodeJS.ProcessEnv {
  writeHostManifest(profile, launcher);
  const places = sharedPlaces(program, knownBrowsers({platform: process.platform, env}));
  if (!places.length) return env;
  const folder = privateFolder(forwarderFolder());
  const forwarder = writeForwarder(folder);
  const manifest = writeHostManifest(folder, forwarder);
  for (const {hostsIn, registryKey} of places.filter((place) => !isRegistered(place))) {
    if (registryKey) registry.set(hostKey(registryKey), manifest);
    else writeHostManifest(hostsIn, forwarder);
  }
  return {...env, [FORWARD_TO]: launcher};
}
