// Which fields hold secrets, and the secrets that this document knows.
import {isCardNumber, isSecretName, KnownSecrets} from '../../shared/secrets';
import {isCounting} from '../../shared/secrets/known';
import {isAboutSearching, isSecretLabel} from '../../shared/secrets/names';
import {MASK} from '../../shared/view/outline';
import {boxesAround, captionsOf, isCodeInBoxes, isNumericCode, type Field} from './secrets/surroundings';

const AUTOCOMPLETE = /current-password|one-time-code|cc-(number|csc|exp)/i;
const SUGGESTS = '[role=combobox], [role=searchbox], [aria-autocomplete], [list]';
const TEXTUAL = new Set(['text', 'password', 'search', 'tel', 'number', 'textarea', 'hidden', 'month']);
/** Hidden fields that carry what the user typed in an earlier step. */
const CARRIED_OVER = /pass|card|pin|otp/i;
const MOST_PIECES = 40;

/** Once secret, always secret: revealing a password does not release it. */
const everSecret = new WeakSet<Element>();
/** Ordinary fields that became secret by what was put in them, as an agent can do to any field. */
const byContent = new WeakSet<Element>();
const fields = new Set<WeakRef<Field>>();
export const secrets = new KnownSecrets();

export const isField = (element: unknown): element is Field =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

export function markSecret(element: Element) {
  if (everSecret.has(element)) return;
  everSecret.add(element);
  if (isField(element)) fields.add(new WeakRef(element));
}

export function markSecretByContent(element: Element) {
  if (!everSecret.has(element)) byContent.add(element);
  markSecret(element);
}

/** `label` is the field's accessible name. Only when it is given is the text around the field read too. */
function isMarkedUpAsSecret(field: Field, label?: string): boolean {
  const autocomplete = field.getAttribute('autocomplete') ?? '';
  if (field.type === 'password' || AUTOCOMPLETE.test(autocomplete)) return true;
  const captions = label === undefined ? [] : captionsOf(field, label);
  const names = [field.name, field.id, field.placeholder, field.ariaLabel, label, ...captions].filter(
    (name): name is string => !!name,
  );
  // Pages also use this type to keep autofill away from other fields.
  if (field.type === 'search') return names.some(isSecretLabel) && !names.some(isAboutSearching);
  // Pages give search boxes this value to keep autofill away.
  if (/new-password/i.test(autocomplete) && !field.matches(SUGGESTS) && !names.some(isAboutSearching)) return true;
  return (
    names.some(isSecretLabel) ||
    isCodeInBoxes(field) ||
    isNumericCode(field, label ?? '') ||
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'))
  );
}

export function isSecret(element: Element, label?: string): boolean {
  if (everSecret.has(element)) return true;
  if (!isField(element) || !TEXTUAL.has(element.type)) return false;
  // Tokens are not learnt: a page may have hundreds, which would push out the user's own secrets.
  const isToken = element.type === 'hidden' && (isSecretName(element.name) || isSecretName(element.id));
  if (isToken && !CARRIED_OVER.test(element.name)) return true;
  if (isMarkedUpAsSecret(element, label)) markSecret(element);
  else if (isCardNumber(wholeValueOf(element))) boxesAround(element).forEach(markSecretByContent);
  return everSecret.has(element) || isToken;
}

/** Whether the page itself asks for a secret here. */
export const asksForSecret = (element: Element, label: string) =>
  isField(element) && (byContent.has(element) ? isMarkedUpAsSecret(element, label) : isSecret(element, label));

/** A card number or a code may be spread over a row of boxes. */
export const wholeValueOf = (field: Field) =>
  boxesAround(field)
    .map(({value}) => value)
    .join('');

export function secretFields() {
  return [...fields].flatMap((reference) => {
    const field = reference.deref();
    if (!field) fields.delete(reference);
    return field ?? [];
  });
}

/** Hides secrets in an element's own text, which may be one piece of a secret that its siblings complete. */
export function hideIn(element: Element, text: string): string {
  const row = /^\d{1,6}$/.test(text) && element.localName !== 'td' ? element.parentElement : null;
  if (!row || row.children[MOST_PIECES]) return secrets.hide(text);
  const joined = Array.from(row.children, ({textContent}) => textContent.trim()).join('');
  return secrets.hide(joined) === MASK && !isCounting(joined) ? MASK : secrets.hide(text);
}
