// Removing records, which happens only as the user has said in the popup.
import {rmSync} from 'node:fs';
import type {LedgerFacts} from '../../shared/ledger/services';
import {DAY_MS} from '../../shared/ledger/terms';
import {z} from '../../shared/zod';
import {storedFile} from '../stored-file';
import {catalogPath, fileFor, inLedger, ledgerFiles, ledgerFolder} from './folder';
import {withAllDays} from './all-days';

const retention = z.object({retention_days: z.int().min(1).max(36_500).optional()});
const settings = () => storedFile(inLedger('settings.json'), retention);

async function remove(files: string[]) {
  // Reading the ledger first refuses one of a newer format.
  if (files.length) await withAllDays(() => undefined);
  for (const name of files) for (const path of [inLedger(name), catalogPath(name)]) rmSync(path, {force: true});
}

export const clearLedger = () => remove(ledgerFiles());

/** A day's file goes once all of that day is older than the retention. */
export async function applyRetention() {
  const days = settings().read()?.retention_days;
  if (!days) return;
  const oldestKept = fileFor(Date.now() - days * DAY_MS);
  await remove(ledgerFiles().filter((name) => /^\d{4}-\d\d-\d\d\.jsonl$/.test(name) && name < oldestKept));
}

export async function setRetention(days: number | null) {
  settings().write(retention.parse({retention_days: days ?? undefined}));
  await applyRetention();
}

export const describeLedger = () =>
  withAllDays(({days, excluded}): LedgerFacts => ({
    path: ledgerFolder(),
    bytes: days.reduce((sum, {file}) => sum + file.stats.size, 0),
    oldest: days[0]?.file.name.slice(0, 10),
    excluded: excluded.subject().excluded,
    ...settings().read(),
  }));
