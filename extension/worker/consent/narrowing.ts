// Ends a running call when the user takes away the access that it was allowed under.
import {accessOf, isNarrower, rule, type Access, type AccessRequest} from '../../../shared/consent/policy';
import {Failure} from '../../../shared/request/failure';
import type {Call} from '../request/call';
import {policy} from './grants';
import {runningCalls} from './stop';

interface Allowed {
  request: AccessRequest;
  access?: Access;
}

const allowedUnder = new WeakMap<Call, Map<string, Allowed>>();

export function noteAllowed(call: Call, request: AccessRequest) {
  const {agent, origin, level} = request;
  const known = allowedUnder.get(call) ?? new Map<string, Allowed>();
  allowedUnder.set(call, known.set(`${level} ${origin}`, {request, access: accessOf(policy, agent, origin)}));
}

export function endCallsThatLostAccess() {
  for (const call of runningCalls) {
    for (const {request, access} of allowedUnder.get(call)?.values() ?? []) {
      const now = accessOf(policy, request.agent, request.origin) ?? 'never';
      if (!access || !isNarrower(now, access) || rule(policy, request) === 'allow') continue;
      const message = `the user narrowed the access to ${request.origin} while this ran`;
      call.deadline.abort(new Failure('PERM_DENIED', message, {evidence: {access: now}}));
    }
  }
}
