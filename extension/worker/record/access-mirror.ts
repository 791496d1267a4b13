// Keeps the host's copy of site access current. It decides whose history an agent may read.
import type {Policy} from '../../../shared/consent/policy';
import {consentChanges} from '../consent/changes';
import {grantsRestored, isolated, policy} from '../consent/grants';
import {askHost, connection, connectionChanges} from '../request/host';

let mirrored: {policy: Policy; isolated: boolean} | undefined;

/** It goes out in the same turn as the change, so no later request reaches the host ahead of it. */
function mirrorAccess() {
  if (!connection.connected) mirrored = undefined;
  else if (mirrored?.policy !== policy || mirrored.isolated !== isolated) {
    mirrored = {policy, isolated};
    askHost('mirrorAccess', {grants: policy.grants, everything: isolated}).catch(() => (mirrored = undefined));
  }
}

export function keepAccessMirrored() {
  void grantsRestored.then(() => {
    for (const source of [consentChanges, connectionChanges]) source.addEventListener('change', mirrorAccess);
    mirrorAccess();
  });
}
