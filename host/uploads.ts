// Reads the files to upload. The agent's process does it: on a Mac, the host may not read Desktop or Documents.
import {accessSync, closeSync, constants, openSync, statSync} from 'node:fs';
import {basename} from 'node:path';
import {Failure, messageOf} from '../shared/request/failure';
import {LIMITS} from '../shared/limits';
import type {UploadServices} from '../shared/request/wire';
import {bytesAt} from './bytes';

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

const inspectFiles: UploadServices['inspectFiles'] = (paths) => {
  const files = paths.map(inspectFile);
  const total = files.reduce((sum, {bytes}) => sum + bytes, 0);
  if (total <= LIMITS.uploadBytes) return files;
  throw new Failure('PROTOCOL', `upload: the files hold ${total} bytes, over the limit of 256 MiB`, {
    hint: 'Upload fewer or smaller files.',
  });
};

const readFile: UploadServices['readFile'] = ({path, from, bytes}) => {
  const file = openSync(path, 'r');
  try {
    return bytesAt(file, from, from + bytes).toString('base64');
  } finally {
    closeSync(file);
  }
};

export const uploadServices: UploadServices = {inspectFiles, readFile};
