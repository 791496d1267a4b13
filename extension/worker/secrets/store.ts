// The secrets that the user has stored, each for one site. They are in the extension's own IndexedDB, which no
// script in a web page's process can open, encrypted so that they cannot be found by searching the profile's files.
import {createStore, del, get, set, update, values} from 'idb-keyval';
import {LIMITS} from '../../../shared/limits';
import {Failure} from '../../../shared/request/failure';
import type {StoredSecret} from '../../../shared/secrets/services';

interface Sealed extends StoredSecret {
  version: number;
  iv: Uint8Array<ArrayBuffer>;
  content: ArrayBuffer;
}

const VERSION = 1;
const secretsStore = createStore('secrets', 'secrets');
const keyStore = createStore('secrets-key', 'key');
/** For undo, while this worker lives. */
const removed = new Map<string, Sealed>();

const idOf = ({origin, name}: StoredSecret) => `${origin} ${name}`;
const bytesOf = (text: string) => new TextEncoder().encode(text);

/** Made on first use. No script can export it. */
async function encryptionKey(): Promise<CryptoKey> {
  const fresh = await crypto.subtle.generateKey({name: 'AES-GCM', length: 256}, false, ['encrypt', 'decrypt']);
  let key = fresh;
  await update<CryptoKey>('key', (stored) => (key = stored ?? fresh), keyStore);
  return key;
}

/** The site and the name are sealed in with the value, so an entry that is moved to another site does not open. */
const cipherFor = (secret: StoredSecret, iv: Sealed['iv']) => ({
  name: 'AES-GCM',
  iv,
  additionalData: bytesOf(idOf(secret)),
});

export async function storedSecrets(): Promise<StoredSecret[]> {
  return (await values<Sealed>(secretsStore)).map(({origin, name}) => ({origin, name}));
}

export async function storeSecret({origin, name}: StoredSecret, value: string) {
  if (!value || value.length > LIMITS.secretChars || /[\r\n]/.test(value))
    throw new Failure('PROTOCOL', `a secret is one line of up to ${LIMITS.secretChars} characters`);
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const content = await crypto.subtle.encrypt(cipherFor({origin, name}, iv), await encryptionKey(), bytesOf(value));
  await set(idOf({origin, name}), {version: VERSION, origin, name, iv, content} satisfies Sealed, secretsStore);
}

export async function readSecret(secret: StoredSecret): Promise<string | undefined> {
  const sealed = await get<Sealed>(idOf(secret), secretsStore);
  if (!sealed) return undefined;
  if (sealed.version !== VERSION) {
    throw new Failure(
      'INTERNAL',
      `the secret was saved in format ${sealed.version}, and this extension reads ${VERSION}`,
      {
        hint: 'The user must update the extension.',
      },
    );
  }
  const bytes = await crypto.subtle.decrypt(cipherFor(secret, sealed.iv), await encryptionKey(), sealed.content);
  return new TextDecoder('utf-8', {ignoreBOM: true}).decode(bytes);
}

export async function removeSecret(secret: StoredSecret) {
  const sealed = await get<Sealed>(idOf(secret), secretsStore);
  if (sealed) removed.set(idOf(secret), sealed);
  await del(idOf(secret), secretsStore);
}

/** It never replaces one that has been stored since. */
export async function restoreSecret(secret: StoredSecret) {
  const sealed = removed.get(idOf(secret));
  if (!sealed) throw new Failure('NOT_FOUND', 'that secret can no longer be brought back');
  await update<Sealed>(idOf(secret), (stored) => stored ?? sealed, secretsStore);
}
