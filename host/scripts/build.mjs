// Builds dist/extension and dist/host. Libraries are bundled, so dist/ runs wherever it is copied.
import {chmodSync, writeFileSync} from 'node:fs';
import {build, runnerImport} from 'vite';

const precomputedTable = {
  name: 'precomputed-table',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('/host/agent/table.ts')) return;
    const {module} = await runnerImport(id, {configFile: false});
    return `export const TABLE = JSON.parse(${JSON.stringify(JSON.stringify(module.TABLE))});`;
  },
};

await build();
await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  plugins: [precomputedTable],
  ssr: {noExternal: true},
  build: {
    ssr: true,
    outDir: 'dist/host',
    target: 'node20',
    rolldownOptions: {
      input: {
        tabwitness: 'host/agent/main.ts',
        native: 'host/native/main.ts',
        janitor: 'host/launch/janitor.ts',
      },
      output: {
        chunkFileNames: '[name]-[hash].js',
        // Each file that Node loads costs a call from a shell about a millisecond.
        codeSplitting: {groups: [{name: 'common', tags: ['$initial'], minShareCount: 2}]},
      },
    },
  },
});
writeFileSync('dist/host/package.json', '{"type": "module"}\n');
chmodSync('dist/host/tabwitness.js', 0o755);
