// A key can move the focus into another site's frame, where the next key needs that site's consent.
import {Failure} from '../../../shared/request/failure';
import type {Chord} from '../../../shared/action/keys';
import type {Action} from '../action/action';
import type {Call} from '../request/call';
import {ignore, sleep} from '../request/deadline';
import {locateOrFocused, type Located} from '../view/locate';
import {isolated} from './grants';

const CROSSING_MS = 300;

const holdsSeveralSites = ({tab, originOf}: Call) => new Set([...tab.frames.byId.values()].map(originOf)).size > 1;

/** While Tab takes the focus from one process to another, no element has it. Nothing, if it never arrives. */
async function focusAfter(call: Call, {key}: Chord): Promise<Located | undefined> {
  for (const until = performance.now() + CROSSING_MS; performance.now() < until; await sleep(10, call.signal)) {
    const focused = await locateOrFocused(call, {}, 'keys');
    if (key.key !== 'Tab' || focused.tag !== 'body' || focused.field) return focused;
  }
  return undefined;
}

export async function pressUnderConsent({call, input}: Action, first: Located, chords: Chord[]) {
  let origin = call.originOf(first.frame);
  for (const [index, chord] of chords.entries()) {
    await input.press(chord);
    if (isolated || !holdsSeveralSites(call)) continue;
    if (index === chords.length - 1) {
      // The next call must find the focus where it ends up.
      if (chord.key.key === 'Tab') await focusAfter(call, chord).catch(ignore);
      return;
    }
    const element = await focusAfter(call, chord);
    if (!element) {
      throw new Failure(
        'NOT_ACTIONABLE',
        `the focus left the page, so only the first ${index + 1} of the keys were sent`,
        {
          hint: 'Give the rest a target.',
        },
      );
    }
    const now = call.originOf(element.frame);
    if (now !== origin) await call.authorize({level: call.facts.level ?? 'external', origin: now, element});
    origin = now;
  }
}
