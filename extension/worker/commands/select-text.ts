import {Failure} from '../../../shared/request/failure';
import {clip, quote} from '../../../shared/text';
import {defineAction} from '../action/pipeline';
import type {Call} from '../request/call';
import {inspect, scopeOf, type Located} from '../view/locate';
import {visibleFrames} from '../view/visible-frames';

interface Holder extends Located {
  /** Where the words were looked for in the holder's frame, and which of their places there is meant. */
  place: {within?: number; nth: number};
}

/** The field, editor or element that holds the words, in whichever frame. */
async function holderOfWords(call: Call<'select_text'>): Promise<Holder> {
  const {text, nth} = call.args;
  const {scopes} = await visibleFrames(call, await scopeOf(call, call.args));
  const answers = await Promise.all(
    scopes.map(async (scope) => ({...scope, ...(await call.page(scope.frame).findWords(scope.within, text, 1))})),
  );
  const fit = Math.max(...answers.map((answer) => answer.fit));
  const best = answers.filter((answer) => answer.fit === fit);
  const total = best.reduce((sum, answer) => sum + answer.total, 0);
  const words = quote(clip(text, 80));
  if (total > 1 && !nth) {
    const places = best.flatMap(({contexts}) => contexts).slice(0, 10);
    throw new Failure('AMBIGUOUS', `${words} stands in ${total} places`, {
      hint: 'Give a target to look in, more words, or nth.',
      evidence: {places: places.map((context, index) => `${index + 1}: ${quote(context)}`), total},
    });
  }

  let left = nth ?? 1;
  for (const {frame, within, total: inFrame, holder: first} of best) {
    const summary = left === 1 ? first : (await call.page(frame).findWords(within, text, left)).holder;
    if (summary) return {...(await inspect(call, {frame, summary}, 'any')), place: {within, nth: left}};
    left -= inFrame;
  }
  const message = total ? `${words} stands in only ${total} of the ${nth ?? 1} places` : `there is no text ${words}`;
  throw new Failure('NOT_FOUND', message, {hint: 'See the text with read. Secrets are not searched.'});
}

export const selectText = defineAction<'select_text', Holder>({
  subject: holderOfWords,
  level: () => 'local_state',
  async perform({action, element, args: {text, caret}}) {
    if (element.field) await action.aim(element, {forKeys: true});
    else if (caret)
      throw new Failure('NOT_ACTIONABLE', 'those words are not in a field or an editor, so they take no caret', {
        hint: 'Leave caret out, or open the text for editing first.',
      });
    await action.begin(element, {usesKeys: true});
    const {within, nth} = element.place;
    const isSelected = await action.writeIn(element).selectWords(within, text, nth, caret);
    const done = `${caret ? `caret ${caret}` : 'selected'} ${quote(clip(text, 80))}`;
    const hint = 'The page did not keep the selection. Click the text, then try again.';
    if (!isSelected) throw new Failure('ASSERTION_FAILED', `${quote(clip(text, 80))} is not selected`, {hint});
    action.contribute({seen: {signs: ['selection_changed']}, report: {changes: [done]}});
  },
});
