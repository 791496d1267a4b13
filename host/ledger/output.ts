// Files that a request asks for. An agent names them, so none may take the place of another file, or join the ledger.
import {closeSync, openSync, realpathSync, writeFileSync} from 'node:fs';
import {basename, dirname, extname, join, resolve, sep} from 'node:path';
import {Failure, messageOf} from '../../shared/request/failure';
import {quote} from '../../shared/text';
import {removeFile} from '../files';
import {privateFolder} from '../paths';
import {ledgerFolder} from './folder';

export const extensionOf = (path: string) => extname(path).slice(1).toLowerCase();

function unwritable(path: string, error: unknown): Failure {
  const {code = ''} = error as NodeJS.ErrnoException;
  const causes: Partial<Record<string, string>> = {EEXIST: 'it exists already', ENOENT: 'its folder does not exist'};
  return new Failure('PROTOCOL', `${quote(path)} cannot be written: ${causes[code] ?? messageOf(error)}`, {
    hint: 'Give another name.',
  });
}

export function outputPath(given: string, extensions: string[]): string {
  const path = resolve(given);
  if (!extensions.includes(extensionOf(path)))
    throw new Failure('PROTOCOL', `${quote(given)} must end in .${extensions.join(' or .')}`, {hint: 'Rename it.'});
  let real: string;
  try {
    real = join(realpathSync.native(dirname(path)), basename(path));
  } catch (error) {
    throw unwritable(path, error);
  }
  if (!real.startsWith(realpathSync.native(privateFolder(ledgerFolder())) + sep)) return path;
  throw new Failure('PERM_DENIED', "only tabwitness writes in the ledger's folder", {hint: 'Give another path.'});
}

/** Makes a new, private file from the pieces. If they fail, it leaves nothing. */
export async function writeNew(path: string, pieces: Iterable<string> | AsyncIterable<string>) {
  let file: number;
  try {
    file = openSync(path, 'wx', 0o600);
  } catch (error) {
    throw unwritable(path, error);
  }
  try {
    for await (const piece of pieces) writeFileSync(file, piece);
  } catch (error) {
    removeFile(path);
    throw error;
  } finally {
    closeSync(file);
  }
}
