import {useEffect, useState} from 'preact/hooks';
import {messageOf} from '../../shared/request/failure';
import {on} from './worker';

/** Asking after claims reads their pages, which a busy agent has better use for. */
const PAUSE_MS = 500;
/** Pages change without any record of it. */
const REFRESH_MS = 3000;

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
