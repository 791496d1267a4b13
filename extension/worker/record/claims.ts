// Declaring a claim, and verifying it.
import type {Condition} from '../../../shared/commands/condition';
import {Failure} from '../../../shared/request/failure';
import {judgeClaim} from '../../../shared/ledger/claims';
import type {Claim} from '../../../shared/ledger/records';
import type {DossierQuery} from '../../../shared/ledger/services';
import {parseSite, siteOf} from '../../../shared/ledger/terms';
import type {Result} from '../../../shared/commands/results';
import {parseTarget} from '../../../shared/view/target';
import {quote} from '../../../shared/text';
import {recordId} from './activity';
import type {Call, Handler} from '../request/call';
import {evaluate} from '../view/conditions';
import {canRead} from '../consent/reading';
import {askHost} from '../request/host';
import {locate, search} from '../view/locate';
import {maskForRecord} from '../secrets/reply';
import {documentGone} from '../tab/page';
import {withoutWithheld} from './withheld';
import {presentFor} from './present';
import {digestOf, runCheck} from './run-check';

export const dossierFor = ({agent}: Call, query: Omit<DossierQuery, 'agent'>) =>
  askHost('readDossier', {agent: agent.name, claim: query.claim, check: query.check});

/** A claim outlives the refs of the page that it was made on, so its check names elements in words. */
async function lasting(call: Call, target?: string): Promise<string | undefined> {
  if (!target || !/^(ref|point)$/.test(parseTarget(target).kind)) return target;
  const {role, name, handle} = await locate(call, {target}, 'watching');
  const {found, total} = await search(call, {kind: 'named', role, name}, {frame: call.tab.main}, {});
  if (name && total === 1 && found[0]?.summary.handle === handle) return `${role} ${quote(name)}`;
  throw new Failure('PROTOCOL', `claim: ${target} has no name of its own, and a check has to outlive its refs`, {
    hint: 'Name it with a role and name and within, or with id: or css:.',
  });
}

/** A guess at a secret would otherwise be kept in the ledger, though the check could never run. */
async function refuseIfSecret(call: Call, check: Condition) {
  if (!check.target || !(check.value || check.text)) return;
  await evaluate(call, check).catch((error: unknown) => {
    if (call.testedSecret) throw error;
  });
}

async function recordClaim(claim: Omit<Claim, 'check_id' | 'at'>): Promise<Claim> {
  const {origin, check} = claim;
  // A part that is false says the same as one that is left out.
  const parts = Object.entries<unknown>(check ?? {}).filter(([, part]) => part !== undefined && part !== false);
  const check_id = origin && check && (await digestOf([origin, parts.sort()], 12));
  const recorded = {...claim, at: Date.now(), check_id};
  await askHost('recordClaim', recorded);
  return recorded;
}

export const claim: Handler<'claim'> = async (call) => {
  const {agent, args} = call;
  const {id, status, event, site} = args;
  if (args.tab !== undefined || (call.ownTab && !call.tab.main.id)) await call.attach();
  const open = call.ownTab && siteOf(call.originOf(call.tab.main));
  const origin = site ? parseSite(site) : open;
  const check = args.check && {
    ...args.check,
    target: await lasting(call, args.check.target),
    within: await lasting(call, args.check.within),
  };
  if (check && open && open === origin && canRead(agent, open)) await refuseIfSecret(call, check);

  const words = maskForRecord(call, {claim: args.claim, check});
  if (JSON.stringify(words.check) !== JSON.stringify(check)) {
    throw new Failure('PROTOCOL', 'claim: the check holds a secret, which the ledger does not keep', {
      hint: 'Leave that part out. In a url, * stands for any value.',
    });
  }
  await recordClaim({id, agent: agent.name, ...words, status, event: event || undefined, origin});
  const dossier = await dossierFor(call, {claim: id});
  const [filed] = dossier.claims;
  if (!filed) throw new Failure('INTERNAL', 'the claim is not in the ledger');
  const present = filed.execution && (await presentFor(agent, dossier, call.signal));
  return judgeClaim(filed, present?.probeOf);
};

export async function verifyClaim(call: Call, id: string): Promise<Result<'verify'>> {
  const [filed] = (await dossierFor(call, {claim: id})).claims;
  const check = filed?.claim.check;
  if (!check)
    throw new Failure('PROTOCOL', `verify: the claim ${quote(id)} names no check`, {
      hint: 'Declare it again, with check.',
    });
  const frame = await call.document();
  const origin = call.originOf(frame);
  if (!siteOf(origin) || origin !== (filed.claim.origin ?? origin)) {
    throw new Failure(
      'NOT_ACTIONABLE',
      `the claim is about ${filed.claim.origin ?? 'a web page'}, and the tab is at ${origin}`,
      {
        hint: 'Open its site, or declare it again on the site where it can be checked.',
      },
    );
  }
  const {check_id = ''} = filed.claim.origin ? filed.claim : await recordClaim({...filed.claim, origin});
  const url = call.tab.mask(frame.url);
  const run = await runCheck(call, check);
  if (!frame.alive) throw documentGone();
  const execution = recordId();
  const recorded = withoutWithheld({
    id: execution,
    at: Date.now(),
    agent: call.agent.name,
    check_id,
    origin,
    url,
    tab: call.tab.id,
    document: frame.loaderId,
    ...run,
  });
  await askHost('recordExecution', recorded);

  const {passed, actual} = run;
  if (passed) return {holds: true, url, actual, claim: id, state: 'proven', check, check_id, execution};
  const state = filed.claim.event && filed.execution?.passed ? 'proven' : 'failing';
  throw new Failure('ASSERTION_FAILED', `the check of ${quote(id)} does not hold: ${actual}`, {
    evidence: {expected: check, actual, claim: id, state, check_id, execution},
  });
}
