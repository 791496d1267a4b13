// Finished calls and the user's decisions: on their way to the ledger, and back from it for the popup.
import type {Activity, Decision} from '../../../shared/ledger/activity';
import type {TimelineQuery} from '../../../shared/ledger/services';
import {askHost, connection, connectionChanges, tellHost} from '../request/host';
import {withoutWithheld} from './withheld';

type TimelineEntry = Activity | Decision;

const MOST_WAITING = 1000;
/** What has happened since the host went away, oldest first. */
const waiting: TimelineEntry[] = [];
/** The ledger has only the intents of these calls, which reads the same as a crash. */
export const runningIntents = new Set<string>();

/** Fires `change` when an entry is added or the record is cleared. */
export const timelineChanges = new EventTarget();

function flush() {
  if (connection.connected) for (const activity of waiting.splice(0)) tellHost({type: 'activity', activity});
  timelineChanges.dispatchEvent(new Event('change'));
}
connectionChanges.addEventListener('change', flush);

export function addToTimeline(entry: TimelineEntry) {
  runningIntents.delete(entry.id);
  if (waiting.push(withoutWithheld(entry)) > MOST_WAITING) waiting.shift();
  flush();
}

/** Newest first. `cursor` continues from an earlier answer. */
export async function readTimeline(query: TimelineQuery): Promise<{entries: TimelineEntry[]; cursor?: string}> {
  if (!connection.connected) {
    const search = query.search?.toLowerCase() ?? '';
    const found = waiting.filter((entry) => JSON.stringify(entry).toLowerCase().includes(search));
    return {entries: found.reverse().slice(0, query.limit)};
  }
  const wereRunning = new Set(runningIntents);
  const {entries, cursor} = await askHost('readTimeline', query);
  const isRunning = (entry: TimelineEntry) =>
    'unfinished' in entry && (wereRunning.has(entry.id) || runningIntents.has(entry.id));
  return {entries: entries.filter((entry) => !isRunning(entry)), cursor};
}
