import {isCardNumber, isSecretName, KnownSecrets} from '../../shared/secrets';

const AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/i;
const NAMED =
  /passw(or)?d|passphrase|passcode|one.?time.?(code|pass)|card.?(number|num|no\b)|credit.?card|security.?code|verification.?code|(^|[^a-z])(t?otp|2fa|mfa|cvv|cvc|csc|pin|cc.?num(ber)?)($|[^a-z])/i;
const PASSWORD_ABROAD =
  /passwort|kennwort|wachtwoord|mot de passe|contraseña|senha|lösenord|hasło|пароль|密码|密碼|パスワード|비밀번호/i;
const CODE_BOXES = {fewest: 4, most: 8};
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

/** A code may have a box for each character, of which only the first says what it is for. */
function isBoxOfCode(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  if (field.maxLength !== 1) return false;
  const {length} = (field.form ?? (field.getRootNode() as ParentNode)).querySelectorAll('input[maxlength="1"]');
  return length >= CODE_BOXES.fewest && length <= CODE_BOXES.most;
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
    PASSWORD_ABROAD.test(names) ||
    isCardNumber(element.value) ||
    isBoxOfCode(element) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));
  if (secret) markSecret(element);
  // Tokens are not learnt: a page may have hundreds, which would push out the user's own secrets.
  return secret || (element.type === 'hidden' && isSecretName(element.name));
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
