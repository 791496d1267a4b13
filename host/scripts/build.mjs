// Builds dist/extension and dist/host. Libraries are bundled, so dist/ runs wherever it is copied.
import {chmodSync, writeFileSync} from 'node:fs';
import {build} from 'vite';

await build();
await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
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
      output: {chunkFileNames: '[name]-[hash].js'},
    },
  },
});
writeFileSync('dist/host/package.json', '{"type": "module"}\n');
chmodSync('dist/host/tabwitness.js', 0o755);
