import {writeFileSync} from 'node:fs';
import type {Envelope} from '../../shared/request/envelope';
import {Failure} from '../../shared/request/failure';
import {refusal} from '../../shared/request/reply';
import {stopFile} from '../paths';
import {knownProfiles, type Profile} from '../profiles';
import {reach} from './hosts';
import type {Link} from './link';

/** Stops every connected profile, none waiting for another. Undefined if there is none. */
export async function stopEverywhere(sendStop: (link: Link) => Promise<Envelope>): Promise<Envelope | undefined> {
  const stopOne = async (profile: Profile) => {
    const host = await reach(profile);
    if (host?.failure) throw host.failure;
    const reply = host && (await sendStop(host.link));
    host?.link.close();
    if (reply?.ok === false && reply.error.code !== 'PROTOCOL') throw new Error(reply.error.message);
    return reply;
  };
  try {
    const outcomes = await Promise.allSettled(knownProfiles().map(stopOne));
    const replies = outcomes.map((outcome) => {
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    });
    return replies.find(Boolean);
  } catch (error) {
    writeFileSync(stopFile(), '');
    const hint = `It stops as soon as it can, because ${stopFile()} has been written.`;
    return refusal('stop', new Failure('INTERNAL', Failure.from(error).message, {hint}));
  }
}
