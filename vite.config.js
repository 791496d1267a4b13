import {crx} from '@crxjs/vite-plugin';
import {build, defineConfig} from 'vite';
import manifest from './manifest.json' with {type: 'json'};

/** Bundles an entry to run in a page. `./entry.ts?source` gives its text, and `./entry.ts?file` its path. */
const pageScripts = {
  name: 'page-scripts',
  enforce: 'pre',
  async load(id) {
    const [, entry, form] = /^(.+)\?(source|file)$/.exec(id) ?? [];
    if (!entry) return;
    const [{output}] = await build({
      configFile: false,
      logLevel: 'warn',
      build: {lib: {entry, formats: ['iife'], name: 'bundle'}, write: false, target: 'chrome129'},
    });
    const source = output[0].code;
    const asFile = () => this.getFileName(this.emitFile({type: 'asset', name: 'page.js', source}));
    return `export default ${JSON.stringify(form === 'file' ? asFile() : source)}`;
  },
};

export default defineConfig({
  plugins: [pageScripts, crx({manifest})],
  logLevel: 'warn',
  publicDir: false,
  build: {outDir: 'dist/extension', target: 'chrome129', modulePreload: false, chunkSizeWarningLimit: 1000},
});
