// The words, limits and small parsers that the ledger's commands and its records share.
import {parseAddress} from '../request/address';
import {Failure} from '../request/failure';
import {clip, quote} from '../text';
import {z} from '../zod';

export const STATUSES = ['guaranteed', 'advisory', 'planned', 'rejected'] as const;
export const KINDS = ['action', 'check', 'reading', 'decision'] as const;
export const VERDICTS = [
  ...['changed', 'navigated', 'unchanged', 'no_effect'],
  ...['not_kept', 'intercepted', 'not_checked', 'unknown'],
] as const;

export const LEDGER_LIMITS = {
  recordBytes: 1024 * 1024,
  page: 10_000,
  /** How many of a check's executions are listed. */
  executions: 20,
  /** How many unreadable records are named. The rest are counted. */
  named: 100,
};

export const claimId = z.string().trim().min(1).max(100);

/** The origin of a web address. Undefined for anything else. */
export function siteOf(address: unknown): string | undefined {
  const isWeb = typeof address === 'string' && /^https?:/i.test(address) && URL.canParse(address);
  return isWeb ? new URL(address).origin : undefined;
}

/** A site as people type it: the scheme may be left out, and a path does not count. */
export function parseSite(written: string): string {
  const site = siteOf(parseAddress(written.trim())?.href);
  if (site) return site;
  throw new Failure('PROTOCOL', `${quote(clip(written, 80))} is not a site`, {
    hint: 'Write it like https://example.com.',
  });
}

export const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = {s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS};

/** An age such as `2h`, or an ISO date or time, which is local unless it names a zone. */
export function parseMoment(written: string): number {
  const text = written.trim();
  const [, amount, unit = ''] = /^(\d{1,6}) ?([smhd])$/i.exec(text) ?? [];
  if (amount) return Date.now() - Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0);
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/i.exec(text) ?? [];
  const moment = day ? Date.parse(`${day}T${time}`) : NaN;
  // Date.parse takes 30 February for a day in March.
  if (day && !Number.isNaN(moment) && new Date(day).toISOString().startsWith(day)) return moment;
  throw new Failure('PROTOCOL', `${quote(clip(written, 80))} is not a time`, {
    hint: 'Write it like 30m, 2h, 7d, 2027-01-31 or 2027-01-31T09:30.',
  });
}
