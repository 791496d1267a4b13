// Gathers an agent's claims, and the executions that bear on them, from every file of the ledger.
import {Failure} from '../../shared/request/failure';
import {isoTime, type Dossier, type Filed} from '../../shared/ledger/claims';
import type {Stored} from '../../shared/ledger/records';
import type {DossierQuery} from '../../shared/ledger/services';
import {LEDGER_LIMITS} from '../../shared/ledger/terms';
import {clip, quote} from '../../shared/text';
import {accessFor, type MayRead} from './access';
import {entriesOf} from './catalog';
import {ledgerFolder} from './folder';
import {recordAt, withAllDays, type Day, type Place, type AllDays} from './all-days';

const isAfter = (one: Place, other: Place) =>
  one.file === other.file ? one.span[0] > other.span[0] : one.file.name > other.file.name;

function placesOf(days: Day[], agent: string) {
  const claims = new Map<string, Place>();
  const checks = new Map<string, {latest: Place[]; passed?: Place}>();
  let executions = 0;
  let newest: Place | undefined;
  for (const {file, catalog} of days) {
    const own = catalog.agents[`:${agent}`];
    for (const [id, span] of entriesOf(own?.claims ?? {})) claims.set(id, {file, span});
    for (const [id, {count, latest, passed}] of entriesOf(own?.checks ?? {})) {
      const earlier = checks.get(id);
      const places = latest.map((span) => ({file, span})).reverse();
      checks.set(id, {
        latest: [...places, ...(earlier?.latest ?? [])].slice(0, LEDGER_LIMITS.executions),
        passed: passed ? {file, span: passed} : earlier?.passed,
      });
      executions += count;
      if (places[0] && (!newest || isAfter(places[0], newest))) newest = places[0];
    }
  }
  return {claims, checks, executions, newest};
}

/** The agents that have made claims, in one profile or in any, the latest first. */
function claimants(days: Day[], profile?: string): string[] {
  const times = days.flatMap(({catalog}) =>
    entriesOf(catalog.agents).flatMap(([agent, {claimedAt}]) =>
      entriesOf(claimedAt).flatMap(([where, at]) => (where === (profile ?? where) ? {agent, at} : [])),
    ),
  );
  return [...new Set(times.sort((a, b) => b.at - a.at).map(({agent}) => agent))];
}

function dossierOf({days, excluded}: AllDays, query: DossierQuery, mayRead: MayRead): Dossier {
  const {claims, checks, executions, newest} = placesOf(days, query.agent);
  const isOpen = ({profile, origin}: {profile: string; origin?: string}) => !origin || mayRead(profile, origin);
  const file = ({claim, place}: {claim: Stored<'claim'>; place: Place}): Filed => {
    const {latest: [last] = [], passed} = checks.get(claim.check_id ?? '') ?? {};
    // What was seen before an event was claimed may have been another event.
    const deciding = claim.event ? [passed, last].find((each) => each && isAfter(each, place)) : last;
    const execution = deciding && recordAt('execution', deciding);
    const {version, type, profile, clipped, ...declared} = claim;
    return {claim: declared, execution, runnable: isOpen(claim) && (!execution || isOpen(execution))};
  };

  const all = [...claims.values()].map((place) => ({place, claim: recordAt('claim', place)}));
  const wanted = all.filter(
    ({claim}) => (query.claim ?? claim.id) === claim.id && (query.check ?? claim.check_id) === claim.check_id,
  );
  const asked = query.claim ?? query.check;
  if (asked !== undefined && !wanted.length) {
    const known = all.flatMap(({claim}) => (query.claim ? claim.id : (claim.check_id ?? []))).slice(-20);
    throw new Failure('NOT_FOUND', `${quote(query.agent)} has no ${query.claim ? 'claim' : 'check'} ${quote(asked)}`, {
      hint: known.length ? `It has ${clip(known.map(quote).join(', '), 500)}.` : 'Declare one with claim.',
      evidence: excluded.total ? {subject: excluded.subject()} : undefined,
    });
  }
  const checkId = wanted[0]?.claim.check_id;
  const focus = () => ({
    executions: (checks.get(checkId ?? '')?.latest ?? []).map((place) => recordAt('execution', place)).filter(isOpen),
    claims: all.flatMap(({claim}) => (checkId && claim.check_id === checkId ? claim.id : [])),
  });
  const others = all.length ? [] : claimants(days).slice(0, 10);
  return {
    agent: query.agent,
    ledger: {
      path: ledgerFolder(),
      present: !!days.length,
      executions,
      newest: newest && isoTime(recordAt('execution', newest).at),
    },
    subject: {examined: days.reduce((sum, {catalog}) => sum + catalog.records, 0), ...excluded.subject()},
    claims: wanted.map(file),
    focus: asked === undefined ? undefined : focus(),
    others: others.length ? others : undefined,
  };
}

export const readDossier = (query: DossierQuery) =>
  withAllDays((allDays) => dossierOf(allDays, query, accessFor(query.agent)));

export const readDossiers = (profile: string, most: number) =>
  withAllDays((allDays) => {
    const agents = claimants(allDays.days, profile);
    const dossiers = agents.slice(0, most).map((agent) => dossierOf(allDays, {agent}, accessFor(agent)));
    return {dossiers, more: agents.length - dossiers.length};
  });
