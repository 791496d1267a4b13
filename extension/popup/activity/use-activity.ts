import {useLayoutEffect, useState} from 'preact/hooks';
import type {ActivityPage, ActivityQuery} from '../../../shared/ledger/rows/types';
import {messageOf} from '../../../shared/request/failure';
import {askWorker, on} from '../worker';

interface Loaded {
  page?: ActivityPage;
  problem?: string;
}

export const FIRST_QUERY: ActivityQuery = {filter: {}, limit: 10, views: {}, openRows: []};
/** The host records actions between readings, so it rests this many times as long as the last reading took. */
const REST_RATIO = 4;
const LONGEST_REST_MS = 2000;

const PAINT_MS = 200;

const load = (query: ActivityQuery): Promise<Loaded> =>
  askWorker('activity', query).then(
    (page) => ({page}),
    (error: unknown) => ({problem: messageOf(error)}),
  );

/** Asked for before the first state has come, so that the two arrive together. */
let opening: Promise<Loaded> | undefined = load({...FIRST_QUERY, isUrgent: true});
on('timeline', () => (opening = undefined));
let firstLoaded: Loaded = {};
/** Settles once the view can be drawn whole at its first render. */
export const firstLoad = opening.then((loaded) => (firstLoaded = loaded));

/** Reads at once when the query changes, and again whenever the ledger does. */
export function useActivity(query: ActivityQuery): Loaded {
  const [loaded, setLoaded] = useState(opening ? firstLoaded : {});
  useLayoutEffect(() => {
    const replaced = new AbortController();
    let ledgerChanged = Promise.withResolvers<null>();
    const unsubscribe = on('timeline', () => ledgerChanged.resolve(null));
    const follow = async () => {
      while (!replaced.signal.aborted) {
        ledgerChanged = Promise.withResolvers();
        const started = performance.now();
        const reading = opening ?? load(query);
        opening = undefined;
        const now = await reading;
        setLoaded((before) => (replaced.signal.aborted ? before : now));
        if (now.page?.isPartial) {
          // The rest is asked for once this has been painted.
          await new Promise((done) => setTimeout(done, PAINT_MS));
          continue;
        }
        const restMs = Math.min(LONGEST_REST_MS, REST_RATIO * (performance.now() - started));
        await new Promise((done) => setTimeout(done, restMs));
        await ledgerChanged.promise;
      }
    };
    void follow();
    return () => {
      replaced.abort();
      unsubscribe();
    };
  }, [query]);
  return loaded;
}
