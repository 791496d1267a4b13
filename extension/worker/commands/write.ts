// `fill` and `type`: text goes in by real input, and is read back once the page has settled.
import {Failure} from '../../../shared/request/failure';
import {chordFor, END_OF_TEXT, parseKeys} from '../../../shared/action/keys';
import {quote} from '../../../shared/text';
import {withPlainNewlines} from '../../../shared/action/values';
import type {Action} from '../action/action';
import {defineAction} from '../action/pipeline';
import {storedSecretFor} from '../secrets/fill';
import {inWords, locate, locateOrFocused, type Located} from '../view/locate';
import {fillSlider} from './slider';

const FORMATS: Partial<Record<string, string>> = {
  date: '2027-03-04',
  'datetime-local': '2027-03-04T09:30',
  month: '2027-03',
  week: '2027-W09',
  time: '09:30',
  color: '#ff8800',
  range: 'a number on one of its steps',
};
/** In a field of many lines, a key for one of these may indent, close a bracket, send, or leave the field. */
const NOT_FOR_KEYS = /[\n\t()[\]{}"'`<]/;
/** The time that Chrome takes to insert text grows with the square of its lines. */
const MOST_LINES_INSERTED = 50;

async function pressAll({input}: Action, keys: string) {
  for (const chord of parseKeys(keys)) await input.press(chord);
}

/** To keep autofill away, a page may leave a field read-only until it has the focus. */
async function staysReadonly(action: Action, element: Located) {
  if (element.field !== 'line') return true;
  const {handle} = await action.focus(element, 'text');
  return (await action.call.page(element.frame).inspect(handle, 'any'))?.itself.readonly ?? true;
}

async function refuseUnwritable(action: Action, element: Located, text: string) {
  if (element.readonly && (await staysReadonly(action, element)))
    throw new Failure('NOT_ACTIONABLE', `${inWords(element)} is read-only`, {
      hint: 'Look for a way to edit it in a new snapshot: the focus may have opened a picker.',
    });
  refuseLineBreak(element, text);
}

function refuseLineBreak(element: Located, text: string) {
  if ((element.field === 'line' || element.field === 'terminal') && text.includes('\n')) {
    throw new Failure('NOT_ACTIONABLE', `${inWords(element)} takes one line, and the text has a line break`, {
      hint: 'Leave the break out. To submit, press Enter afterwards.',
    });
  }
}

/** The field that has the focus afterwards, which may be one that the element handed it to. */
async function enter(action: Action, element: Located, text: string, caret?: 'all' | 'end') {
  const field = await action.focus(element, 'text', caret);
  if (element.secret && !field.secret)
    throw new Failure(
      'NOT_ACTIONABLE',
      `${inWords(element)} hands its focus to ${inWords(field)}, which is not for secrets`,
    );
  refuseLineBreak(field, text);
  return field;
}

/** Editors take a paste as it is. Where none takes it, the text is inserted as an input method would. */
async function insert(action: Action, element: Located, text: string) {
  const {field, handle} = element;
  const prefersPaste = field === 'code' || (field === 'rich' && text.includes('\n'));
  const isLong = field !== 'code' && text.split('\n', MOST_LINES_INSERTED + 1).length > MOST_LINES_INSERTED;
  const isTaken =
    (prefersPaste && (await action.writeIn(element).paste(handle, text))) ||
    (isLong && (await action.writeIn(element).insertLines(handle, text)));
  if (isTaken) action.contribute({seen: {delivered: true}});
  else await action.input.insert(text);
}

async function fillPicker(action: Action, element: Located, written: string) {
  const {handle, inputType = ''} = element;
  const page = action.call.page(element.frame);
  const value = await page.asTaken(handle, written);
  if (value === undefined) {
    throw new Failure('NOT_ACTIONABLE', `a ${inputType} field does not take ${quote(written.slice(0, 40))}`, {
      hint: `Write it like ${FORMATS[inputType] ?? ''}.`,
    });
  }
  if (await page.holds(handle, value)) {
    action.contribute({seen: {alreadySatisfied: true}});
    return;
  }
  await action.focus(element, 'text');
  await page.expectText(handle, value, 'replace');
  await action.writeIn(element).setValue(handle, value);
}

/** A code that has a box for each part. Some pages move the focus on by themselves, and some do not. */
async function fillBoxes(action: Action, first: Located, boxes: {handle: number; part: string}[]) {
  for (const [index, {handle, part}] of boxes.entries()) {
    if (index) await action.focus({...first, handle}, 'text', 'all');
    for (const character of part) await action.input.press(chordFor(character), {bare: true});
  }
}

export async function fillIn(action: Action, element: Located, value: string) {
  const page = action.call.page(element.frame);
  if (element.field === 'terminal')
    throw new Failure('NOT_ACTIONABLE', 'a terminal has no content to replace', {hint: 'Use type, then press Enter.'});
  await refuseUnwritable(action, element, value);
  if (element.field === 'picker') return fillPicker(action, element, value);
  if (element.field === 'slider') return fillSlider(action, element, value);
  // Saying that a secret field already holds the value would confirm a guess at it.
  if (element.field !== 'code' && !(element.secret && value) && (await page.holds(element.handle, value))) {
    action.contribute({seen: {alreadySatisfied: true}});
    return;
  }

  const target = await enter(action, element, value, 'all');
  const boxes = await page.expectText(target.handle, value, 'replace');
  if (boxes) return fillBoxes(action, target, boxes);
  const isEditor = target.field === 'code' || target.field === 'rich';
  if (target.field === 'code' || (isEditor && (await page.readyToSelectAll(target.handle)))) {
    await pressAll(action, 'Mod+a');
    // An editor learns of the selection a moment after the browser makes it.
    await page.nextFrames();
  }
  if (!value) return pressAll(action, 'Backspace');
  // Many pages read a field when a key goes down or up in it, and not on `input`.
  const keys = target.field === 'code' ? undefined : action.input.keysAround(value);
  const goingDown = isEditor ? undefined : keys?.down();
  await Promise.all([goingDown, insert(action, target, value)]);
  await keys?.up();
}

export const fill = defineAction<'fill'>({
  subject: (call) => locate(call, call.args, 'text'),
  level: () => 'local_state',
  async perform({action, element, args, call}) {
    const value = args.secret ? await storedSecretFor(call, element, args.secret) : withPlainNewlines(args.value ?? '');
    await fillIn(action, element, value);
  },
});

export const type = defineAction<'type'>({
  subject: (call) => locateOrFocused(call, call.args, 'text'),
  level: () => 'local_state',
  async perform({action, element, args, call}) {
    const page = call.page(element.frame);
    const text = withPlainNewlines(args.text);
    await refuseUnwritable(action, element, text);
    if (element.field === 'picker' || element.field === 'slider')
      throw new Failure('NOT_ACTIONABLE', `${inWords(element)} takes no typing`, {hint: 'Use fill.'});
    if (!element.field) {
      throw new Failure('NOT_ACTIONABLE', 'no text field has the focus', {
        hint: 'Give a target, or use press for keys that are shortcuts.',
      });
    }

    const target = await enter(action, element, text, args.target ? 'end' : undefined);
    const {field, handle} = target;
    if (args.target && (field === 'rich' || field === 'code'))
      await pressAll(action, END_OF_TEXT).then(page.nextFrames);
    // A terminal keeps nothing to read back, and shows nothing of a password.
    if (field !== 'terminal') await page.expectText(handle, text, 'insert');
    if (field === 'code') {
      await insert(action, target, text);
      await page.nextFrames();
      return;
    }
    const takesAnyKey = field === 'line' || field === 'terminal';
    for (const {segment} of new Intl.Segmenter().segment(text)) {
      const isKey = segment.length === 1 && segment >= ' ' && (takesAnyKey || !NOT_FOR_KEYS.test(segment));
      await (isKey ? action.input.press(chordFor(segment), {bare: true}) : insert(action, target, segment));
    }
  },
});
