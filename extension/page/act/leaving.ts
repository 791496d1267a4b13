// A page may rewrite a field when it loses the focus, long after what was written there was read back.
// Taking the focus away to find out would close command boxes and cell editors, so this waits until an action does.
import {meansTheSame} from '../../../shared/action/values';
import {clip, fold} from '../../../shared/text';
import {formatLine} from '../../../shared/view/outline';
import {Describer} from '../describe';
import {closest, encloses, focusedElement, lineage} from '../dom';
import {valueOf} from '../view/facts';
import {hasHandler} from '../view/operable';
import {valueForReport} from './fields';
import {hangsFrom} from './popups';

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
const FIELDS = 'input:not([type=submit], [type=button], [type=image]), select, textarea, label';
const BUTTONS = 'button, input, a[href], [role=button], [onclick]';

let listening: AbortController | undefined;
/** The field that has been left and not checked yet, and what it held then. */
let left: {field: Element; held: string} | undefined;
let rewritten: Rewritten | undefined;

/** A box of tags or addresses empties itself and shows the text beside it. */
function showsElsewhere(text: string): boolean {
  const shown = fold(`${document.body.innerText} ${document.body.textContent}`);
  return text.split(/[,;<>]/).every((part) => shown.includes(fold(part)));
}

/** Checks the field once. What happens to it afterwards is the doing of some other control, not of leaving it. */
function checkLeftField({withheld}: {withheld: boolean}) {
  if (!left) return;
  const {field, held} = left;
  left = undefined;
  const now = valueOf(field);
  if (!held || !field.checkVisibility() || meansTheSame(held, now)) return;
  // A field that is emptied may have been sent. Only the watch can tell, and it cannot wait for a click.
  if (!now && (!withheld || showsElsewhere(held))) return;
  const {role, name} = new Describer().summarise(field);
  const [expected, actual] = [valueForReport(field, held), valueForReport(field, now)];
  rewritten = {field: formatLine({role, name: clip(name, 80)}), expected, actual, withheld};
}

export function watchForLeaving(field: Element) {
  listening?.abort();
  listening = new AbortController();
  const hear = ({type, target, isTrusted}: Event) => {
    if (target !== field) {
      const isOtherEdit = type === 'beforeinput' || (type === 'input' && target === focusedElement());
      if (isOtherEdit) checkLeftField({withheld: false});
    } else if (isTrusted && (type === 'change' || type === 'blur')) {
      // `change` comes before `blur`, and a page may rewrite in either.
      if (left?.field !== field) left = {field, held: valueOf(field)};
    } else if (type === 'beforeinput' && left?.field === field) left = undefined;
  };
  for (const type of ['change', 'blur', 'beforeinput', 'input'])
    field.getRootNode().addEventListener(type, hear, {capture: true, signal: listening.signal});
}

/** A list of suggestions or a calendar: a click in it is meant to change the field. */
function isChoiceFor(field: Element, hit: Element): boolean {
  if (closest(hit, CHOICES)) return true;
  const floats = (each: Element) => !encloses(each, field) && /absolute|fixed/.test(getComputedStyle(each).position);
  const isPopup = (each: Element) => floats(each) && hangsFrom(field, each);
  return !closest(hit, '[type=submit]') && lineage(hit).some(isPopup);
}

const invitesClick = (hit: Element) =>
  !!closest(hit, BUTTONS) || getComputedStyle(hit).cursor === 'pointer' || hasHandler(hit);

/** Whether the event, which is the end of a click or a submit, would send a rewritten value. */
export function mustWithhold(event: Event, hit: Element): boolean {
  if (left) {
    if (event.type === 'submit') checkLeftField({withheld: true});
    else if (isChoiceFor(left.field, hit)) left = undefined;
    else if (encloses(left.field, hit)) return false;
    else if (closest(hit, FIELDS)) checkLeftField({withheld: false});
    else if (invitesClick(hit)) checkLeftField({withheld: true});
  }
  return !!rewritten?.withheld;
}

/** For the end of an action: what became of the field that the action left. It is told once. */
export function takeRewritten(): Rewritten | undefined {
  if (left?.field === focusedElement()) left = undefined;
  checkLeftField({withheld: false});
  const found = rewritten;
  rewritten = undefined;
  return found;
}

/** For the start of an action. One that was not watched to its end must not hold back the next one too. */
export function forgetWithheld() {
  if (rewritten?.withheld) rewritten = undefined;
}
