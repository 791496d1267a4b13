// Gathers what an agent did, and the user's decisions that bore on it, as far as the agent may read them.
import type {Happening} from '../../../shared/ledger/entries';
import type {Stored} from '../../../shared/ledger/records';
import {detailsOf} from '../../../shared/ledger/rows/details';
import {fileRow, type FiledRow} from '../../../shared/ledger/rows/row';
import type {Details} from '../../../shared/ledger/rows/types';
import {lastingName} from '../../../shared/request/agent-names';
import {pictureOf} from '../../pictures/store';
import {accessFor} from '../access';
import {Happenings} from '../happenings';
import {visibleTo} from '../history';

export const MOST_RECORDS = 2000;
/** Keeps the page small enough to mail. */
const MOST_PICTURE_CHARS = 8_000_000;

export interface ReportRow extends FiledRow {
  details?: Details;
  picture?: string | null;
}

export interface Work {
  /** Oldest first. */
  rows: ReportRow[];
  /** How many of the agent's calls were on sites that are now closed to it. */
  closed: number;
  isCut: boolean;
  clearedAt?: number;
}

/** The summary may name the site, or something on it. */
const withoutSite = (record: Stored<'decision'>): Happening => ({
  ...record,
  origin: undefined,
  summary: `The user made a decision (${record.decision.replaceAll('_', ' ')}) about a site that is closed to this agent.`,
});

/** A decision for every agent belongs if it is about a site that this one used, or fell within its work. */
function withoutUnrelated(rows: ReportRow[]): ReportRow[] {
  const own = rows.filter(({agent}) => agent);
  const sites = new Set(own.map(({site}) => site));
  const start = own[0]?.row.at ?? Infinity;
  return rows.filter(({agent, site, row}) => agent ?? (site ? sites.has(site) : row.at >= start));
}

export async function readWork(agent: string): Promise<Work> {
  const mayRead = accessFor(agent);
  const work: Work = {rows: [], closed: 0, isCut: false};
  let pictureChars = 0;
  /** Each undo takes back the removal before it. */
  let isUndone = false;
  for await (const record of new Happenings()) {
    const concerned = record.type === 'decision' ? [undefined, agent, lastingName(agent)] : [agent];
    if (!concerned.includes(record.agent)) continue;
    work.isCut = work.rows.length === MOST_RECORDS;
    if (work.isCut) break;

    const visible = visibleTo(agent, mayRead, record);
    if (record.type === 'decision') {
      if (record.decision === 'cleared' && !isUndone) work.clearedAt ??= record.at;
      if (/^(cleared|retention_set|restored)$/.test(record.decision)) isUndone = record.decision === 'restored';
      if (visible ?? record.agent) work.rows.push(fileRow(visible ?? withoutSite(record)));
    } else if (visible?.type === 'call') {
      const filed = fileRow(visible);
      if (filed.row.kind === 'reading') continue;
      // A record that was cut down involves a site that is closed to the agent, which its picture may show.
      const picture = visible === record && pictureChars < MOST_PICTURE_CHARS ? pictureOf(record.id) : null;
      pictureChars += picture?.length ?? 0;
      work.rows.push({...filed, details: detailsOf(visible), picture});
    } else work.closed++;
  }
  return {...work, rows: withoutUnrelated(work.rows.reverse())};
}
