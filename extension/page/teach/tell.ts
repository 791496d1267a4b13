// The recorder's line to the worker.
import type {PageEvent, RecorderMessage} from '../../../shared/flows/teaching';

const unanswered = new Set<Promise<unknown>>();

export function tell(event?: PageEvent, {at = Date.now(), secrets}: Partial<RecorderMessage> = {}) {
  const message: RecorderMessage = {recorder: true, at, event, secrets};
  const answered: Promise<unknown> = chrome.runtime
    .sendMessage(message)
    // The extension was reloaded, and its recording has ended with that.
    .catch(() => undefined)
    .finally(() => unanswered.delete(answered));
  unanswered.add(answered);
}

/** Settles once the worker has all that it was told. */
export const allTold = () => Promise.all(unanswered);
