// npm run bench [-- part…] prints the figures and writes them into docs/performance.md.
import {execFileSync} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {availableParallelism, cpus, type} from 'node:os';
import {format} from 'prettier';
import {chartOf} from './support/chart.mjs';
import {load} from './support/drivers.mjs';
import {commandTable, figureTable, jobTable, peerTables} from './support/tables.mjs';

const PAGE = 'docs/performance.md';
const PARTS = {
  peers: peerTables,
  jobs: jobTable,
  scale: figureTable,
  'ways-in': figureTable,
  ledger: figureTable,
  popup: figureTable,
  commands: commandTable,
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(PARTS).join(', ')}`);

const {findBrowser} = await load('host/launch/find-browser.ts');
const [browser] = /^.*?[\d.]+/.exec(execFileSync(findBrowser(), ['--version'], {encoding: 'utf8', stdio: 'pipe'}));
const machine = `${availableParallelism()} cores (${cpus()[0].model}), ${type()}, Node ${process.versions.node}, ${browser}.`;

async function writeSection(name, text) {
  const section = new RegExp(`<!-- ${name} -->[^]*?<!-- end -->`);
  const filled = readFileSync(PAGE, 'utf8').replace(section, () => `<!-- ${name} -->\n\n${text}\n\n<!-- end -->`);
  writeFileSync(PAGE, await format(filled, {filepath: PAGE}));
}

await writeSection('machine', machine);
for (const name of named.length ? named : Object.keys(PARTS)) {
  const measured = await (await import(`./${name}.mjs`)).default();
  const table = PARTS[name](measured);
  console.log(`\n${table}`);
  await writeSection(name, table);
  if (name === 'peers') writeFileSync('docs/performance.svg', chartOf(measured));
}
process.exit();
