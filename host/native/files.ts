// The disk, on the extension's behalf: files to upload, and outputs too large for a reply.
import {randomBytes} from 'node:crypto';
import {accessSync, closeSync, constants, openSync, statSync, writeFileSync} from 'node:fs';
import {basename, join} from 'node:path';
import {Failure, messageOf} from '../../shared/request/failure';
import {LIMITS} from '../../shared/limits';
import type {HostServices} from '../../shared/request/wire';
import {bytesAt} from '../bytes';
import {homeFolder, privateFolder} from '../paths';

export const saveFile: HostServices['saveFile'] = ({name, content, encoding}) => {
  const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const folder = privateFolder(join(homeFolder(), 'files'));
  const path = join(folder, `${stamp}-${randomBytes(3).toString('hex')}-${basename(name)}`);
  const data = Buffer.from(content, encoding);
  writeFileSync(path, data, {mode: 0o600, flag: 'wx'});
  return {path, bytes: data.length};
};

function inspectFile(path: string) {
  try {
    accessSync(path, constants.R_OK);
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(`${path} is not a file`);
    return {path, name: basename(path), bytes: stats.size, modified: stats.mtimeMs};
  } catch (error) {
    throw new Failure('PROTOCOL', `upload: ${messageOf(error)}`, {hint: 'Give the paths of files that can be read.'});
  }
}

export const inspectFiles: HostServices['inspectFiles'] = (paths) => {
  const files = paths.map(inspectFile);
  const total = files.reduce((sum, {bytes}) => sum + bytes, 0);
  if (total <= LIMITS.uploadBytes) return files;
  throw new Failure('PROTOCOL', `upload: the files hold ${total} bytes, over the limit of 256 MiB`, {
    hint: 'Upload fewer or smaller files.',
  });
};

export const readFile: HostServices['readFile'] = ({path, from, bytes}) => {
  const file = openSync(path, 'r');
  try {
    return bytesAt(file, from, from + bytes).toString('base64');
  } finally {
    closeSync(file);
  }
};
