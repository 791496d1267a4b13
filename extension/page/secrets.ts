import {KnownSecrets} from '../../shared/secrets';

const AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/i;
const NAMED =
  /passw(or)?d|passphrase|passcode|one.?time.?(code|pass)|card.?(number|num|no\b)|credit.?card|security.?code|verification.?code|(^|[^a-z])(t?otp|2fa|mfa|cvv|cvc|csc|pin|cc.?num(ber)?)($|[^a-z])/i;
const TEXTUAL = new Set(['text', 'password', 'tel', 'number', 'textarea', 'hidden', 'month']);

/** Once secret, always secret: revealing a password does not release it. */
const everSecret = new WeakSet<Element>();
const fields = new Set<WeakRef<HTMLInputElement | HTMLTextAreaElement>>();
export const secrets = new KnownSecrets();

export function markSecret(element: Element) {
  if (everSecret.has(element)) return;
  everSecret.add(element);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) fields.add(new WeakRef(element));
}

export function isSecret(element: Element, label = ''): boolean {
  if (everSecret.has(element)) return true;
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
  if (!TEXTUAL.has(element.type)) return false;
  const names = [element.name, element.id, element.placeholder, element.ariaLabel, label].join(' ');
  const secret =
    element.type === 'password' ||
    AUTOCOMPLETE.test(element.getAttribute('autocomplete') ?? '') ||
    NAMED.test(names) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));
  if (secret) markSecret(element);
  return secret;
}

export function secretFields() {
  return [...fields].flatMap((reference) => {
    const field = reference.deref();
    if (!field) fields.delete(reference);
    return field ?? [];
  });
}

/** Called between steps, not on each keystroke, so that half a password is not learnt as one. */
export function learnSecrets() {
  for (const field of secretFields()) secrets.learn(field.value);
}
