// Masks a call's reply and its record. The agent's own words are treated apart: `4820 •••• 4822` would tell it which
// guess was right.
import {maskDeep} from '../../../shared/secrets';
import {cover} from '../../../shared/secrets/spans';
import type {Call} from '../request/call';
import {knownSecrets} from './known';

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}

export function maskReply<Reply>({args, facts}: Call, reply: Reply): Reply {
  const {value, text, ...others} = args as Record<string, unknown>;
  const own = stringsIn(facts.element?.secret ? others : [value, text, others]);
  return maskDeep(reply, (each) => cover(each, knownSecrets.find(each, own)));
}

/** For what the agent sent, and for a reply that `maskReply` has already been through. */
export function maskForRecord<Value>({args}: Call, value: Value): Value {
  const given = stringsIn(args);
  return maskDeep(value, (text) => knownSecrets.hideAgentsOwn(text, given));
}
