// Learns the values of secret fields, and shares them with the worker.
import {Failure} from '../../../shared/request/failure';
import {isCardNumber} from '../../../shared/secrets';
import {isWeak, phrasesWith, withExceptions, type KnownSecret} from '../../../shared/secrets/known';
import {holdsPart} from '../../../shared/text';
import {MASK} from '../../../shared/view/outline';
import {isField, isSecret, markSecretByContent, secretFields, secrets, wholeValueOf} from '../secrets';
import {walk, type Tree} from '../view/tree';
import {labelReader, type Field} from './surroundings';

const labelled = new WeakSet<Field>();
const lastValues = new WeakMap<Field, string>();
const told = new WeakSet<KnownSecret>();

const isYear = (value: string) => /^(19|20)\d\d$/.test(value);

/** Whatever the agent can read in the page that holds the value. */
function textsWith(value: string, tree: Tree): string[] {
  const texts = [document.title, location.href];
  walk(tree.root, ({element, facts, parts}) => {
    for (const part of parts) if (typeof part === 'string') texts.push(part);
    if (facts.value && !isSecret(element)) texts.push(facts.value);
  });
  const wanted = value.toLowerCase();
  const holding = texts.filter((text) => text.toLowerCase().includes(wanted));
  return holding.map(secrets.hide).filter((text) => holdsPart(text, value));
}

/** For a value that is about to be written: what holds it now is no repeat of it, and must not be blanked. */
export function learnAhead(tree: Tree, value: string, {fromAgent}: {fromAgent: boolean}) {
  if (secrets.get(value) || !secrets.canLearn(value)) return;
  const earlier = textsWith(value, tree);
  const secret = {value, fromAgent, isCommon: isYear(value) || (isWeak(value) && earlier.length > 0)};
  const phrases = earlier.flatMap((text) => phrasesWith(secret, text));
  secrets.set(withExceptions(secret, phrases));
}

/** For a value that was found in a field. Text that holds it may be a repeat, unless it is a plain word or a year. */
function learnFound(tree: Tree, value: string) {
  if (secrets.get(value)) return;
  const isWord = isWeak(value) && /\D/.test(value);
  secrets.set({value, isCommon: isYear(value) || (isWord && textsWith(value, tree).length > 0)});
}

/** An expiry date is too easily met by chance to be hidden outside its field. */
const isExpiry = (field: Field) => /cc-exp/i.test(field.getAttribute('autocomplete') ?? '');

/** Called between steps, not on each keystroke, so that half a password is not learnt as one. */
export function learnSecrets(tree: Tree) {
  const labelOf = labelReader();
  const readLabel = (field: Element) => {
    if (!isField(field) || labelled.has(field) || !field.value) return;
    labelled.add(field);
    isSecret(field, labelOf(field));
  };
  // The mirror has the fields in shadow roots, and the document has those in hidden steps of a form, or not yet read.
  for (const {element} of tree.live) readLabel(element);
  for (const field of document.getElementsByTagName('input')) readLabel(field);
  for (const field of document.getElementsByTagName('textarea')) readLabel(field);

  for (const field of secretFields()) {
    if (lastValues.get(field) === field.value || isExpiry(field)) continue;
    lastValues.set(field, field.value);
    for (const value of [field.value, wholeValueOf(field)]) learnFound(tree, value);
  }
}

/** Called before the agent's text goes into a field that holds `before`. Returns whether the text is a secret. */
export function noteWriting(tree: Tree, element: Element, write: {label: string; before: string; wanted: string}) {
  const {label, before, wanted} = write;
  if (wanted.includes(MASK) && !before.includes(MASK) && secrets.hide(before) !== before) {
    throw new Failure('NOT_ACTIONABLE', `the text has ${MASK} where the field holds a secret, which would be lost`, {
      hint: 'Change only the part that you mean to, with select_text and type.',
    });
  }
  if (!isSecret(element, label) && isCardNumber(wanted)) markSecretByContent(element);
  if (!isSecret(element)) {
    secrets.noteSent(wanted);
    return false;
  }
  if (!(isField(element) && isExpiry(element))) learnAhead(tree, wanted, {fromAgent: true});
  return true;
}

/** Takes what the worker knows from the site's other pages. */
export function takeSecrets(known: KnownSecret[] = []) {
  for (const secret of known) {
    secrets.set(secret);
    told.add(secret);
  }
}

/** What the worker has not been told yet. */
export function freshSecrets(): KnownSecret[] | undefined {
  const fresh = secrets.all.filter((secret) => !told.has(secret));
  for (const secret of fresh) told.add(secret);
  return fresh.length ? fresh : undefined;
}
