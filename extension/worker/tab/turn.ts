import {abortable} from '../request/deadline';
import type {Tab} from './tab';

/**
 * One request's hold on the queues of its tabs. It joins them all at the same moment and never waits for one while
 * it keeps an earlier place in another, so two requests cannot wait for each other.
 */
export class Turn {
  private held = new Set<Tab>();
  private release?: () => void;

  /** Waits for the earlier calls in these tabs. If `cancelled` aborts first, the turn ends. */
  async include(tabs: Tab[], cancelled: AbortSignal) {
    if (tabs.every((tab) => this.held.has(tab))) return;
    const wanted = new Set([...this.held, ...tabs]);
    this.end();

    const over = Promise.withResolvers<undefined>();
    this.held = wanted;
    this.release = () => over.resolve(undefined);
    const reach = (tab: Tab) =>
      new Promise<void>((arrive) => {
        void tab.enqueue(() => {
          arrive();
          return over.promise;
        });
      });
    await abortable(Promise.all([...wanted].map(reach)), cancelled).catch(() => this.end());
  }

  end() {
    this.release?.();
    this.held = new Set();
  }
}
