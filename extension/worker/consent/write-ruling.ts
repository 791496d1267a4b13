// What becomes of a write that a page holds.
import {isTelemetry} from '../../../shared/action/requests';
import type {Write} from '../../../shared/consent/holding';
import {ACCESSES, blocksWrites, harmlessRequests, type Access} from '../../../shared/consent/policy';
import {isGraphQlQuery} from '../../../shared/consent/writes';
import {policy} from './grants';
import {accessIn, blockingSites, holdMode, type Guard} from './guards';
import {stopped} from './stop';

export interface PendingWrite {
  guard: Guard;
  write: Write;
  /** Its kind, as `kindOfRequest` names it. */
  request: string;
  /** The address of the document that holds it. */
  pageUrl: string;
  /** The user's own key or click came just before it. */
  isUsers: boolean;
}

/** `drop` is for telemetry, which is not sent and is no failure of the action. */
type Ruling = 'send' | 'ask' | 'block' | 'drop';

/** The site on whose account the write is held. */
export const siteOf = ({guard}: PendingWrite) => blockingSites(guard)[0] ?? guard.site;

/** The narrowest access of the tab's sites, the sender and the receiver. */
export function accessFor({guard, write, pageUrl}: PendingWrite): Access {
  // A site whose access has been forgotten since stays as closed as a draft.
  const ofTab = blockingSites(guard).map((site) => accessIn(guard, site) ?? 'draft');
  const ofEnds = [pageUrl, write.url].map((url) => accessIn(guard, URL.parse(url)?.origin ?? ''));
  return ACCESSES.find((access) => ofTab.includes(access) || ofEnds.includes(access)) ?? 'act';
}

export function ruleOnWrite(pending: PendingWrite): Ruling {
  const {guard, write, request, pageUrl, isUsers} = pending;
  const access = accessFor(pending);
  const isUnaskedForm = write.type === 'Document' && holdMode(guard.tab) === 'forms';
  if (guard.isLifted || (!blocksWrites(access) && !isUnaskedForm)) return 'send';
  if (isUsers && write.type === 'Document') return 'send';
  if (access === 'never' || (stopped && !isUsers)) return 'block';
  if (isGraphQlQuery(write) || harmlessRequests(policy, guard.agent, siteOf(pending)).includes(request)) return 'send';
  const mayAsk = isUsers || (access !== 'read' && access !== 'draft');
  if (!mayAsk) return 'block';
  return isTelemetry({...write, pageUrl, hasBody: !!(write.fields ?? write.body)}) ? 'drop' : 'ask';
}
