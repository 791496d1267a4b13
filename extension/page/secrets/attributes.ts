// Secrets in attributes, which `get` shows and a css: selector can test.
import {Failure} from '../../../shared/request/failure';
import {isSecretName, isSecretPair} from '../../../shared/secrets/names';
import {MASK} from '../../../shared/view/outline';
import {isSecret, secretFields, secrets} from '../secrets';

/** As a style sheet writes it. */
const ATTRIBUTE_TEST = /\[(?:\*?\|)?((?:[^\]=~|^$*\s\\]|\\.)+)[~|^$*]?="(?:[^"\\]|\\.)*"(?: [is])?\]/g;

export function maskedAttribute(element: Element, name: string): string {
  const value = element.getAttribute(name) ?? '';
  // A password may be a word such as "text".
  if (!value || name === 'type') return value;
  const isToken =
    (name.includes('value') && isSecret(element)) ||
    (name === 'content' && isSecretName(element.getAttribute('name') ?? '')) ||
    // `data-key` names a row far more often than it holds a key.
    (name.startsWith('data-') && value.length >= 8 && isSecretPair(name, ''));
  return isToken ? MASK : secrets.hide(value);
}

/** The same test, made on each element's attribute as the agent would be shown it. */
function onMaskedValues(test: string, escapedName: string, roots: ParentNode[]): string {
  const name = escapedName.replace(/\\(.)/g, '$1').toLowerCase();
  if (name === 'value' && secretFields().some((field) => field.isConnected)) {
    throw new Failure('PERM_DENIED', 'a selector may not test value here, because it can hold a secret', {
      hint: 'Name the element by its role and name, or by its id.',
    });
  }
  const hidden = new Set<string>();
  const passing = new Set<string>();
  const standIn = document.createElement('div');
  for (const element of roots.flatMap((root) => [...root.querySelectorAll(`[${escapedName}]`)])) {
    const [real, masked] = [element.getAttribute(name) ?? '', maskedAttribute(element, name)];
    if (masked === real) continue;
    const exactly = `[${escapedName}="${CSS.escape(real)}"]`;
    hidden.add(exactly);
    standIn.setAttribute(name, masked);
    if (standIn.matches(test)) passing.add(exactly);
  }
  return hidden.size ? `:is(${[`${test}:not(${[...hidden].join()})`, ...passing].join()})` : test;
}

/** A selector that tests an attribute could spell out a secret in it, one guess at a time. This one cannot. */
export function withoutGuessing(css: string, roots: ParentNode[]): string {
  if (!css.includes('[')) return css;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${css} {}`);
  // Serialising undoes needless escapes, and quotes every value.
  const normal = (sheet.cssRules[0] as CSSStyleRule | undefined)?.selectorText;
  if (!normal) throw new Failure('PROTOCOL', 'the css: selector is not valid');
  return normal.replace(ATTRIBUTE_TEST, (test, name: string) => onMaskedValues(test, name, roots));
}
