// What the worker needs to know about an element to choose a level and a way of acting.
import type {Position} from '../../../shared/flows/position';
import {submissionOf, type Submission} from '../consent/submission';
import {Describer, type ElementSummary} from '../describe';
import {closest, matches} from '../dom';
import {frameIds} from '../handles';
import {isSecret} from '../secrets';
import {positionOf} from '../teach/position';
import {codeEditorAround} from '../view/editors';
import {checkedState, isDisabled} from '../view/facts';
import {CHECKABLE} from '../view/roles';
import {collect} from '../view/tree';
import {fieldFor, fieldKind, type FieldKind} from './fields';

/** What the element is wanted for. `watching` is for a condition, which expects it to change. */
export type Purpose = 'any' | 'watching' | 'pointer' | 'keys' | 'text' | 'options' | 'check' | 'files';

export interface Inspected extends ElementSummary {
  tag: string;
  inputType?: string;
  field?: FieldKind;
  hasDatalist: boolean;
  secret: boolean;
  disabled: boolean;
  readonly: boolean;
  checked?: 'checked' | 'unchecked' | 'mixed';
  /** Where it leads, if it is a link or lies in one. */
  href?: string;
  /** The frame that it holds. */
  holds?: string;
  position: Position;
  /** Where it would send its form. */
  submits?: Submission;
}

const CHECKS = '[type=checkbox], [type=radio], [aria-checked], [aria-pressed]';
const LISTS = 'select, [role=combobox], [role=listbox], [role=radiogroup], [role=menu], [aria-haspopup], input[list]';

/** The control that stands behind what was named: a label's input, or the only one of its kind inside. */
export function controlFor(element: Element, purpose: Purpose): Element | undefined {
  if (purpose === 'any' || purpose === 'watching' || purpose === 'pointer') return element;
  if (purpose === 'keys') return codeEditorAround(element) ?? element;
  if (purpose === 'text') return fieldFor(element);
  const selector = {check: CHECKS, options: LISTS, files: 'input[type=file]'}[purpose];
  const node = new Describer().nodes.get(element);
  if (matches(element, selector) || (purpose === 'check' && node && CHECKABLE.has(node.facts.role))) return element;
  const labelled = (closest(element, 'label') as HTMLLabelElement | undefined)?.control;
  if (labelled && matches(labelled, selector)) return labelled;
  const inside = node ? collect(node, (each) => matches(each.element, selector)) : [];
  return inside.length === 1 ? inside[0]?.element : undefined;
}

export function inspect(element: Element): Inspected {
  const summary = new Describer().summarise(element);
  const link = closest(element, 'a[href], area[href]');
  return {
    ...summary,
    tag: element.localName,
    inputType: element instanceof HTMLInputElement ? element.type : undefined,
    field: fieldKind(element),
    hasDatalist: element instanceof HTMLInputElement && !!element.list,
    secret: isSecret(element, summary.name),
    disabled: isDisabled(closest(element, 'button, input, select, textarea') ?? element),
    readonly: matches(element, 'input[readonly], textarea[readonly], [aria-readonly=true]'),
    checked: matches(element, CHECKS) || CHECKABLE.has(summary.role) ? checkedState(element) : undefined,
    href: link && URL.parse(link.getAttribute('href') ?? '', document.baseURI)?.href,
    holds: frameIds.get(element),
    position: positionOf(element),
    submits: submissionOf(element),
  };
}
