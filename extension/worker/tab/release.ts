// Lets go of a tab that no agent is using, so that none of our code runs in it and Chrome's debugging bar goes.
import {ignore} from '../request/deadline';
import {pageOf} from './page';
import type {Tab} from './tab';

const IDLE_MS = 60_000;
const GOODBYE_MS = 500;
const timers = new WeakMap<Tab, ReturnType<typeof setTimeout>>();

export async function release(tab: Tab) {
  clearTimeout(timers.get(tab));
  if (!tab.session.isAttached) return;
  const signal = AbortSignal.timeout(GOODBYE_MS);
  await Promise.allSettled([...tab.frames.byId.values()].map((frame) => pageOf(tab, frame, signal).release()));
  await tab.session.detach();
  tab.detached();
}

/** Called as each call ends. `beforeRelease` collects what would be lost. */
export function releaseWhenIdle(tab: Tab, beforeRelease: (tab: Tab) => Promise<void>) {
  clearTimeout(timers.get(tab));
  const timer = setTimeout(() => {
    void tab.enqueue(async () => {
      // Detaching would answer an open dialog.
      if (timers.get(tab) !== timer || tab.dialog) return;
      await beforeRelease(tab).catch(ignore);
      await release(tab);
    });
  }, IDLE_MS);
  timers.set(tab, timer);
}
