// The popup's line to the ledger.
import {useEffect, useState} from 'preact/hooks';
import browser from 'webextension-polyfill';
import {messageOf} from '../../../shared/failure';
import {LEDGER_PORT, type LedgerAnswer, type LedgerOrders} from '../../../shared/ledger/port';
import {on} from '../worker';

/** Asking after claims reads their pages, which a busy agent has better use for. */
const PAUSE_MS = 500;
/** Pages change without any record of it. */
const REFRESH_MS = 3000;

export function askLedger<Service extends keyof LedgerOrders>(
  service: Service,
  input: Parameters<LedgerOrders[Service]>[0],
) {
  const port = browser.runtime.connect({name: LEDGER_PORT});
  port.postMessage({service, input});
  return new Promise<unknown>((resolve, reject) => {
    port.onDisconnect.addListener(() => reject(new Error('the extension restarted; try again')));
    port.onMessage.addListener((heard) => {
      const answer = heard as LedgerAnswer;
      port.disconnect();
      if ('error' in answer) reject(new Error(answer.error));
      else resolve(answer.result);
    });
  }) as ReturnType<LedgerOrders[Service]>;
}

/** Reads now, and again for as long as the view is shown, one reading at a time. */
export function useFresh<Data>(read: () => Promise<Data>, inputs: unknown[]): {data?: Data; problem?: string} {
  const [loaded, setLoaded] = useState<{data?: Data; problem?: string}>({});
  useEffect(() => {
    const hidden = new AbortController();
    let wake: (() => void) | undefined;
    const unsubscribe = on('timeline', () => wake?.());
    const follow = async () => {
      for (;;) {
        const changed = new Promise<void>((done) => setTimeout((wake = done), REFRESH_MS));
        const now = await read().then(
          (data) => ({data}),
          (error: unknown) => ({problem: messageOf(error)}),
        );
        if (hidden.signal.aborted) return;
        setLoaded(now);
        await Promise.all([changed, new Promise((done) => setTimeout(done, PAUSE_MS))]);
        if (hidden.signal.aborted as boolean) return;
      }
    };
    void follow();
    return () => {
      hidden.abort();
      unsubscribe();
    };
  }, inputs);
  return loaded;
}
