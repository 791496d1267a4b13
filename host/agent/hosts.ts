// Finding the native hosts that are running, and choosing one.
import {Failure, messageOf} from '../../shared/request/failure';
import {VERSION} from '../../shared/product';
import type {Greeting} from '../../shared/request/wire';
import {homeFolder, socketPath} from '../paths';
import {knownProfiles, type Profile} from '../profiles';
import {Link} from './link';

/** A host that is there. One that cannot be talked to has a `failure` for a link. */
export type Host = Profile & ({link: Link; failure?: undefined} | {link?: undefined; failure: Failure});

export async function reach(profile: Profile, path = socketPath(homeFolder(), profile.id)): Promise<Host | undefined> {
  try {
    return {...profile, link: await Link.open(path)};
  } catch (error) {
    const {code, hung} = error as {code?: string; hung?: true};
    if (hung) {
      const hint = 'Restart the browser, or reload the extension at chrome://extensions.';
      return {
        ...profile,
        failure: new Failure('INTERNAL', `the browser of profile ${profile.name} does not answer`, {hint}),
      };
    }
    if (code !== 'EPERM' && code !== 'EACCES') return undefined;
    const hint = `Some agent sandboxes block Unix sockets: allow this one, or run tabwitness outside the sandbox.`;
    return {...profile, failure: new Failure('INTERNAL', `the socket is blocked: ${messageOf(error)}`, {hint})};
  }
}

/** The caller closes the links. */
export async function runningHosts(profiles = knownProfiles()): Promise<Host[]> {
  return (await Promise.all(profiles.map((profile) => reach(profile)))).filter((host) => !!host);
}

export function closeAll(hosts: Host[]) {
  for (const {link} of hosts) link?.close();
}

export function ambiguity(hosts: Host[]): Failure {
  const profiles = hosts.map(({name}) => name);
  return new Failure('AMBIGUOUS', `${hosts.length} browser profiles are connected: ${profiles.join(', ')}`, {
    hint: 'Ask the user which one, and start tabwitness with --profile NAME.',
    evidence: {profiles},
  });
}

const isOlder = (version: string, than: string) => version.localeCompare(than, 'en', {numeric: true}) < 0;

/** Names the part that is behind, unless all three are of one version. */
export function versionMismatch({host, extension}: Omit<Greeting, 'type'>, own = VERSION): Failure | undefined {
  if (host === own && extension === own) return undefined;
  const reload = 'reload the extension at chrome://extensions';
  const hint =
    isOlder(own, host) || isOlder(own, extension)
      ? `Update the tabwitness package, run \`tabwitness install\`, and ${reload}. Then restart the agent.`
      : host === own
        ? `Update the extension: run \`tabwitness install\`, and ${reload}.`
        : `Update the host: run \`tabwitness install\`, and ${reload}.`;
  const versions = `the extension is ${extension}, the host is ${host} and this package is ${own}`;
  return new Failure('INTERNAL', `version mismatch: ${versions}`, {hint});
}
