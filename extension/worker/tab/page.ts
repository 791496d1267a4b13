// Calls into the observer of one document.
import {failureFrom} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import type {PageAnswer, PageApi} from '../../page/main';
import {ignore} from '../request/deadline';
import {exchangeSecrets} from '../secrets/known';
import {askChrome} from '../view/chrome-tree';
import {retire} from '../view/refs';
import type {Frame} from './frames';
import type {Tab} from './tab';
import {askObserver, worldOf} from './world';

export type Page = {
  [Name in keyof PageApi]: (...args: Parameters<PageApi[Name]>) => Promise<Awaited<ReturnType<PageApi[Name]>>>;
};

/** How long a page that has already let one call down gets to show that it is back. */
const STUCK_MS = 2000;
/** These write to the page, so a call that may have got through is not made again. */
const WRITES = new Set<keyof PageApi>([
  'paste',
  'setValue',
  'choose',
  'scroll',
  'giveStaged',
  'stagePiece',
  'stageFile',
  'insertLines',
  'dragStaged',
  'turnWheel',
  'closePopup',
  'selectWords',
]);

export const documentGone = () => new Failure('STALE_REF', 'the document was replaced');

async function evaluate(tab: Tab, frame: Frame, name: keyof PageApi, args: unknown[], signal: AbortSignal) {
  if (frame.predatesHooks) await worldOf(tab, frame, signal);
  const secrets = exchangeSecrets(tab, frame);
  const expression = `tabwitness.call(${JSON.stringify(name)}, ${JSON.stringify(args)}, ${JSON.stringify(secrets.toPage)})`;
  const answer = JSON.parse((await askObserver(tab, frame, expression, signal)).value as string) as PageAnswer;
  secrets.fromPage(answer.secrets);
  return answer;
}

async function awaitRecovery(tab: Tab, frame: Frame, signal: AbortSignal) {
  if (await tab.until(() => !frame.stuck || !frame.alive || tab.obstacle(), frame.parentId ? 0 : STUCK_MS, signal))
    return;
  throw new Failure('TIMEOUT', 'the page is not responding', {
    hint: 'Give it time, or close the tab. Other tabs still work.',
  });
}

/** Marks the frame as stuck until it answers anything at all. */
export function noteStuck(tab: Tab, frame: Frame) {
  const {sessionId} = tab.frames.pageWorlds.get(frame.id) ?? {};
  const answered = tab.session.send(
    'Runtime.evaluate',
    {expression: '0'},
    {sessionId, signal: new AbortController().signal},
  );
  frame.stuck ??= answered.catch(ignore).then(() => {
    frame.stuck = undefined;
    tab.notify();
  });
}

/** `rounds` bounds how often the call is made again, after Chrome has described what the page could not. */
async function callPage(
  tab: Tab,
  frame: Frame,
  name: keyof PageApi,
  args: unknown[],
  signal: AbortSignal,
  rounds = 3,
): Promise<unknown> {
  const interruption = () => {
    const failure = tab.obstacle() ?? (frame.alive ? undefined : documentGone());
    if (failure) throw failure;
    return undefined;
  };
  interruption();
  if (frame.stuck) await awaitRecovery(tab, frame, signal);
  const once = () => tab.race(evaluate(tab, frame, name, args, signal), signal, interruption);
  const answer = await once().catch(async (error: unknown) => {
    const isTimeout = signal.aborted && (signal.reason as Partial<Failure>).code !== 'ABORTED';
    if (isTimeout && tab.session.isAttached) noteStuck(tab, frame);
    if (error instanceof Failure || signal.aborted) throw error;
    // The error for a context that has gone can come just ahead of the event that says why.
    await tab.until(() => !frame.alive || tab.obstacle(), 50, signal);
    interruption();
    if (WRITES.has(name)) throw error;
    return once();
  });
  for (const handle of answer.collected ?? []) retire(frame, handle);
  if (answer.doubtful && rounds) {
    await callPage(tab, frame, 'learnFromChrome', [await askChrome(tab, frame, answer.doubtful, signal)], signal);
    return callPage(tab, frame, name, args, signal, rounds - 1);
  }
  if (answer.failure) throw failureFrom(answer.failure);
  return answer.value;
}

export function pageOf(tab: Tab, frame: Frame, signal: AbortSignal): Page {
  return new Proxy({} as Page, {
    get:
      (_, name) =>
      (...args: unknown[]) =>
        callPage(tab, frame, name as keyof PageApi, args, signal),
  });
}
