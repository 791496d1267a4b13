// The kinds of request that were blocked without a question. The user can call one harmless, such as a site's search.
import type {BlockedRequest} from '../../../shared/consent/writes';
import {announceChange} from './changes';

const KEPT = 20;
let listed: BlockedRequest[] = [];

/** Newest first. */
export const blockedRequests = () => listed;

export function listBlocked(origin: string, request: string) {
  if (listed.some((each) => each.origin === origin && each.request === request)) return;
  listed = [{origin, request, at: Date.now()}, ...listed].slice(0, KEPT);
  announceChange();
}

/** With no argument, all of them. */
export function unlistBlocked(gone?: Omit<BlockedRequest, 'at'>) {
  listed = gone ? listed.filter(({origin, request}) => origin !== gone.origin || request !== gone.request) : [];
  announceChange();
}
