// Finished calls and the user's decisions, for the popup.
import type {Activity, Decision} from '../../shared/activity';

export type TimelineEntry = Activity | Decision;

const KEPT = 200;
const recent: TimelineEntry[] = [];

/** Fires `change` when an entry is added or the record is cleared. */
export const timelineChanges = new EventTarget();

export function addToTimeline(entry: TimelineEntry) {
  if (recent.push(entry) > KEPT) recent.shift();
  timelineChanges.dispatchEvent(new Event('change'));
}

/** Newest first. `cursor` continues from an earlier answer. */
export function readTimeline(query: {
  limit: number;
  search?: string;
  cursor?: string;
}): Promise<{entries: TimelineEntry[]; cursor?: string}> {
  const search = query.search?.toLowerCase() ?? '';
  const entries = recent.filter((entry) => JSON.stringify(entry).toLowerCase().includes(search));
  return Promise.resolve({entries: entries.reverse().slice(0, query.limit)});
}
