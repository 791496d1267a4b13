// What each kind of site access allows, and which of the user's grants applies to an agent.
import type {Level} from '../commands/define';
import {lastingName} from '../request/agent-names';

/** Narrowest first. */
export const ACCESSES = ['never', 'read', 'draft', 'review', 'ask', 'act'] as const;
export type Access = (typeof ACCESSES)[number];

/**
 * What is asked about even where ordinary actions are not. `address` is one that may carry another site's text.
 * `harmless` is a kind of request that looks like a write, such as a search or an autosave.
 */
export type Power = 'eval' | 'clipboard' | 'network' | 'upload' | 'address' | 'harmless';

/** With no `agent`, it is for every agent. */
interface Scoped {
  origin: string;
  agent?: string;
}

export interface Grant extends Scoped {
  access: Access;
  /** When it lapses, in milliseconds since 1970. */
  until?: number;
}

/** A remembered yes to one power. */
export interface Allowance extends Scoped {
  power: Power;
  /** For `harmless`: the kind of request, as `kindOfRequest` names it. */
  request?: string;
}

export const POLICY_VERSION = 1;

export interface Policy {
  version: number;
  grants: Grant[];
  allowances: Allowance[];
}

export const NO_POLICY: Policy = {version: POLICY_VERSION, grants: [], allowances: []};

/** `choose`: the user has not said yet what access the site has. */
type Ruling = 'allow' | 'deny' | 'ask' | 'choose';

const TABLE: Record<Access, Record<Level, Ruling>> = {
  never: {none: 'deny', local_state: 'deny', external: 'deny', process: 'deny'},
  read: {none: 'allow', local_state: 'deny', external: 'deny', process: 'deny'},
  draft: {none: 'allow', local_state: 'allow', external: 'allow', process: 'deny'},
  review: {none: 'allow', local_state: 'allow', external: 'allow', process: 'ask'},
  ask: {none: 'allow', local_state: 'allow', external: 'ask', process: 'ask'},
  act: {none: 'allow', local_state: 'allow', external: 'allow', process: 'ask'},
};

export const isSite = (origin: string) => /^https?:\/\//.test(origin);
const covers = (rule: Scoped, agent: string, origin: string) =>
  rule.origin === origin && [undefined, agent, lastingName(agent)].includes(rule.agent);
const isSameScope = (a: Scoped, b: Scoped) => a.origin === b.origin && a.agent === b.agent;

export const isNarrower = (a: Access, b: Access) => ACCESSES.indexOf(a) < ACCESSES.indexOf(b);

/** Whether Chrome blocks the site's writing requests in an agent's tab. */
export const blocksWrites = (access?: Access) => !!access && isNarrower(access, 'ask');

/** A grant for some minutes overrides a lasting one. A rule for one agent overrides the rule for all agents. */
export function accessOf({grants}: Policy, agent: string, origin: string, now = Date.now()): Access | undefined {
  const fitting = grants.filter((grant) => covers(grant, agent, origin) && (grant.until ?? Infinity) > now);
  const strongest =
    fitting.find(({until}) => until) ??
    fitting.find((grant) => grant.agent === agent) ??
    fitting.find((grant) => grant.agent !== undefined) ??
    fitting[0];
  return strongest?.access;
}

/** Every site that has access for the agent. */
export function sitesOf({grants}: Policy, agent: string, now = Date.now()): Map<string, Access> {
  const bySite = new Map<string, Grant[]>();
  for (const grant of grants) bySite.set(grant.origin, [...(bySite.get(grant.origin) ?? []), grant]);
  const sites = new Map<string, Access>();
  for (const [origin, own] of bySite) {
    const access = accessOf({...NO_POLICY, grants: own}, agent, origin, now);
    if (access) sites.set(origin, access);
  }
  return sites;
}

/** The kinds of request that the user has called harmless on the site. */
export const harmlessRequests = ({allowances}: Policy, agent: string, origin: string) =>
  allowances.flatMap((each) => (covers(each, agent, origin) && each.request ? [each.request] : []));

export interface AccessRequest {
  agent: string;
  origin: string;
  level: Level;
  power?: Power;
  /** The page loaded with its writing requests already blocked, so it holds no open socket. */
  isSealed?: boolean;
  /** It opens an address that probably changes something, as a link that deletes does. */
  writesByGet?: boolean;
}

export function rule(policy: Policy, request: AccessRequest, now = Date.now()): Ruling {
  const {agent, origin, level, power, isSealed, writesByGet} = request;
  if (!isSite(origin)) return origin === 'about:blank' && level === 'none' ? 'allow' : 'deny';
  const access = accessOf(policy, agent, origin, now);
  if (!access) return 'choose';
  const ruling = TABLE[access][level];
  if (ruling === 'deny') return ruling;
  if (blocksWrites(access) && level !== 'none' && !isSealed) return 'ask';
  if (writesByGet && access !== 'act') return 'ask';
  if (!power) return ruling;
  const isRemembered = policy.allowances.some((each) => covers(each, agent, origin) && each.power === power);
  if (power === 'address') return access === 'act' || isRemembered ? ruling : 'ask';
  return isRemembered && mayRemember(access, power) ? 'allow' : 'ask';
}

export const mayRemember = (access: Access, power: Power) =>
  power === 'address' || (access === 'act' && power !== 'upload');

/** Agents' own rules stay. Any that is wider than a new rule for all of them is lowered to it. */
export function withGrant(policy: Policy, grant: Grant, now = Date.now()): Policy {
  const afterGrant = (each: Grant): Grant[] => {
    if ((each.until ?? Infinity) <= now) return [];
    if (grant.until) return isSameScope(each, grant) && each.until ? [] : [each];
    if (isSameScope(each, grant)) return [];
    const isTooWide =
      each.agent !== undefined && covers(grant, each.agent, each.origin) && isNarrower(grant.access, each.access);
    if (!isTooWide) return [each];
    return each.until ? [] : [{...each, access: grant.access}];
  };
  return {...policy, grants: [...policy.grants.flatMap(afterGrant), grant]};
}

/** What was remembered for a site goes with its last grant. */
export function withoutGrant(policy: Policy, gone: Pick<Grant, 'origin' | 'agent' | 'until'>): Policy {
  // Minutes that were given on top of a lasting grant must not outlive it.
  const isGone = (each: Grant) =>
    gone.until
      ? isSameScope(each, gone) && !!each.until
      : isSameScope(each, gone) || (each.origin === gone.origin && !!each.until);
  const grants = policy.grants.filter((each) => !isGone(each));
  const allowances = policy.allowances.filter(({origin}) => grants.some((each) => each.origin === origin));
  return {...policy, grants, allowances};
}

export function withoutAllowance(policy: Policy, gone: Allowance): Policy {
  const allowances = policy.allowances.filter(
    (each) => !isSameScope(each, gone) || each.power !== gone.power || each.request !== gone.request,
  );
  return {...policy, allowances};
}

export const withAllowance = (policy: Policy, allowance: Allowance): Policy => ({
  ...policy,
  allowances: [...withoutAllowance(policy, allowance).allowances, allowance],
});

/** Whether anything in the address, beyond the site's name, could be a message. */
export const hasRoomForData = ({href, origin}: URL) => href !== `${origin}/`;
