// Packs the built extension for the Chrome Web Store. The argument is where to, if not here.
import {readdirSync, readFileSync, statSync, writeFileSync} from 'node:fs';
import {join, sep} from 'node:path';
import {zipSync} from 'fflate';

const FOLDER = 'dist/extension';

const names = readdirSync(FOLDER, {recursive: true}).filter((name) => statSync(join(FOLDER, name)).isFile());
const files = Object.fromEntries(
  names.sort().map((name) => [name.replaceAll(sep, '/'), readFileSync(join(FOLDER, name))]),
);
const manifest = JSON.parse(files['manifest.json']);
// The store refuses a manifest that fixes its own id.
files['manifest.json'] = Buffer.from(JSON.stringify({...manifest, key: undefined}, null, 2));

const path = process.argv[2] ?? `tabwitness-${manifest.version}.zip`;
// With a fixed date, the same build gives the same bytes.
writeFileSync(path, zipSync(files, {level: 9, mtime: new Date(2000, 0, 1)}));
console.log(path);
