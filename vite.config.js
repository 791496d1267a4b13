import {readFileSync} from 'node:fs';
import {crx} from '@crxjs/vite-plugin';
import {build, defineConfig} from 'vite';
import {noteLibraries} from './host/scripts/notices.mjs';

const manifest = JSON.parse(readFileSync('manifest.json', 'utf8'));
const target = `chrome${manifest.minimum_chrome_version}`;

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
      plugins: [noteLibraries],
      // The PDF library asks where its file is, which a script in a page cannot know.
      define: {'import.meta': '{}'},
      build: {lib: {entry, formats: ['iife'], name: 'bundle'}, write: false, target},
    });
    const source = output[0].code;
    const asFile = () => this.getFileName(this.emitFile({type: 'asset', name: 'page.js', source}));
    return `export default ${JSON.stringify(form === 'file' ? asFile() : source)}`;
  },
};

export default defineConfig({
  plugins: [pageScripts, crx({manifest}), noteLibraries],
  logLevel: 'warn',
  publicDir: false,
  build: {outDir: 'dist/extension', target, modulePreload: false, chunkSizeWarningLimit: 1000},
});
