export {maskAddresses, maskTypedAddress} from './addresses';
export {maskBody} from './bodies';
export {KnownSecrets} from './known';
export {isSecretName} from './names';
export {isCardNumber} from './shapes';

// These hold the product's own words, which a password must not be able to blot out.
const OWN_WORDS = new Set(['verdict', 'reason', 'next', 'code', 'command', 'ref', 'role', 'cursor', 'path', 'version']);

/** A copy with `mask` applied to every string that may have come from a page. */
export function maskDeep<Value>(value: Value, mask: (text: string) => string): Value {
  if (typeof value === 'string') return mask(value) as Value;
  if (Array.isArray(value)) return (value as unknown[]).map((item) => maskDeep(item, mask)) as Value;
  if (!value || typeof value !== 'object') return value;
  const fields: [string, unknown][] = Object.entries(value);
  return Object.fromEntries(
    fields.map(([key, field]) => [key, OWN_WORDS.has(key) ? field : maskDeep(field, mask)]),
  ) as Value;
}
