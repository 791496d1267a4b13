import {existsSync, lstatSync, mkdirSync} from 'node:fs';
import {homedir} from 'node:os';
import {dirname, join, resolve} from 'node:path';
import {fileURLToPath} from 'node:url';
import {Failure} from '../shared/request/failure';
import {fold} from '../shared/text';

/** The folder that holds the built `host/` and `extension/`. */
export const distFolder = () => dirname(dirname(fileURLToPath(import.meta.url)));

export const INSTALL_RECORD = 'installed.json';

/** An installed copy lies in the home folder that it was installed to. */
const defaultHome = () =>
  existsSync(join(distFolder(), INSTALL_RECORD)) ? dirname(distFolder()) : join(homedir(), '.tabwitness');

/** All state lives here. It never follows XDG variables or TMPDIR, which MCP clients do not pass on. */
export const homeFolder = () => resolve(process.env.TABWITNESS_HOME || defaultHome());

/** Makes the folder if need be, for this user alone. */
export function privateFolder(path: string): string {
  mkdirSync(path, {recursive: true, mode: 0o700});
  return path;
}

// Loading node:crypto takes a tenth of what a call from a shell may cost, and most need no digest.
const digest = (text: string) =>
  process.getBuiltinModule('node:crypto').createHash('sha256').update(text).digest('hex').slice(0, 16);
const SOCKET_PATH_BYTES = 100;

/** Where the host that was started with `folder` listens for the profile `id`. On Windows it is a file that names a pipe. */
export function socketPath(folder: string, id: string): string {
  const path = join(folder, 'sockets', `${id}.sock`);
  if (process.platform === 'win32' || Buffer.byteLength(path) <= SOCKET_PATH_BYTES) return path;

  const short = privateFolder(`/tmp/tabwitness-${process.getuid?.() ?? 0}`);
  const {uid, mode} = lstatSync(short);
  if (uid !== process.getuid?.() || mode & 0o077) {
    throw new Failure('INTERNAL', `${folder} is too long a path for a socket, and ${short} is not private`, {
      hint: 'Set TABWITNESS_HOME to a shorter path.',
    });
  }
  return join(short, `${digest(folder)}-${id}.sock`);
}

/** Where the isolated browser that is kept between an agent's calls from a shell is reached. */
export const keptSocketPath = (agent: string, profile?: string) =>
  socketPath(homeFolder(), `kept-${digest(profile === undefined ? agent : `${agent}\n${fold(profile)}`)}`);

/** Where something listens for as long as a browser uses the lasting isolated profile in `folder`. */
export const lockPath = (folder: string) => socketPath(homeFolder(), `lock-${digest(folder)}`);

export const stopFile = () => join(homeFolder(), 'stop');
