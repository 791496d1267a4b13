// What pages have left on the disk beside the ledger's records: small pictures, screenshots, PDFs and long outputs.
import {existsSync, readdirSync, statSync} from 'node:fs';
import {join} from 'node:path';
import {removeFile} from '../files';
import {inLedger} from '../ledger/folder';
import {homeFolder} from '../paths';

export const picturesFolder = () => inLedger('pictures');

/** Oldest first. The host of another profile may remove one at any moment. */
export function filesIn(folder: string) {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const files = names.flatMap((name) => {
    const path = join(folder, name);
    const stats = statSync(path, {throwIfNoEntry: false});
    return stats?.isFile() ? {path, bytes: stats.size, savedAt: stats.mtimeMs} : [];
  });
  return files.sort((a, b) => a.savedAt - b.savedAt);
}

/** `before` is in milliseconds since 1970. */
export function removeSavedFiles(before = Infinity) {
  const files = [picturesFolder(), join(homeFolder(), 'files')].flatMap(filesIn);
  for (const {path, savedAt} of files) if (savedAt < before) removeFile(path);
}
