// Removing records, which happens only as the user has said in the popup.
import type {LedgerFacts} from '../../shared/ledger/services';
import {DAY_MS} from '../../shared/ledger/terms';
import {Failure} from '../../shared/request/failure';
import {z} from '../../shared/zod';
import {removeSavedFiles} from '../pictures/saved-files';
import {storedFile} from '../stored-file';
import {withAllDays} from './all-days';
import {dayOf, inLedger, ledgerFiles, ledgerFolder} from './folder';
import {Removal} from './removal';

const retention = z.object({retention_days: z.int().min(1).max(36_500).optional()});
const settings = () => storedFile(inLedger('settings.json'), retention);

/** What the user last removed, and the settings as they were before. */
let latest: {removal: Removal; before: z.infer<typeof retention>} | undefined;

function undoableRemoval(): Removal {
  latest?.removal.letGo();
  latest = {removal: new Removal(), before: settings().read() ?? {}};
  return latest.removal;
}

/** A day's file goes once all of that day is older than the retention. */
async function removeExpired(removal: Removal) {
  const days = settings().read()?.retention_days;
  if (!days) return;
  const oldestKept = Date.now() - days * DAY_MS;
  await removal.remove(ledgerFiles().filter((name) => /^\d{4}-\d\d-\d\d\./.test(name) && name < dayOf(oldestKept)));
  removeSavedFiles(oldestKept);
}

export async function applyRetention() {
  const removal = new Removal();
  await removeExpired(removal).finally(() => removal.letGo());
}

export async function setRetention(days: number | null) {
  const changed = retention.parse({retention_days: days ?? undefined});
  const removal = undoableRemoval();
  settings().write(changed);
  await removeExpired(removal);
}

export async function clearLedger() {
  await undoableRemoval().remove(ledgerFiles());
  removeSavedFiles();
}

/** Brings back the records, and the retention, from before the latest clear or change of retention. */
export async function undoRemoval() {
  if (!latest?.removal.isUndoable) throw new Failure('NOT_FOUND', 'it is too late to undo that');
  settings().write(latest.before);
  await latest.removal.undo();
}

export const describeLedger = () =>
  withAllDays(({days, excluded}): LedgerFacts => ({
    path: ledgerFolder(),
    bytes: days.reduce((sum, {file}) => sum + file.stats.size, 0),
    oldest: days[0]?.file.name.slice(0, 10),
    excluded: excluded.subject().excluded,
    ...settings().read(),
  }));
