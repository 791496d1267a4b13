// What agents did and what the user decided, newest first, as it happens.
import {useLayoutEffect, useState} from 'preact/hooks';
import {messageOf} from '../../shared/request/failure';
import type {TimelineRow} from '../../shared/popup/messages';
import {Empty, Search, ShellCommand} from './parts';
import {Row} from './timeline-row';
import {askWorker, on} from './worker';

interface Loaded {
  rows: TimelineRow[];
  hasMore: boolean;
  problem?: string;
}

const PAGE_ROWS = 20;

async function load(search: string, pages: number): Promise<Loaded> {
  const rows: TimelineRow[] = [];
  let cursor: string | undefined;
  try {
    do {
      const page = await askWorker('timeline', {limit: PAGE_ROWS, search: search || undefined, cursor});
      rows.push(...page.rows);
      cursor = page.cursor;
    } while (cursor && --pages);
    return {rows, hasMore: !!cursor};
  } catch (error) {
    return {rows, hasMore: false, problem: messageOf(error)};
  }
}

/** Asked for before the first state has come, so that the two arrive together. */
let opening: Promise<Loaded> | undefined = load('', 1);
on('timeline', () => (opening = undefined));

function useTimeline(search: string, pages: number): Loaded | undefined {
  const [loaded, setLoaded] = useState<Loaded>();
  useLayoutEffect(() => {
    let [isWanted, isLoading, isStale] = [true, false, false];
    // One reading at a time: searching a long ledger is slower than a busy agent.
    const refresh = async () => {
      isStale = true;
      if (isLoading) return;
      for (isLoading = true; isStale && isWanted;) {
        isStale = false;
        const now = await (opening ?? load(search, pages));
        opening = undefined;
        setLoaded((before) => (isWanted ? now : before));
      }
      isLoading = false;
    };
    void refresh();
    const unsubscribe = on('timeline', () => void refresh());
    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [search, pages]);
  return loaded;
}

export function TimelineView() {
  const [{search, pages}, setQuery] = useState({search: '', pages: 1});
  const loaded = useTimeline(search.trim(), pages);
  return (
    <>
      <Search label="Search activity" value={search} onSearch={(text) => setQuery({search: text, pages: 1})} />
      {loaded?.problem && <div class="notice bad">The activity could not be read: {loaded.problem}.</div>}
      {loaded?.rows.length === 0 &&
        !loaded.problem &&
        (search.trim() ? (
          <Empty title="Nothing matches">Search by agent, site, command, target or verdict.</Empty>
        ) : (
          <Empty title="No agent has acted yet">
            Each action appears here with what it really did. To see one, try:
            <ShellCommand args="open example.com" />
          </Empty>
        ))}
      <ol class="rows timeline">
        {loaded?.rows.map((row) => (
          <Row key={row.id} row={row} />
        ))}
      </ol>
      {loaded?.hasMore && (
        <button class="more" onClick={() => setQuery({search, pages: pages + 1})}>
          Show older
        </button>
      )}
    </>
  );
}
