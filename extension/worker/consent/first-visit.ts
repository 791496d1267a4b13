// Asks the user which access a site gets.
import {accessOf} from '../../../shared/consent/policy';
import type {Call} from '../request/call';
import {changedMeanwhile, questionAbout, shownTarget, survey} from './approval';
import type {Proposal} from './authorize';
import {knowAddress} from './carry';
import {policy} from './grants';
import {ask, denial} from './queue';

interface FirstVisit {
  carriesFrom?: string[];
  showsForm?: boolean;
}

/**
 * One question covers a first visit: the address, or the form that goes there, is shown with it and is not asked about
 * again. Returns whether the user answered this very question.
 */
export async function chooseAccess(call: Call, proposal: Proposal, {carriesFrom, showsForm}: FirstVisit = {}) {
  const {name} = call.agent;
  const {origin, url} = proposal;
  const before = showsForm ? await survey(call, proposal) : undefined;
  const answer = await ask(call, {
    key: JSON.stringify(['site', name, origin, before?.key]),
    question: {
      ...questionAbout(call, proposal),
      ...(before && (await shownTarget(call, proposal, before))),
      kind: 'site',
      reaches: ['agent', 'always'],
      carriesFrom,
    },
    isMoot: () => !!accessOf(policy, name, origin),
    onAllow: () => url && knowAddress(name, url),
  });
  if (answer && !answer.allow) throw denial(answer, `the user denied access to ${origin}`);
  if (before && (await survey(call, proposal)).key !== before.key) throw changedMeanwhile();
  return !!answer;
}
