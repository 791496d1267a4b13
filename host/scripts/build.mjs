// Builds dist/extension and dist/host. Libraries are bundled, so dist/ runs wherever it is copied.
import {chmodSync, writeFileSync} from 'node:fs';
import {build, runnerImport} from 'vite';
import extensionConfig from '../../vite.config.js';
import {clientDeclarations} from './declarations.mjs';
import {noteLibraries, notices} from './notices.mjs';

const precomputedTable = {
  name: 'precomputed-table',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('/host/agent/table.ts')) return;
    const {module} = await runnerImport(id, {configFile: false});
    return `export const TABLE = JSON.parse(${JSON.stringify(JSON.stringify(module.TABLE))});`;
  },
};

const buildHost = (input, emptyOutDir = false) =>
  build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [precomputedTable, noteLibraries],
    ssr: {noExternal: true},
    build: {
      ssr: true,
      outDir: 'dist/host',
      emptyOutDir,
      target: 'node20',
      rolldownOptions: {
        input, // Node starts CommonJS sooner, and `import` finds its exports all the same.
        output: {
          format: 'cjs',
          strict: true,
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          comments: false,
        },
        checks: {ineffectiveDynamicImport: false},
      },
    },
  });

await build({...extensionConfig, configFile: false});
// Each file that Node loads costs a call from a shell about a millisecond, and built alone it needs only one.
await buildHost({tabwitness: 'host/agent/main.ts'}, true);
await buildHost({
  native: 'host/native/main.ts',
  client: 'host/agent/client.ts',
  keeper: 'host/launch/keeper.ts',
  janitor: 'host/launch/janitor.ts',
});
writeFileSync('dist/host/package.json', '{"type": "commonjs"}\n');
writeFileSync('dist/host/client.d.ts', clientDeclarations());
for (const part of ['host', 'extension']) writeFileSync(`dist/${part}/NOTICES.txt`, notices());
chmodSync('dist/host/tabwitness.js', 0o755);
