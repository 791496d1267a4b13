import {MASK} from '../../../shared/view/outline';
import {clip} from '../../../shared/text';
import {Describer} from '../describe';
import {focusedElement, matches} from '../dom';
import {isSecret, secrets} from '../secrets';
import {maskedAttribute} from '../secrets/attributes';
import {valueOf} from '../view/facts';
import {textOf} from '../view/names';

/** All that `get` and conditions ask about one element. */
export function detailsOf(element: Element) {
  const describer = new Describer();
  const summary = describer.summarise(element);
  const secret = isSecret(element, summary.name);
  const states = [...(summary.states ?? [])];
  if (element === focusedElement()) states.push('focused');
  if (matches(element, ':user-invalid') && !states.includes('invalid')) states.push('invalid');
  if (element instanceof HTMLOptionElement && element.selected) states.push('selected');
  const attributes = element
    .getAttributeNames()
    .map((name) => [name, clip(maskedAttribute(element, name), 500)] as const);
  const {x, y, width, height} = element.getBoundingClientRect();
  const value = valueOf(element);
  const isList = element instanceof HTMLSelectElement;
  return {
    ...summary,
    states,
    secret,
    tag: element.localName,
    box: {x, y, width, height},
    text: textOf(describer.nodeOf(element)),
    value: secret && value ? MASK : secrets.hide(value),
    /** A list's value as its form would send it. */
    submitted: isList ? element.value : undefined,
    options: isList ? [...element.options].slice(0, 200).map(({label}) => label) : undefined,
    attributes: Object.fromEntries(attributes),
  };
}
