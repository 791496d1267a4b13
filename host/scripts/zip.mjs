// Packs the built extension for the Chrome Web Store. The argument is where to, if not here.
import {readFileSync} from 'node:fs';
import {writeStoreZip} from './archive.mjs';

const path = process.argv[2] ?? `tabwitness-${JSON.parse(readFileSync('package.json')).version}.zip`;
writeStoreZip(path);
console.log(path);
