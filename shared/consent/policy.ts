// What each kind of site access allows, and which of the user's grants speaks for an agent.
import type {Level} from '../commands/define';

/** Narrowest first. */
export const ACCESSES = ['never', 'read', 'draft', 'ask', 'act'] as const;
export type Access = (typeof ACCESSES)[number];

/** What is asked about even where ordinary actions are not. `address` is one that may carry another site's text. */
export type Power = 'eval' | 'clipboard' | 'network' | 'upload' | 'address';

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
  ask: {none: 'allow', local_state: 'allow', external: 'ask', process: 'ask'},
  act: {none: 'allow', local_state: 'allow', external: 'allow', process: 'ask'},
};

export const isSite = (origin: string) => /^https?:\/\//.test(origin);
const covers = (rule: Scoped, agent: string, origin: string) =>
  rule.origin === origin && (rule.agent ?? agent) === agent;
const isSameScope = (a: Scoped, b: Scoped) => a.origin === b.origin && a.agent === b.agent;
const widthOf = ({access}: Grant) => ACCESSES.indexOf(access);

/** A grant that lapses speaks before a lasting one, and an agent's own before everyone's. */
export function accessOf({grants}: Policy, agent: string, origin: string, now = Date.now()): Access | undefined {
  const fitting = grants.filter((grant) => covers(grant, agent, origin) && (grant.until ?? Infinity) > now);
  return (fitting.find(({until}) => until) ?? fitting.find((grant) => grant.agent !== undefined) ?? fitting[0])?.access;
}

export interface AccessRequest {
  agent: string;
  origin: string;
  level: Level;
  power?: Power;
  /** The page loaded with its writing requests already blocked, so it holds no open socket. */
  isSealed?: boolean;
}

export function rule(policy: Policy, {agent, origin, level, power, isSealed}: AccessRequest, now = Date.now()): Ruling {
  if (!isSite(origin)) return origin === 'about:blank' && level === 'none' ? 'allow' : 'deny';
  const access = accessOf(policy, agent, origin, now);
  if (!access) return 'choose';
  const ruling = TABLE[access][level];
  if (ruling === 'deny') return ruling;
  if (access === 'draft' && level === 'external' && !isSealed) return 'ask';
  if (!power) return ruling;
  const isRemembered = policy.allowances.some((each) => covers(each, agent, origin) && each.power === power);
  if (power === 'address') return access === 'act' || isRemembered ? ruling : 'ask';
  return isRemembered && mayRemember(access, power) ? 'allow' : 'ask';
}

export const mayRemember = (access: Access, power: Power) =>
  power === 'address' || (access === 'act' && power !== 'upload');

/** Narrowing a site for everyone leaves no agent with more. Widening it leaves an agent that was given less as it is. */
export function withGrant(policy: Policy, grant: Grant, now = Date.now()): Policy {
  const isReplaced = (each: Grant) =>
    grant.until
      ? isSameScope(each, grant) && !!each.until
      : isSameScope(each, grant) ||
        (each.origin === grant.origin && grant.agent === undefined && widthOf(each) >= widthOf(grant));
  const kept = policy.grants.filter((each) => !isReplaced(each) && (each.until ?? Infinity) > now);
  return {...policy, grants: [...kept, grant]};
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
  const allowances = policy.allowances.filter((each) => !isSameScope(each, gone) || each.power !== gone.power);
  return {...policy, allowances};
}

export const withAllowance = (policy: Policy, allowance: Allowance): Policy => ({
  ...policy,
  allowances: [...withoutAllowance(policy, allowance).allowances, allowance],
});

/** Whether anything in the address, beyond the site's name, could be a message. */
export const hasRoomForData = ({href, origin}: URL) => href !== `${origin}/`;
