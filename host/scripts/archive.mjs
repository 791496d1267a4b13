import {readdirSync, readFileSync, statSync, writeFileSync} from 'node:fs';
import {join, sep} from 'node:path';
import {zipSync} from 'fflate';

/** The content of each file under the folder, by its path there. */
export function filesUnder(folder) {
  const names = readdirSync(folder, {recursive: true}).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.sort().map((name) => [name.replaceAll(sep, '/'), readFileSync(join(folder, name))]));
}

export const jsonFile = (value) => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

/** With a fixed date, the same build gives the same bytes. */
export const writeZip = (path, files) => writeFileSync(path, zipSync(files, {level: 9, mtime: new Date(2000, 0, 1)}));

export function writeStoreZip(path) {
  const files = filesUnder('dist/extension');
  // The store refuses a manifest that fixes its own id.
  writeZip(path, {...files, 'manifest.json': jsonFile({...JSON.parse(files['manifest.json']), key: undefined})});
}
