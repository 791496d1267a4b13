import {namedKey} from '../../../shared/action/keys';
import {Failure} from '../../../shared/request/failure';
import type {Action} from '../action/action';
import {defineAction} from '../action/pipeline';
import {inspect, locate, type Located} from '../view/locate';
import {selectAria} from './select-aria';
import {fillIn} from './write';

async function selectNative(action: Action, element: Located, wanted: string[]) {
  const page = action.call.page(element.frame);
  let holds;
  try {
    ({holds} = await page.chosen(element.handle, wanted));
  } catch (error) {
    // A widget may fetch the options, and put only the chosen one in the list.
    const summary = Failure.from(error).code === 'NOT_FOUND' && (await page.widgetFor(element.handle));
    if (!summary) throw error;
    return selectAria(action, await inspect(action.call, {frame: element.frame, summary}, 'options'), wanted);
  }
  if (holds) {
    action.contribute({seen: {alreadySatisfied: true}});
    return;
  }
  // A widget that stands in for the list may take the focus for itself.
  await action.offerFocus(element);
  // The browser draws a native list outside the page, where no input can reach it.
  const isOpen = await action.writeIn(element).choose(element.handle, wanted);
  if (isOpen) await action.input.press({modifiers: [], key: namedKey('Escape')});
  action.afterSettling = async () => {
    const handle = (await page.inspect(element.handle, 'any'))
      ? element.handle
      : (await page.successorOf(element.handle))?.handle;
    if (!handle) return;
    const {holds: isKept, actual} = await page.chosen(handle, wanted).catch(() => ({holds: false, actual: ''}));
    const notKept = actual === element.value ? 'value_reverted' : 'value_rewritten';
    action.contribute(
      isKept ? {seen: {signs: ['value_kept']}} : {seen: {notKept}, report: {expected: wanted.join(', '), actual}},
    );
  };
}

async function selectSuggestion(action: Action, element: Located, wanted: string[]) {
  await fillIn(action, element, await action.call.page(element.frame).suggestion(element.handle, wanted));
}

export const select = defineAction<'select'>({
  subject: (call) => locate(call, call.args, 'options'),
  level: () => 'external',
  perform({action, element, args}) {
    const choose = element.tag === 'select' ? selectNative : element.hasDatalist ? selectSuggestion : selectAria;
    return choose(action, element, [args.value].flat());
  },
});
