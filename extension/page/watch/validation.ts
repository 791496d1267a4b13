// Whether the browser or the page turned a form or a field down.
import {marksInName} from '../../../shared/action/marks';
import {quote, squash} from '../../../shared/text';
import type {Change} from '../../../shared/view/diff';
import {formatLine} from '../../../shared/view/outline';
import {Describer} from '../describe';
import {focusedElement, matches, referencedBy} from '../dom';
import {isField} from '../secrets';
import {marksOfBox} from './marks';

const MOST_FIELDS = 10;

/** Such as `textbox "Due" is invalid: "Use DD/MM/YYYY"`. */
export function describeInvalid(field: Element): string {
  const {role, name} = new Describer().summarise(field);
  const explanations = [...referencedBy(field, 'aria-errormessage'), ...referencedBy(field, 'aria-describedby')];
  const shown = explanations.find((each) => each.checkVisibility())?.textContent;
  const why = squash((field as Partial<HTMLInputElement>).validationMessage || (shown ?? ''));
  return `${formatLine({role, name})} is invalid${why ? `: ${quote(why)}` : ''}`;
}

const turnedInvalid = (change: Change<Element>) =>
  change.kind === 'updated' && !!change.line.states?.includes('invalid') && !change.was.states?.includes('invalid');

/** Frameworks also give such a class to a field that has only been emptied, or show nothing for it. */
function turnedRed(field: Element, classesBefore: string): boolean {
  const known = classesBefore.split(/\s+/);
  const saysError = [...field.classList].some((name) => !known.includes(name) && marksInName(name).includes('error'));
  return saysError && isField(field) && !!field.value && marksOfBox(field).includes('red');
}

export class Validation {
  private readonly classesBefore = new Map<Element, string>();
  private readonly stopped = new Set<HTMLInputElement>();
  private hasSubmitted = false;

  constructor(private readonly target: Element | undefined) {}

  listen(root: Node, options: AddEventListenerOptions) {
    root.addEventListener('invalid', (event) => this.stopped.add(event.target as HTMLInputElement), options);
    root.addEventListener('submit', () => (this.hasSubmitted = true), options);
  }

  hear({target, attributeName, oldValue}: MutationRecord) {
    if (attributeName === 'class' && isField(target) && !this.classesBefore.has(target))
      this.classesBefore.set(target, oldValue ?? '');
  }

  /** `notes` are lines for the report's changes. */
  findings(changes: Change<Element>[], {hasMutated, hasTyped}: {hasMutated: boolean; hasTyped: boolean}) {
    const pressedButton = matches(this.target, 'button, [type=submit], [role=button]');
    const notes = this.wasStoppedByBrowser(changes, pressedButton, hasMutated) ? this.describeStopped() : [];
    const marked = changes.filter(turnedInvalid);
    const triedToSubmit = this.hasSubmitted || pressedButton;
    // An empty field that the focus merely left is no answer to this action.
    const fields = marked
      .filter(({source, line}) => triedToSubmit || source === this.target || !!line.value)
      .map(({source}) => source);
    for (const [field, before] of this.classesBefore)
      if ((triedToSubmit || field === this.target) && turnedRed(field, before)) fields.push(field);
    if (hasTyped && this.target && this.breaksItsRules(this.target)) fields.push(this.target);
    return {
      notes,
      hasFailed: notes.length > 0 || (triedToSubmit && marked.length > 0),
      invalidFields: [...new Set(fields)].slice(0, MOST_FIELDS).map(describeInvalid),
    };
  }

  private breaksItsRules(field: Element): boolean {
    const {validity, form} = field as Partial<HTMLInputElement>;
    return !!validity && !validity.valid && !validity.valueMissing && !!form && !form.noValidate;
  }

  /** Scripts also call checkValidity() as a form is filled in. A refused submit moves the focus to the first fault. */
  private wasStoppedByBrowser(changes: Change<Element>[], pressedButton: boolean, hasMutated: boolean): boolean {
    if (pressedButton) return this.stopped.size > 0;
    if (changes.some(({source}) => source === this.target)) return false;
    const focused = focusedElement();
    return this.stopped.has(focused as HTMLInputElement) && (focused !== this.target || !hasMutated);
  }

  private describeStopped(): string[] {
    const describer = new Describer();
    return [...this.stopped].slice(0, MOST_FIELDS).map((field) => {
      const {role, name} = describer.summarise(field);
      return `invalid: ${formatLine({role, name})} ${formatLine({role: '', name: field.validationMessage})}`;
    });
  }
}
