import {crx} from '@crxjs/vite-plugin';
import {build, defineConfig} from 'vite';
import manifest from './manifest.json' with {type: 'json'};

/** `import source from './entry.ts?source'` gives that entry, bundled, as a string to evaluate in a page. */
const bundledSource = {
  name: 'bundled-source',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('?source')) return;
    const lib = {entry: id.slice(0, -'?source'.length), formats: ['iife'], name: 'bundle'};
    const [{output}] = await build({
      configFile: false,
      logLevel: 'warn',
      build: {lib, write: false, target: 'chrome129'},
    });
    return `export default ${JSON.stringify(output[0].code)}`;
  },
};

export default defineConfig({
  plugins: [bundledSource, crx({manifest})],
  logLevel: 'warn',
  publicDir: false,
  build: {outDir: 'dist/extension', target: 'chrome129', modulePreload: false, chunkSizeWarningLimit: 1000},
});
