// The names under which the user stores secrets.
import {Failure} from '../request/failure';

export const SECRET_NAME_CHARS = 64;

/** The form in which names are kept and compared. */
export function parseSecretName(written: string): string {
  const name = written.trim().normalize('NFC').toLowerCase();
  if (name.length <= SECRET_NAME_CHARS && /^[\p{L}\p{N}_. -]+$/u.test(name)) return name;
  // It is not quoted: someone may have put the secret itself here.
  throw new Failure(
    'PROTOCOL',
    `a secret's name has up to ${SECRET_NAME_CHARS} letters, digits, spaces, dots, hyphens and underscores`,
  );
}
