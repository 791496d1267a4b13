// Finished calls and the user's decisions: on their way to the ledger, and back from it for the popup.
import type {Activity, Decision} from '../../../shared/ledger/activity';
import type {Amendment, LateFailure} from '../../../shared/ledger/amendments';
import type {ActivityQuery} from '../../../shared/ledger/rows/types';
import {ignore} from '../request/deadline';
import {askHost, connection, connectionChanges, tellHost} from '../request/host';
import {withoutWithheld} from './withheld';

type TimelineEntry = Activity | Decision;

const MOST_WAITING = 1000;
/** What has happened since the host went away, oldest first. */
const waiting: TimelineEntry[] = [];
/** These wait for the host too, and for the record of their action. */
const amendments = new Set<Amendment>();
/** The ledger has only the intents of these calls, which reads the same as a crash. */
export const runningIntents = new Set<string>();

/** Fires `change` when an entry is added or the record is cleared. */
export const timelineChanges = new EventTarget();

function flush() {
  if (connection.connected) {
    for (const activity of waiting.splice(0)) tellHost({type: 'activity', activity});
    for (const amendment of amendments) {
      if (runningIntents.has(amendment.action)) continue;
      amendments.delete(amendment);
      askHost('recordAmendment', amendment).catch(ignore);
    }
  }
  timelineChanges.dispatchEvent(new Event('change'));
}
connectionChanges.addEventListener('change', flush);

export function addToTimeline(entry: TimelineEntry) {
  runningIntents.delete(entry.id);
  if (waiting.push(withoutWithheld(entry)) > MOST_WAITING) waiting.shift();
  flush();
}

/** Marks a recorded action as having failed after its reply. The caller masks `failure`, as it would a reply. */
export function amendAction(agent: {name: string}, actionId: string, failure: LateFailure) {
  const amendment = {id: crypto.randomUUID(), at: Date.now(), agent: agent.name, action: actionId, reply: failure};
  if (amendments.size < MOST_WAITING) amendments.add(withoutWithheld(amendment));
  flush();
}

export const readActivity = (query: ActivityQuery) => askHost('readActivity', {query, running: [...runningIntents]});
