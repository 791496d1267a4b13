import {readFileSync} from 'node:fs';
import {Failure} from '../shared/request/failure';

const FORMAT = 1;

export const storedText = (fields: object) => `${JSON.stringify({version: FORMAT, ...fields}, null, 2)}\n`;

/** Reads a file that `storedText` made. `remedy` says what to do if it is damaged. */
export function readStored<Fields>(path: string, isWhole: (fields: Partial<Fields>) => boolean, remedy: string) {
  const text = readFileSync(path, 'utf8');
  let stored: Partial<Fields> & {version?: number} = {};
  try {
    stored = Object(JSON.parse(text.trim())) as typeof stored;
  } catch {
    // It is refused below, by name.
  }
  if (Number(stored.version) > FORMAT)
    throw new Failure('INTERNAL', `${path} was written by a newer tabwitness`, {hint: 'Update the package.'});
  if (stored.version !== FORMAT || !isWhole(stored))
    throw new Failure('INTERNAL', `${path} is damaged`, {hint: remedy});
  return stored as Fields;
}
