// `fill` and `type`: text goes in by real input, and is read back once the page has settled.
import {Failure} from '../../../shared/request/failure';
import {chordFor, parseKeys} from '../../../shared/action/keys';
import {quote} from '../../../shared/text';
import {withPlainNewlines} from '../../../shared/action/values';
import type {Action} from '../action/action';
import {END_OF_TEXT} from '../action/input';
import {defineAction} from '../action/pipeline';
import {inWords, locate, locateOrFocused, type Located} from '../view/locate';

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

async function pressAll({input}: Action, keys: string) {
  for (const chord of parseKeys(keys)) await input.press(chord);
}

/** To keep autofill away, a page may leave a field read-only until it has the focus. */
async function staysReadonly(action: Action, element: Located) {
  if (element.field !== 'line') return true;
  await action.focus(element, 'text');
  return (await action.call.page(element.frame).inspect(element.handle, 'any'))?.itself.readonly ?? true;
}

async function refuseUnwritable(action: Action, element: Located, text: string) {
  if (element.readonly && (await staysReadonly(action, element)))
    throw new Failure('NOT_ACTIONABLE', `${inWords(element)} is read-only`, {
      hint: 'Look for a way to edit it in a new snapshot: the focus may have opened a picker.',
    });
  if (element.field === 'line' && text.includes('\n')) {
    throw new Failure('NOT_ACTIONABLE', `${inWords(element)} holds one line, and the text has a line break`, {
      hint: 'Leave the break out. To submit, press Enter afterwards.',
    });
  }
}

/** Editors take a paste as it is. Where none takes it, the text is inserted as an input method would. */
async function insert(action: Action, element: Located, text: string) {
  const prefersPaste = element.field === 'code' || (element.field === 'rich' && text.includes('\n'));
  if (prefersPaste && (await action.writeIn(element).paste(element.handle, text)))
    action.contribute({seen: {delivered: true}});
  else await action.input.insert(text);
}

/** A code editor draws only the lines on screen, so its text is read by selecting all and copying in private. */
function readBackCode(action: Action, element: Located) {
  action.afterSettling = async () => {
    const page = action.call.page(element.frame);
    await page.nextFrames();
    if (!(await page.focus(element.handle))) return;
    await pressAll(action, 'Mod+a');
    action.contribute({copied: await page.copySelection()});
    await pressAll(action, END_OF_TEXT);
  };
}

export async function fillIn(action: Action, element: Located, written: string) {
  const {handle, field, inputType = ''} = element;
  const page = action.call.page(element.frame);
  await refuseUnwritable(action, element, written);
  const value = field === 'picker' ? await page.asTaken(handle, written) : written;
  if (value === undefined) {
    throw new Failure('NOT_ACTIONABLE', `a ${inputType} field does not take ${quote(written.slice(0, 40))}`, {
      hint: `Write it like ${FORMATS[inputType] ?? ''}.`,
    });
  }
  // Saying that a secret field already holds the value would confirm a guess at it.
  if (field !== 'code' && !(element.secret && value) && (await page.holds(handle, value))) {
    action.contribute({seen: {alreadySatisfied: true}});
    return;
  }

  await action.focus(element, 'text', 'all');
  await page.expectText(handle, value, 'replace');
  if (field === 'picker') {
    await action.writeIn(element).setValue(handle, value);
    return;
  }
  if (field === 'code') readBackCode(action, element);
  if (field === 'code' || field === 'rich') {
    await pressAll(action, 'Mod+a');
    // An editor learns of the selection a moment after the browser makes it.
    await page.nextFrames();
  }
  await (value ? insert(action, element, value) : pressAll(action, 'Backspace'));
}

export const fill = defineAction<'fill'>({
  subject: (call) => locate(call, call.args, 'text'),
  level: () => 'local_state',
  perform: ({action, element, args}) => fillIn(action, element, withPlainNewlines(args.value)),
});

export const type = defineAction<'type'>({
  subject: (call) => locateOrFocused(call, call.args, 'text'),
  level: () => 'local_state',
  async perform({action, element, args, call}) {
    const {handle, field} = element;
    const page = call.page(element.frame);
    const text = withPlainNewlines(args.text);
    await refuseUnwritable(action, element, text);
    if (field === 'picker')
      throw new Failure('NOT_ACTIONABLE', `${inWords(element)} takes no typing`, {hint: 'Use fill.'});
    if (!field) {
      throw new Failure('NOT_ACTIONABLE', 'no text field has the focus', {
        hint: 'Give a target, or use press for keys that are shortcuts.',
      });
    }

    await action.focus(element, 'text', args.target ? 'end' : undefined);
    if (args.target && (field === 'rich' || field === 'code'))
      await pressAll(action, END_OF_TEXT).then(page.nextFrames);
    await page.expectText(handle, text, 'insert');
    if (field === 'code') {
      readBackCode(action, element);
      await insert(action, element, text);
      return;
    }
    for (const {segment} of new Intl.Segmenter().segment(text)) {
      const isKey = segment.length === 1 && segment >= ' ' && !(field !== 'line' && NOT_FOR_KEYS.test(segment));
      await (isKey ? action.input.press(chordFor(segment), {bare: true}) : insert(action, element, segment));
    }
  },
});
