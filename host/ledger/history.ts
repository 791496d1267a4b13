// The part of the ledger that an agent may read, and asks for.
import type {Args} from '../../shared/commands';
import {
  ANOTHER_SITE,
  entryOf,
  searchFor,
  type Entry,
  type Happening,
  type HistoryPage,
} from '../../shared/ledger/entries';
import {parseMoment, parseSite, siteOf} from '../../shared/ledger/terms';
import {bodyOf} from '../../shared/request/reply';
import {accessFor, type MayRead} from './access';
import {Happenings} from './happenings';

const DEFAULT_PAGE = 20;

/** The record as the agent may see it, if at all. */
export function visibleTo(agent: string, mayRead: MayRead, record: Happening): Happening | undefined {
  const isOpen = (origin?: string) => !origin || mayRead(record.profile, origin);
  if (record.type === 'decision') return isOpen(record.origin) ? record : undefined;

  const sites = [siteOf(record.origin), siteOf(record.url)];
  if (!sites.every(isOpen) || (!sites.some(Boolean) && record.agent !== agent)) return undefined;
  // The user may have taken the tab to a file or a settings page, whose address no agent is told.
  const isOffWeb = record.command !== 'open' && !!record.url && !siteOf(record.url) && record.url !== 'about:blank';
  if (isOffWeb) return undefined;
  const {reply, frames = []} = record;
  const {verdict, reason, sent, next, url} = bodyOf(reply);
  if ([...frames, siteOf(url)].every(isOpen)) return record;
  // The report may tell of a frame, or of the next page, from a site that is closed to this agent.
  const outcome = {verdict, reason, sent, next};
  const error = !reply.ok && {...reply.error, message: ANOTHER_SITE, hint: '', evidence: outcome};
  return {...record, reply: error ? {...reply, ok: false, error} : {...reply, ok: true, data: outcome}};
}

export async function readHistory(agent: string, query: Args<'history'>): Promise<HistoryPage> {
  const {search, by, kind, verdict, cursor, limit = DEFAULT_PAGE} = query;
  const since = query.since === undefined ? 0 : parseMoment(query.since);
  const site = query.site && parseSite(query.site);
  const mayRead = accessFor(agent);
  const isHit = searchFor(search);
  const fits = (wanted: unknown, actual: unknown) => wanted === undefined || wanted === actual;

  const select = (happening: Happening): Entry | undefined => {
    const record = happening.at >= since && fits(by, happening.agent) && visibleTo(agent, mayRead, happening);
    if (!record) return undefined;
    const entry = entryOf(record);
    const isWanted = fits(kind, entry.kind) && fits(verdict, entry.verdict) && fits(site, entry.site);
    return isWanted && isHit(record) ? entry : undefined;
  };
  return new Happenings({cursor, since, search}).page(limit, select);
}
