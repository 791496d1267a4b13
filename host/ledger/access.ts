// Whose history an agent may read. Each profile's extension keeps a copy of its site access here, so the same rule
// holds with no browser running. The copy decides nothing but what is read from the ledger.
import {ISOLATED} from '../../shared/ledger/records';
import type {AccessCopy} from '../../shared/ledger/services';
import {ACCESSES, NO_POLICY, rule} from '../../shared/consent/policy';
import {z} from '../../shared/zod';
import {storedFile} from '../stored-file';
import {inLedger} from './folder';

const grant = z.object({
  origin: z.string(),
  access: z.enum(ACCESSES),
  agent: z.string().optional(),
  until: z.number().optional(),
});
const accessCopy = z.object({grants: z.array(grant), everything: z.boolean()});
const copyOf = (profile: string) => storedFile(inLedger('access', `${encodeURIComponent(profile)}.json`), accessCopy);

export function mirrorAccess(profile: string, copy: AccessCopy) {
  if (profile === ISOLATED) return;
  try {
    copyOf(profile).write(copy);
  } catch (error) {
    // An old copy may allow what the user has just withdrawn.
    copyOf(profile).remove();
    throw error;
  }
}

export type MayRead = (profile: string, origin: string) => boolean;

/** What an isolated browser did is open to all, as such a browser is. */
export function accessFor(agent: string): MayRead {
  const copies = new Map<string, AccessCopy | undefined>([[ISOLATED, {grants: [], everything: true}]]);
  return (profile, origin) => {
    if (!copies.has(profile)) copies.set(profile, copyOf(profile).read());
    const {grants = [], everything = false} = copies.get(profile) ?? {};
    return everything || rule({...NO_POLICY, grants}, {agent, origin, level: 'none'}) === 'allow';
  };
}
