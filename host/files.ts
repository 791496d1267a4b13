// Renaming and removing, in ways that also work on Windows.
// Some releases of Node 22 and 24 do nothing in `rmSync` and `cpSync` for a Windows path that is not ASCII.
import {renameSync, unlinkSync} from 'node:fs';
import {rm} from 'node:fs/promises';

const IN_USE = new Set(['EPERM', 'EACCES', 'EBUSY']);
const PAUSES_MS = [10, 20, 50, 100, 200, 400, 800];

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? '';

/** Windows refuses to change a file while a virus scanner reads it, which it does just after each write. */
export function despiteScanners(change: () => void, platform = process.platform) {
  for (const pauseMs of platform === 'win32' ? PAUSES_MS : []) {
    try {
      change();
      return;
    } catch (error) {
      if (!IN_USE.has(codeOf(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  change();
}

export const rename = (from: string, to: string) => despiteScanners(() => renameSync(from, to));

/** It is no error if the file is not there. */
export function removeFile(path: string) {
  try {
    despiteScanners(() => unlinkSync(path));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

export const removeFolder = (path: string) => rm(path, {recursive: true, force: true, maxRetries: 5});
