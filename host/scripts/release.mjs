// Puts the files of a release in release/, from what has been built.
import {execSync} from 'node:child_process';
import {copyFileSync, mkdirSync, readdirSync, readFileSync} from 'node:fs';
import {rm} from 'node:fs/promises';
import {filesUnder, jsonFile, writeStoreZip, writeZip} from './archive.mjs';

const {name, version, description, engines} = JSON.parse(readFileSync('package.json'));
const PRIVACY = 'docs/privacy.md';

const bundleManifest = {
  manifest_version: '0.3',
  name,
  version,
  description,
  long_description: `${description} It needs the tabwitness extension and its host, which \`tabwitness install\` sets up.`,
  author: {name: 'The tabwitness project'},
  icon: 'icon.png',
  server: {
    type: 'node',
    entry_point: 'host/tabwitness.js',
    mcp_config: {command: 'node', args: ['${__dirname}/host/tabwitness.js', 'mcp']},
  },
  tools_generated: true,
  compatibility: {platforms: ['darwin', 'win32', 'linux'], runtimes: {node: engines.node}},
};

await rm('release', {recursive: true, force: true});
mkdirSync('release');
execSync('npm pack --ignore-scripts --silent --pack-destination release');
writeStoreZip(`release/${name}-${version}.zip`);
writeZip(`release/${name}-${version}.mcpb`, {
  ...filesUnder('dist'),
  'manifest.json': jsonFile(bundleManifest),
  'icon.png': readFileSync('extension/icons/128.png'),
  'PRIVACY.md': readFileSync(PRIVACY),
});
copyFileSync(PRIVACY, 'release/PRIVACY.md');
copyFileSync('dist/host/NOTICES.txt', 'release/NOTICES.txt');
for (const file of readdirSync('release')) console.log(`release/${file}`);
