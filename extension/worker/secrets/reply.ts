// Masks a call's reply and its record. The agent's own words are treated apart: `4820 •••• 4822` would tell it which
// guess was right.
import type {Envelope} from '../../../shared/request/envelope';
import {bodyOf} from '../../../shared/request/reply';
import {maskBody, maskDeep} from '../../../shared/secrets';
import {cover} from '../../../shared/secrets/spans';
import type {Call} from '../request/call';
import {knownSecrets} from './known';

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}

export function maskReply({args, facts}: Call, reply: Envelope): Envelope {
  const {value, text, ...others} = args as Record<string, unknown>;
  const own = stringsIn(facts.element?.secret ? others : [value, text, others]);
  const masked = maskDeep(reply, (each) => cover(each, knownSecrets.find(each, own)));
  // An exception's words are masked as the console masks them.
  const body = bodyOf(masked);
  if (Array.isArray(body.errors)) body.errors = maskDeep(body.errors, maskBody);
  return masked;
}

/** For what the agent sent, and for a reply that `maskReply` has already been through. */
export function maskForRecord<Value>({args}: Call, value: Value): Value {
  const given = stringsIn(args);
  return maskDeep(value, (text) => knownSecrets.hideAgentsOwn(text, given));
}
