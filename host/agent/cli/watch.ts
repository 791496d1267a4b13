import {setTimeout as sleep} from 'node:timers/promises';
import {Failure} from '../../../shared/request/failure';
import {oneLine} from '../../../shared/request/render';
import type {Headline} from '../../../shared/request/wire';
import {knownProfiles, profileNamed, unknownProfile} from '../../profiles';
import {runningHosts} from '../hosts';
import {paint, type Colour} from './output';
import type {CommonFlags} from './usage';

const LOOK_AGAIN_MS = 500;

function colourOf(verdict: string): Colour {
  if (['changed', 'navigated', 'ok'].includes(verdict)) return 'green';
  return /^([A-Z_]+|intercepted|not_kept)$/.test(verdict) ? 'red' : 'yellow';
}

function lineOf({at, agent = '-', command, target, verdict, duration_ms}: Headline): string {
  const time = paint('dim', new Date(at).toTimeString().slice(0, 8));
  const what = oneLine([agent, command, target].filter(Boolean).join('  '));
  const took = duration_ms === undefined ? '' : paint('dim', `  ${duration_ms} ms`);
  return `${time}  ${what}  ${paint(colourOf(verdict), verdict)}${took}`;
}

/** Follows every profile, or the one named, as browsers come and go. It ends only when interrupted. */
export async function watch({profile, agent, json, isolated}: CommonFlags): Promise<never> {
  if (isolated)
    throw new Failure('PROTOCOL', 'an isolated browser is private to its agent', {hint: 'Leave out --isolated.'});
  const only = profile === undefined ? undefined : profileNamed(profile);
  if (profile !== undefined && !only) throw unknownProfile(profile);
  const print = (headline: Headline) => {
    if (agent === undefined || headline.agent === agent)
      console.log(json ? oneLine(JSON.stringify(headline)) : lineOf(headline));
  };

  const watched = new Set<string>();
  for (let isFirst = true; ; isFirst = false) {
    const unwatched = (only ? [only] : knownProfiles()).filter(({id}) => !watched.has(id));
    for (const {id, name, link, failure} of await runningHosts(unwatched)) {
      if (!link) {
        if (isFirst) console.error(`${failure.message}. ${failure.hint}`);
        continue;
      }
      watched.add(id);
      link.watch(print);
      link.once('close', () => {
        watched.delete(id);
        console.error(`Profile ${name} has gone.`);
      });
      console.error(`Watching profile ${name}.`);
    }
    if (isFirst && !watched.size) console.error('Waiting for a browser.');
    await sleep(LOOK_AGAIN_MS);
  }
}
