import {merged, type Emulated} from '../../../shared/browser/devices';
import {Failure, messageOf} from '../../../shared/request/failure';
import type {Handler} from '../request/call';
import {abortable, ignore} from '../request/deadline';

/** Resolves once the page has been drawn in its new shape, and so has heard `resize`. */
const DRAWN = 'new Promise((done) => { requestAnimationFrame(() => setTimeout(done)); setTimeout(done, 500) })';

export const emulate: Handler<'emulate'> = async (call) => {
  const {tab, signal, args} = call;
  await call.document();
  await abortable(call.recorded, signal);
  const {width, height, device, color_scheme, locale, timezone} = args;
  const given: Emulated = {width, height, device, color_scheme, locale, timezone};
  const earlier = tab.session.emulated ?? {};
  const emulated = merged(args.reset ? {} : earlier, given);
  const frameSessions = [...tab.frames.pageWorlds.values()].flatMap(({sessionId}) => sessionId ?? []);
  const apply = (wanted: Emulated) => abortable(tab.session.emulate(wanted, new Set(frameSessions)), signal);

  await apply(emulated).catch(async (error: unknown) => {
    await apply(earlier).catch(ignore);
    if (!/already in effect/.test(messageOf(error))) throw error;
    throw new Failure('NOT_ACTIONABLE', 'a tab that shares its process has another locale or time zone', {
      hint: 'Reset or close that tab first.',
    });
  });
  await tab.session.send('Runtime.evaluate', {expression: DRAWN, awaitPromise: true}, {signal}).catch(ignore);
  return {emulated};
};
