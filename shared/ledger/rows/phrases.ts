// Turns what was written for an agent into words for a person.
import type {RequestSummary} from '../../action/report';
import {clip, squash} from '../../text';
import {parseTarget} from '../../view/target';
import type {Described} from '../activity';

/** These reorder the text around them on screen. */
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;
const QUOTED = /"(?:[^"\\]|\\.)*"/g;

export const plainLine = (text: string, most = 200) => clip(squash(text.replace(DIRECTION_MARKS, '')), most);
export const quoted = (text: string, most = 60) => `“${plainLine(text, most)}”`;

/** Only plain http keeps its scheme, as in the address bar. */
export const shortAddress = (url: string) => url.replace(/^https:\/\//, '').replace(/\/$/, '');

/** A ref means nothing to a person. One that stands before a role is dropped, and any other is put in words. */
export const withoutRefs = (text: string) =>
  text
    .replace(/(?<=^|[-+~] )@e\d+ (?!(is|was|has|no)\b)|@e\d+ (?=[a-z]+ ("|hint:))/g, '')
    .replace(/@e\d+/g, 'the element');

export function elementPhrase({role, name, hint}: Described): string {
  if (name) return quoted(name);
  const thing = `${/^[aeiou]/.test(role) ? 'an' : 'a'} ${role || 'part of the page'}`;
  return hint ? `${thing} (${plainLine(hint, 40)})` : thing;
}

/** For a target that was never found, and so is known only as the agent wrote it. */
export function targetPhrase(written: string): string {
  try {
    const target = parseTarget(written);
    if (target.kind === 'named') return elementPhrase({role: target.role ?? '', name: target.name ?? ''});
    if (target.kind === 'id') return `the element ${quoted(target.id)}`;
    if (target.kind === 'css') return `the element ${quoted(target.css)}`;
    return target.kind === 'point' ? 'a spot on the page' : 'an element';
  } catch {
    // Masking a secret can break a target's form.
    return quoted(written);
  }
}

/** `+ @e3 alert "Saved"` becomes `Appeared: “Saved”`. Undefined for a change that has no words of the page's. */
export function changePhrase(change: string): string | undefined {
  const verb = {'+': 'Appeared', '-': 'Went away', '~': 'Changed'}[change.charAt(0)];
  const [now = ''] = change.split(' (was ');
  const texts = now.match(QUOTED)?.map((text) =>
    text
      .slice(1, -1)
      .replaceAll('\\n', ' ')
      .replace(/\\(["\\])/g, '$1'),
  );
  return verb && texts && `${verb}: ${quoted(texts.join(' '), 160)}`;
}

export function failurePhrase({method, url, status, error}: RequestSummary): string {
  if (error === 'blocked') return `${method} ${url} was not sent`;
  return error ? `${method} ${url} got no answer: ${error}` : `The site answered ${status} to ${method} ${url}`;
}
