// The states that a line shows in brackets.
import {matches} from '../dom';
import {chromeFactsOf} from './chrome-facts';
import {CHECKABLE, CONTROLS} from './roles';

const ARIA_FLAGS = ['selected', 'required', 'readonly', 'busy'];
const FIELD_FLAGS = ['required', 'readonly', 'multiple'];
const FIELDS = new Set(['input', 'textarea', 'select']);
const PLAIN_INPUTS = new Set('text search number range checkbox radio button submit reset image'.split(' '));
const PRESSED = new Map(Object.entries({true: 'pressed', false: 'unpressed', mixed: 'mixed'}));
const SELECTED_CLASS = /(^|\s)([a-z-]+[-_])?(?<!(un|not|de)[-_])selected(\s|$)/;

export const isDisabled = (element: Element) =>
  matches(element, ':disabled') ||
  !!element.closest('[aria-disabled=true]') ||
  !!chromeFactsOf(element)?.states.includes('disabled');

export function checkedState(element: Element): 'checked' | 'unchecked' | 'mixed' {
  if (element instanceof HTMLInputElement && /checkbox|radio/.test(element.type)) {
    return element.indeterminate ? 'mixed' : element.checked ? 'checked' : 'unchecked';
  }
  const written = element.ariaChecked ?? element.ariaPressed;
  const told = chromeFactsOf(element)?.states ?? [];
  if (written) return written === 'mixed' ? 'mixed' : written === 'true' ? 'checked' : 'unchecked';
  if (told.includes('mixed')) return 'mixed';
  return told.includes('checked') || told.includes('pressed') ? 'checked' : 'unchecked';
}

function ariaStates(element: Element, role: string): string[] {
  const isOn = (value: string | null) => !!value && value !== 'false';
  const states = ARIA_FLAGS.filter((flag) => element.getAttribute(`aria-${flag}`) === 'true');
  const pressed = PRESSED.get(element.ariaPressed ?? '');
  if (pressed) states.push(pressed);
  if (element.ariaExpanded) states.push(element.ariaExpanded === 'true' ? 'expanded' : 'collapsed');
  // Every combobox has one.
  if (isOn(element.ariaHasPopup) && role !== 'combobox') states.push('haspopup');
  if (isOn(element.ariaInvalid)) states.push('invalid');
  if (isOn(element.ariaCurrent)) states.push('current');
  if (element.ariaSort === 'ascending' || element.ariaSort === 'descending') states.push(element.ariaSort);
  return states;
}

const levelOf = (heading: Element, tag: string) =>
  /^[1-9]$/.exec(heading.ariaLevel ?? '')?.[0] ?? /^h([1-6])$/.exec(tag)?.[1] ?? '2';

/** Separated by commas. */
export function statesOf(element: Element, tag: string, role: string, hasAria: boolean): string {
  const told = tag.includes('-') ? chromeFactsOf(element)?.states : undefined;
  const states = new Set<string>(told);
  if (role === 'heading' && !told) states.add(`level ${levelOf(element, tag)}`);
  // Many tables mark the chosen row with a class alone.
  if (role === 'row' && SELECTED_CLASS.test(element.getAttribute('class') ?? '')) states.add('selected');
  if (element instanceof HTMLInputElement && !PLAIN_INPUTS.has(element.type)) states.add(element.type);
  if (CHECKABLE.has(role)) states.add(checkedState(element));
  if (CONTROLS.has(role) && isDisabled(element)) states.add('disabled');
  if (FIELDS.has(tag)) for (const flag of FIELD_FLAGS) if (element.hasAttribute(flag)) states.add(flag);
  if (tag === 'summary') states.add(element.parentElement?.hasAttribute('open') ? 'expanded' : 'collapsed');
  if (hasAria) for (const state of ariaStates(element, role)) states.add(state);
  return [...states].join();
}
