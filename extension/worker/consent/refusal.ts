import {accessOf, isSite, type AccessRequest} from '../../../shared/consent/policy';
import {Failure} from '../../../shared/request/failure';
import {policy} from './grants';

export function refusalOf({agent, origin, level}: AccessRequest): Failure {
  const access = accessOf(policy, agent, origin);
  if (!isSite(origin))
    return new Failure('PERM_DENIED', 'agents may use only http and https pages', {hint: 'Open one with open.'});
  const allowed = access === 'never' ? 'no access' : `${access} access`;
  const wanted = access === 'never' ? '' : `, which does not allow a call of level ${level}`;
  return new Failure('PERM_DENIED', `the user gave ${allowed} to ${origin}${wanted}`, {evidence: {access, level}});
}
