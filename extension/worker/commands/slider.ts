// `fill` for a slider that the page draws itself: it is moved with the keys that ARIA gives it.
import {namedKey} from '../../../shared/action/keys';
import {LIMITS} from '../../../shared/limits';
import {Failure} from '../../../shared/request/failure';
import {clip, quote} from '../../../shared/text';
import type {Action} from '../action/action';
import {sleep} from '../request/deadline';
import {inWords, type Located} from '../view/locate';

/** The key that lowers the value, and the one that raises it. */
type KeyPair = readonly [string, string];
const ARROWS: KeyPair[] = [
  ['ArrowDown', 'ArrowUp'],
  ['ArrowLeft', 'ArrowRight'],
];
const PAGES: KeyPair = ['PageDown', 'PageUp'];
/** Past this many steps, the keys that take large ones are tried. */
const FAR = 40;
/** Steps may be uneven, so the distance is measured again a few times. */
const ROUNDS = 6;
/** How long a slider that has not moved yet gets to do so. */
const SLOW_MS = 200;

const isSame = (a: number, b: number) => Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(b));

export async function fillSlider(action: Action, element: Located, written: string) {
  const page = action.call.page(element.frame);
  const {now: before, min = -Infinity, max = Infinity} = await page.sliderState(element.handle);
  const wanted = written.trim() ? Number(written) : NaN;
  if (!(wanted >= min && wanted <= max) || before === undefined) {
    const range = Number.isFinite(max - min) ? ` from ${min} to ${max}` : '';
    throw new Failure('NOT_ACTIONABLE', `${inWords(element)} does not take ${quote(clip(written, 40))}`, {
      hint: before === undefined ? 'It does not say its value. Move it with press or drag.' : `Write a number${range}.`,
    });
  }
  if (isSame(before, wanted)) {
    action.contribute({seen: {alreadySatisfied: true}});
    return;
  }

  let now = before;
  const read = async () => (now = (await page.sliderState(element.handle)).now ?? now);
  /** Presses the upper key that many times, or the lower one for a negative count. Returns how far one step went. */
  const step = async ([lower, upper]: KeyPair, count: number) => {
    const from = now;
    const key = namedKey(count < 0 ? lower : upper);
    for (let done = 0; done < Math.min(Math.abs(count), LIMITS.keyPresses); done++)
      await action.input.press({modifiers: [], key});
    await page.nextFrames();
    if ((await read()) === from) await sleep(SLOW_MS, action.call.signal).then(read);
    return (now - from) / count;
  };
  const stepsLeft = (size: number) => Math.round((wanted - now) / size);

  await action.focus(element, 'keys');
  if (wanted === min || wanted === max) await step(['Home', 'End'], wanted === min ? -1 : 1);
  for (const arrows of ARROWS) {
    if (isSame(now, wanted)) break;
    let size = await step(arrows, Math.sign(wanted - now));
    if (!size) continue;
    const pageSize = Math.abs(stepsLeft(size)) > FAR ? await step(PAGES, Math.sign(wanted - now)) : 0;
    if (pageSize && stepsLeft(pageSize)) await step(PAGES, stepsLeft(pageSize));
    for (let round = 0; round < ROUNDS && size && stepsLeft(size); round++) size = await step(arrows, stepsLeft(size));
    break;
  }

  action.afterSettling = async () => {
    if (isSame(await read(), wanted)) action.contribute({seen: {signs: ['value_kept']}});
    else {
      const notKept = now === before ? 'value_reverted' : 'value_rewritten';
      action.contribute({seen: {notKept}, report: {expected: `${wanted}`, actual: `${now}`}});
    }
  };
}
