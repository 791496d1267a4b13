// A flow's secrets, which may go into ordinary fields. Only records hide them: a replay tells its targets apart by
// what the page shows, and an approval has to show what would be sent.
import {siteOf} from '../../../shared/ledger/terms';
import {MASK} from '../../../shared/view/outline';
import {KnownSecrets, maskDeep} from '../../../shared/secrets';

/** The parts of a record that may hold what was typed. */
const TELLING = ['target', 'args', 'element', 'destination', 'reply', 'summary', 'actual', 'read'];
const byAgent = new Map<string | undefined, KnownSecrets>();

export function withhold(agent: string, values: string[]) {
  const secrets = byAgent.get(agent) ?? new KnownSecrets(1);
  for (const value of values) secrets.learn(value);
  byAgent.set(agent, secrets);
}

export const withheldFrom = (agent: string) => byAgent.get(agent)?.all ?? [];

/** The site always stays, because it decides who may read the record. */
function addressWithout(secrets: KnownSecrets, url: string): string {
  const masked = secrets.hide(url);
  return siteOf(masked) === siteOf(url) ? masked : `${siteOf(url) ?? ''}/${MASK}`;
}

export function withoutWithheld<Told extends {agent?: string; url?: string}>(record: Told): Told {
  const secrets = byAgent.get(record.agent);
  if (!secrets) return record;
  const telling = Object.fromEntries(Object.entries(record).filter(([name]) => TELLING.includes(name)));
  return {...record, ...maskDeep(telling, secrets.mask), url: record.url && addressWithout(secrets, record.url)};
}
