import {Failure} from '../../../shared/request/failure';
import {answer} from '../../../shared/request/reply';
import {lastingProfiles} from '../../launch/lasting';
import {knownProfiles, renameProfile} from '../../profiles';
import {closeAll, runningHosts} from '../hosts';
import {show} from './output';
import type {CommonFlags} from './usage';

export async function listProfiles(flags: CommonFlags) {
  const started = performance.now();
  const hosts = await runningHosts();
  closeAll(hosts);
  const profiles = knownProfiles().map(({name, id}) => ({name, connected: hosts.some((host) => host.id === id)}));
  const lines = profiles.map(({name, connected}) => `${name.padEnd(16)} ${connected ? 'connected' : 'not connected'}`);
  const isolated = lastingProfiles();
  lines.push(...isolated.map((name) => `${name.padEnd(16)} isolated`));
  show(
    answer('profiles', {profiles, isolated: isolated.length ? isolated : undefined}, started),
    flags,
    lines.join('\n') || 'No browser profile has connected yet.',
  );
}

export async function rename({from, to}: {from?: string; to?: string}, flags: CommonFlags) {
  if (from === undefined || to === undefined)
    throw new Failure('PROTOCOL', 'profiles rename needs two names', {
      hint: 'Write `tabwitness profiles rename OLD NEW`.',
    });
  renameProfile(from, to);
  await listProfiles(flags);
}
