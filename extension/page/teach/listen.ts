// Turns a person's own mouse and key events into steps. An event that a script made is not theirs.
import {DIALOG_EVENT, type PageEvent, type ShownStep} from '../../../shared/flows/teaching';
import {isSecretName} from '../../../shared/secrets';
import {MASK} from '../../../shared/view/outline';
import {fieldFor, fieldKind} from '../act/fields';
import {closest, elementAt, encloses, focusedElement, matches, shadowOf} from '../dom';
import {observer} from '../observer';
import {stopWatching, watchChanges} from './answers';
import {controlAround, openerOf, subjectOf} from './elements';
import {isCharacter, keysOf, NATIVE_CONTROLS} from './keys';
import {tell} from './tell';
import {finishTyping, noteTyping} from './typing';

/** A click on one of these is recorded by the value that it sets. */
const SET_BY_CLICK = 'select, input:is([type=checkbox], [type=radio], [type=file], [type=range])';
const DRAG_PIXELS = 12;

type Step = Omit<ShownStep, 'kind'>;

let pressed: {step: Step; on: Element; x: number; y: number; at: number} | undefined;

function beginStep() {
  finishTyping();
  stopWatching();
  observer().sync();
}

function record(step: Step, at?: number) {
  tell({kind: 'step', ...step}, {at});
  watchChanges();
}

/** A closed shadow root hides its part of an event's path. */
function targetOf(event: Event): Element | undefined {
  const [first] = event.composedPath();
  if (!(first instanceof Element)) return undefined;
  return shadowOf(first) && encloses(first, focusedElement()) ? focusedElement() : first;
}

const fieldAt = (element?: Element) =>
  element && (fieldKind(element) || (element as HTMLElement).isContentEditable) ? fieldFor(element) : undefined;

function onPointerDown(event: PointerEvent) {
  const {clientX: x, clientY: y, button, ctrlKey, metaKey, shiftKey} = event;
  const hit = elementAt(x, y);
  pressed = undefined;
  beginStep();
  if (!hit || closest(hit, `${SET_BY_CLICK}, :disabled`)) return;
  const control = controlAround(hit);
  const labelled = (closest(hit, 'label') as HTMLLabelElement | undefined)?.control;
  if (matches(labelled, SET_BY_CLICK) && !matches(control, 'a, button')) return;

  const field = fieldAt(labelled ?? hit);
  const on = field ?? control ?? hit;
  const modifiers = [(ctrlKey || metaKey) && 'Mod', shiftKey && 'Shift'].filter(Boolean);
  const args = {button: ['left', 'middle', 'right'][button], modifiers};
  const mayBeIdle = !!field || !control || button === 2;
  // It is described now, as the press itself may take it out of the page.
  pressed = {
    step: {command: 'click', args, ...subjectOf(on), hover: openerOf(on), mayBeIdle},
    on,
    x,
    y,
    at: Date.now(),
  };
}

function recordDrag(step: Step, from: Element, hit: Element) {
  const place = controlAround(hit) ?? closest(hit, '[aria-label], [aria-labelledby]') ?? hit;
  if (encloses(from, place)) tell({kind: 'not_recorded', what: 'a drag whose end could not be named'});
  else record({...step, command: 'drag', args: {}, destination: subjectOf(place).element, mayBeIdle: true});
}

function onRelease({clientX: x, clientY: y, type}: MouseEvent) {
  if (!pressed) return;
  const {step, on, at, ...start} = pressed;
  pressed = undefined;
  const hit = elementAt(x, y);
  const hasMoved = Math.hypot(x - start.x, y - start.y) > DRAG_PIXELS;
  const isClick = !hasMoved || (encloses(on, hit) && matches(on, NATIVE_CONTROLS));
  const isSelecting = type !== 'drop' && (!!fieldKind(on) || getSelection()?.type === 'Range');
  if (isClick) record(step, at);
  else if (hit && !isSelecting) recordDrag(step, on, hit);
}

/** A click with no pointer is Enter or Space on the control that has the focus. */
function onClick(event: MouseEvent) {
  const control = focusedElement();
  if (event.detail || !control || control !== targetOf(event)) return;
  if (!matches(control, NATIVE_CONTROLS) || matches(control, SET_BY_CLICK)) return;
  beginStep();
  record({command: 'click', ...subjectOf(control)});
}

function onKeyDown(event: KeyboardEvent) {
  const focused = focusedElement();
  const keys = keysOf(event, focused);
  const field = fieldAt(focused);
  if (keys) {
    beginStep();
    // The step names the control, since the Tab that led there is not a step.
    const control = field ?? (focused && controlAround(focused));
    record({command: 'press', args: {keys}, ...(control && subjectOf(control)), mayBeIdle: keys === 'Escape'});
  } else if (field) noteTyping(field, false);
  // A character with no field to take it may be part of a password that was typed too soon.
  else if (isCharacter(event) && !matches(focused, 'select'))
    tell({kind: 'not_recorded', what: 'letters that were typed outside any field'});
}

function choiceIn(control: Element): Pick<Step, 'command' | 'args'> | undefined {
  if (control instanceof HTMLSelectElement) {
    const labels = Array.from(control.selectedOptions, ({label}) => label);
    return {command: 'select', args: {value: control.multiple ? labels : (labels[0] ?? '')}};
  }
  if (!(control instanceof HTMLInputElement)) return undefined;
  if (/^(checkbox|radio)$/.test(control.type)) return {command: 'check', args: {checked: control.checked}};
  const files = Array.from(control.files ?? [], ({name}) => name);
  return files.length ? {command: 'upload', args: {files}} : undefined;
}

function onInput(event: Event) {
  const target = targetOf(event);
  const field = fieldAt(target);
  const choice = target && event.type === 'input' && choiceIn(target);
  if (field) noteTyping(field, event.type === 'input');
  else if (choice) {
    beginStep();
    record({...choice, ...subjectOf(target), hover: openerOf(target)});
  }
}

/** The page's own world sends this, so it is read as a page's words are. */
function onDialog(event: Event) {
  const {type, message, accept, text} = Object(JSON.parse(String((event as CustomEvent).detail))) as Record<
    string,
    unknown
  >;
  const dialog: PageEvent = {kind: 'dialog', type: String(type), message: String(message), accept: accept === true};
  const isSecret = typeof text === 'string' && dialog.message.split(/[^\p{L}]+/u).some(isSecretName);
  if (typeof text === 'string') dialog.text = isSecret ? MASK : text;
  stopWatching();
  tell(dialog, {secrets: isSecret ? [text] : undefined});
  watchChanges();
}

export function listen(signal: AbortSignal) {
  const options = {capture: true, passive: true, signal};
  const onOwn = <Name extends keyof WindowEventMap>(name: Name, listener: (event: WindowEventMap[Name]) => void) =>
    addEventListener(name, (event) => event.isTrusted && listener(event), options);
  onOwn('pointerdown', onPointerDown);
  onOwn('pointerup', onRelease);
  onOwn('drop', onRelease);
  onOwn('click', onClick);
  onOwn('dblclick', () => tell({kind: 'double_click'}));
  onOwn('keydown', onKeyDown);
  for (const name of ['beforeinput', 'input', 'paste'] as const) onOwn(name, onInput);
  onOwn('pagehide', finishTyping);
  onOwn('pageshow', ({persisted}) => persisted && tell());
  onOwn('blur', ({target}) => target === window && tell());
  addEventListener(DIALOG_EVENT, onDialog, options);

  const onScripted = (name: string, selector: string, listener: (event: Event) => void) =>
    addEventListener(
      name,
      (event) => !event.isTrusted && matches(targetOf(event), selector) && listener(event),
      options,
    );
  onScripted('click', 'input[type=file]', () => tell({kind: 'file_chooser'}));
  // A password manager fills by script.
  onScripted('input', 'input[type=password]', onInput);
}
