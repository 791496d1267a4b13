// The licences of the libraries that the build bundles, which must go wherever the bundles go.
import {readdirSync, readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {join} from 'node:path';

/** It is not bundled, but shared/secrets/vendor-keys.ts is generated from it. */
const SOURCE_OF_KEY_PATTERNS = '@secretlint/secretlint-rule-preset-recommend';

/** What a library has itself bundled, and does not name in its licence file. */
const ALSO_HOLDS = {
  unpdf: 'It contains PDF.js, Copyright Mozilla Foundation, under the Apache License 2.0, whose text is in this file.',
};

const folderOf = (path) => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path.replaceAll('\\', '/'))?.[0];
const folders = new Set([folderOf(createRequire(import.meta.url).resolve(SOURCE_OF_KEY_PATTERNS))]);

/** A plugin for every build whose output is shipped. */
export const noteLibraries = {
  name: 'note-libraries',
  renderChunk(_, {moduleIds}) {
    for (const folder of moduleIds.map((id) => folderOf(id.replace('\0', '')))) if (folder) folders.add(folder);
  },
};

function noticeOf(folder) {
  const {name, version, license} = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, `Source: the npm package ${name}`, ...texts, ALSO_HOLDS[name]]
    .filter(Boolean)
    .join('\n\n');
}

export function notices() {
  const each = new Set([...folders].map(noticeOf).sort());
  return `${['tabwitness includes these libraries, under their own licences.', ...each].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
