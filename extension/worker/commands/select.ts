import {Failure} from '../../../shared/failure';
import {fold, quote} from '../../../shared/text';
import type {Portrait} from '../../page/describe';
import type {Action} from '../action/action';
import {defineAction} from '../action/pipeline';
import {sleep} from '../deadline';
import {inspect, inWords, locate, type Located} from '../locate';

/** How long a list that has been opened gets to show the option. */
const OPENING_MS = {beforeTyping: 400, inAll: 2500};

async function selectNative(action: Action, element: Located, wanted: string[]) {
  const page = action.call.page(element.frame);
  if ((await page.chosen(element.handle, wanted)).holds) {
    action.contribute({seen: {alreadySatisfied: true}});
    return;
  }
  // The browser draws a native list outside the page, where no input can reach it.
  await action.focus(element, 'keys');
  await action.writeIn(element).choose(element.handle, wanted);
  action.afterSettling = async () => {
    const handle = (await page.inspect(element.handle, 'any'))
      ? element.handle
      : (await page.successorOf(element.handle))?.handle;
    if (!handle) return;
    const {holds, actual} = await page.chosen(handle, wanted).catch(() => ({holds: false, actual: ''}));
    const notKept = actual === element.value ? 'value_reverted' : 'value_rewritten';
    action.contribute(
      holds ? {seen: {signs: ['value_kept']}} : {seen: {notKept}, report: {expected: wanted.join(', '), actual}},
    );
  };
}

async function selectAria(action: Action, list: Located, wanted: string[]) {
  const {call} = action;
  const page = call.page(list.frame);
  const survey = (values: string[], isOpened = true) => page.surveyList(list.handle, values, isOpened);
  const clickOn = async (portrait: Portrait) => {
    const element = await inspect(call, {frame: list.frame, portrait}, 'pointer');
    if (element.disabled) throw new Failure('NOT_ACTIONABLE', `${inWords(element)} is disabled`);
    await action.input.click((await action.pointAt(element)).point);
    await page.nextFrames();
  };

  /** Opens the list if need be, and types into one that shows only what matches. */
  const reveal = async (value: string) => {
    let now = await survey([value]);
    const isClosed =
      !now.labels.length && (await page.inspect(list.handle, 'any'))?.itself.states?.includes('expanded') !== true;
    if (isClosed) await clickOn(list);
    const started = performance.now();
    for (
      let hasTyped = !list.field || list.readonly;
      !(now = await survey([value])).wanted[0];
      await sleep(30, call.signal)
    ) {
      const waited = performance.now() - started;
      if (
        waited > (hasTyped && now.labels.length && !list.field ? OPENING_MS.beforeTyping : OPENING_MS.inAll) ||
        call.deadline.spareMs <= 0
      ) {
        const hint = call.sent
          ? 'The list may still be open. Pick one of evidence.options.'
          : 'Pick one of evidence.options.';
        throw new Failure('NOT_FOUND', `the list shows no option ${quote(value)}`, {
          hint,
          evidence: {options: now.labels},
        });
      }
      if (hasTyped || waited < OPENING_MS.beforeTyping) continue;
      hasTyped = true;
      await action.focus(list, 'text', 'all');
      await action.input.insert(value);
    }
    return now.wanted[0];
  };

  const before = await survey(wanted, false);
  if (
    !before.labels.length &&
    list.role !== 'combobox' &&
    list.role !== 'button' &&
    list.role !== 'listbox' &&
    list.role !== 'clickable'
  ) {
    throw new Failure('NOT_ACTIONABLE', `${inWords(list)} is not a list`, {
      hint: 'Look for the right element with find.',
    });
  }
  const isShown =
    before.isCombobox &&
    !before.labels.length &&
    !list.field &&
    wanted.length === 1 &&
    fold(before.shown) === fold(wanted[0] ?? '');
  if (isShown || (!before.isCombobox && before.wanted.every((each) => each?.chosen) && !before.unwanted.length)) {
    action.contribute({seen: {alreadySatisfied: true}});
    return;
  }

  const labels: string[] = [];
  for (const value of wanted) {
    const {option, label, chosen} = await reveal(value);
    labels.push(label);
    if (!chosen || (await survey([])).isCombobox) await clickOn(option);
  }
  const after = await survey(wanted).catch(() => undefined);
  if (after?.isMultiple) for (const {option} of after.unwanted) await clickOn(option);

  action.afterSettling = async () => {
    const now = await survey(wanted).catch(() => undefined);
    // A list that is drawn anew, or one that only runs a command, leaves the changes to tell the story.
    if (!now) return;
    const isKept = labels.every(
      (label, index) =>
        now.wanted[index]?.chosen ||
        (!now.wanted[index] && fold(now.shown).includes(fold(label))) ||
        (now.isCombobox && fold(now.shown).includes(fold(label))),
    );
    const isRefused = now.shown === before.shown && (list.role === 'combobox' || list.role === 'listbox');
    if (isKept) action.contribute({seen: {signs: ['value_kept']}});
    else if (isRefused)
      action.contribute({
        seen: {notKept: 'value_reverted'},
        report: {expected: labels.join(', '), actual: now.shown.slice(0, 200)},
      });
  };
}

export const select = defineAction<'select'>({
  subject: (call) => locate(call, call.args, 'options'),
  level: () => 'external',
  perform: ({action, element, args}) =>
    (element.tag === 'select' ? selectNative : selectAria)(action, element, [args.value].flat()),
});
