// Small versioned JSON files, which are replaced whole.
import {existsSync, writeFileSync} from 'node:fs';
import {dirname} from 'node:path';
import type {z} from '../shared/zod';
import {removeFile, rename} from './files';
import {privateFolder} from './paths';
import {readStored, storedText} from './stored';

/** A reader sees the old content or the new, never a part of either. */
export function replaceFile(path: string, content: string) {
  const draft = `${path}.${process.pid}.tmp`;
  privateFolder(dirname(path));
  try {
    writeFileSync(draft, content, {mode: 0o600});
    rename(draft, path);
  } finally {
    removeFile(draft);
  }
}

/** Each operation reads the file first, so that one of a newer format is refused untouched. */
export function storedFile<Schema extends z.ZodObject>(path: string, schema: Schema, remedy = 'Delete it.') {
  const read = () =>
    existsSync(path) ? schema.parse(readStored(path, (fields) => schema.safeParse(fields).success, remedy)) : undefined;
  return {
    read,
    write(content: z.infer<Schema>) {
      read();
      replaceFile(path, storedText(content));
    },
    remove() {
      if (read()) removeFile(path);
    },
  };
}
