// `select` in a list that the page draws itself: it is opened and clicked, as a person would.
import {Failure} from '../../../shared/request/failure';
import {fold, quote} from '../../../shared/text';
import type {ElementSummary} from '../../page/describe';
import type {Action} from '../action/action';
import {sleep} from '../request/deadline';
import {inspect, inWords, type Located} from '../view/locate';

/** How long a list that has been opened gets to show the option. */
const OPENING_MS = {beforeTyping: 400, inAll: 2500};
const OPENERS = new Set(['combobox', 'button', 'listbox', 'clickable', 'link']);

const survey = ({call}: Action, list: Located, wanted: string[], isOpened = true) =>
  call.page(list.frame).surveyList(list.handle, wanted, isOpened);

async function clickOn(action: Action, {frame}: Located, summary: ElementSummary) {
  const element = await inspect(action.call, {frame, summary}, 'pointer');
  if (element.disabled) throw new Failure('NOT_ACTIONABLE', `${inWords(element)} is disabled`);
  await action.input.click((await action.pointAt(element)).point);
  await action.call.page(frame).nextFrames();
}

/** Opens the list if need be. If the option is not on show, types it where that filters the list, or else scrolls. */
async function reveal(action: Action, list: Located, value: string) {
  const {call} = action;
  const page = call.page(list.frame);
  const isExpanded = async () => (await page.inspect(list.handle, 'any'))?.itself.states?.includes('expanded');
  if (!(await survey(action, list, [value])).labels.length && !(await isExpanded())) await clickOn(action, list, list);

  const takesText = !!list.field && !list.readonly;
  let [since, hasTyped, scrolls] = [performance.now(), false, 0];
  for (; ; await sleep(30, call.signal)) {
    const {wanted, labels, searchBox} = await survey(action, list, [value]);
    if (wanted[0]) return wanted[0];
    const filter = takesText ? list : searchBox;
    const waited = performance.now() - since;
    const isComplete = !filter && labels.length > 0;
    if (isComplete && call.deadline.spareMs > 0 && (await page.scrollList(list.handle, !scrolls++)))
      since = performance.now();
    else if (waited > (isComplete ? OPENING_MS.beforeTyping : OPENING_MS.inAll) || call.deadline.spareMs <= 0) {
      const hint = `${call.sent ? 'The list may still be open. ' : ''}Pick one of evidence.options.`;
      throw new Failure('NOT_FOUND', `the list shows no option ${quote(value)}`, {hint, evidence: {options: labels}});
    } else if (filter && !hasTyped && waited > OPENING_MS.beforeTyping) {
      hasTyped = true;
      const field = takesText ? list : await inspect(call, {frame: list.frame, summary: filter}, 'text');
      await action.focus(field, 'text', 'all');
      await action.input.insert(value);
    }
  }
}

async function readBack(action: Action, list: Located, labels: string[], shownBefore: string, wereLinks: boolean) {
  const now = await survey(action, list, labels).catch(() => undefined);
  // A list that is drawn anew, or one that only runs a command, leaves the changes to tell the story.
  if (!now) return;
  const isKept = labels.every((label, index) => {
    const option = now.wanted[index];
    return option?.chosen || ((!option || now.isCombobox) && fold(now.shown).includes(fold(label)));
  });
  // An open list of links shows every label, chosen or not.
  if (isKept && !now.hasOnlyLinks) action.contribute({seen: {signs: ['value_kept']}});
  else if (!wereLinks && now.shown === shownBefore && (list.role === 'combobox' || list.role === 'listbox')) {
    const report = {expected: labels.join(', '), actual: now.shown.slice(0, 200)};
    action.contribute({seen: {notKept: 'value_reverted'}, report});
  }
}

export async function selectAria(action: Action, list: Located, wanted: string[]) {
  const before = await survey(action, list, wanted, false);
  if (!before.labels.length && !OPENERS.has(list.role)) {
    throw new Failure('NOT_ACTIONABLE', `${inWords(list)} is not a list`, {
      hint: 'Look for the right element with find.',
    });
  }
  const isSatisfied = before.isCombobox
    ? !before.labels.length && !list.field && wanted.length === 1 && fold(before.shown) === fold(wanted[0] ?? '')
    : before.wanted.every((each) => each?.chosen) && !before.unwanted.length;
  if (isSatisfied) {
    action.contribute({seen: {alreadySatisfied: true}});
    return;
  }

  const labels: string[] = [];
  let wereLinks = false;
  for (const value of wanted) {
    const {option, label, chosen} = await reveal(action, list, value);
    labels.push(label);
    const {isCombobox, hasOnlyLinks} = await survey(action, list, []);
    wereLinks ||= hasOnlyLinks;
    if (!chosen || isCombobox) await clickOn(action, list, option);
  }
  const after = await survey(action, list, wanted).catch(() => undefined);
  if (after?.isMultiple) for (const {option} of after.unwanted) await clickOn(action, list, option);
  if (after?.labels.length) await action.call.page(list.frame).noteUsed(list.handle);
  action.afterSettling = () => readBack(action, list, labels, before.shown, wereLinks);
}
