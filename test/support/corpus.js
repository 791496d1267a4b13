import {readdirSync, readFileSync} from 'node:fs';

/** `[name, frame]` for each file in a folder of test/corpus. */
export const framesIn = (folder) =>
  readdirSync(`test/corpus/${folder}`).map((file) => [
    file.replace(/\.json$/, ''),
    JSON.parse(readFileSync(`test/corpus/${folder}/${file}`, 'utf8')),
  ]);
