// A page may rewrite a field when it loses the focus, long after what was written there was read back.
// Taking the focus away to find out would close command boxes and cell editors, so this waits until an action does.
import {meansTheSame} from '../../../shared/action/values';
import {clip, fold} from '../../../shared/text';
import {formatLine} from '../../../shared/view/outline';
import {Describer} from '../describe';
import {closest, encloses, focusedElement, lineage} from '../dom';
import {valueOf} from '../view/facts';
import {valueForReport} from './fields';

/** A field that an agent wrote in, and whose meaning the page changed as the focus left it. */
export interface Rewritten {
  /** Its role and name. */
  field: string;
  expected: string;
  actual: string;
  /** The click or the submit that would have sent it was kept from the page. */
  withheld: boolean;
}

const CHOICES = '[role=listbox], [role=option], [role=menu], [role=tree]';

/** The field that was written in last, and what it held when it was left. */
let written: {field: Element; over: AbortController} | undefined;
let left: {field: Element; held: string} | undefined;
let withheld: Rewritten | undefined;

export function watchForLeaving(field: Element) {
  written?.over.abort();
  written = {field, over: new AbortController()};
  // `change` comes before `blur`, and a page may rewrite in either.
  const note = () => {
    if (left?.field !== field) left = {field, held: valueOf(field)};
  };
  const forget = () => {
    if (left?.field === field) left = undefined;
  };
  const options = {capture: true, signal: written.over.signal};
  const listen = (type: string, hear: () => void) =>
    field.getRootNode().addEventListener(type, (event) => event.target === field && event.isTrusted && hear(), options);
  for (const type of ['change', 'blur']) listen(type, note);
  for (const type of ['focus', 'beforeinput']) listen(type, forget);
}

/** A box of tags or addresses empties itself and shows the text beside it. */
function showsElsewhere(text: string): boolean {
  const shown = fold(`${document.body.innerText} ${document.body.textContent}`);
  return text.split(/[,;<>]/).every((part) => shown.includes(fold(part)));
}

function findRewritten(): Omit<Rewritten, 'withheld'> | undefined {
  if (!left?.held || !left.field.checkVisibility()) return undefined;
  const {field, held} = left;
  const now = valueOf(field);
  if (meansTheSame(held, now) || (!now && showsElsewhere(held))) return undefined;
  const {role, name} = new Describer().summarise(field);
  return {
    field: formatLine({role, name: clip(name, 80)}),
    expected: valueForReport(field, held),
    actual: valueForReport(field, now),
  };
}

/** A list of suggestions or a calendar: a click in it is meant to change the field. */
function isChoiceFor(field: Element, hit: Element): boolean {
  const floats = (each: Element) => !encloses(each, field) && getComputedStyle(each).position === 'absolute';
  const isPopup = (each: Element) => floats(each) && each.querySelectorAll('li, td, a, span, div').length > 3;
  return !!closest(hit, CHOICES) || (!closest(hit, '[type=submit], form button') && lineage(hit).some(isPopup));
}

/** A click on another field, or on nothing, sends nothing. */
const maySend = (hit: Element) =>
  !!closest(
    hit,
    'button, a[href], [role=button], [role=menuitem], [onclick], input:is([type=submit], [type=button], [type=image])',
  ) ||
  (!closest(hit, 'input, select, textarea, label') && getComputedStyle(hit).cursor === 'pointer');

/** Whether the event, which is the end of a click or a submit, would send a rewritten value. It says so only once. */
export function mustWithhold(event: Event, hit: Element): boolean {
  if (withheld) return true;
  if (!left) return false;
  const isSubmit = event.type === 'submit';
  if (!isSubmit && isChoiceFor(left.field, hit)) left = undefined;
  else if (isSubmit || maySend(hit)) {
    const rewritten = findRewritten();
    withheld = rewritten && {...rewritten, withheld: true};
    // What the button itself does to the field, such as clearing it, is the button's effect.
    left = undefined;
  }
  return !!withheld;
}

/** For the end of an action: what became of the field that the action left. */
export function takeRewritten(): Rewritten | undefined {
  const isStillIn = left?.field === focusedElement();
  const rewritten = isStillIn ? undefined : findRewritten();
  const found = withheld ?? (rewritten && {...rewritten, withheld: false});
  left = withheld = undefined;
  return found;
}

/** For the start of an action. One that was not watched to its end leaves this behind. */
export function forgetWithheld() {
  withheld = undefined;
}
