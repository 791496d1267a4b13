import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {extname, join} from 'node:path';
import {orderTable, startSite} from '../../support/site.js';

const DOCS = process.env.PYTHON_DOCS ?? '/usr/share/doc/python3.11/html';
const TYPES = {'.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml'};

export const docsPage = (name) => `<base href=/docs/library/>${readFileSync(join(DOCS, 'library', name), 'utf8')}`;

export const PAGES = {
  small: () => orderTable(10),
  medium: () => orderTable(200),
  large: () => orderTable(2000),
  docs: () => docsPage('stdtypes.html'),
};

/** A loopback site that also has the styles and scripts of Python's manual. */
export async function startBenchSite() {
  if (!existsSync(DOCS)) throw new Error("Install Debian's python3.11-doc, or name its html folder in PYTHON_DOCS.");
  const site = await startSite();
  for (const name of readdirSync(join(DOCS, '_static'))) {
    const file = join(DOCS, '_static', name);
    const send = (_, response) =>
      response.setHeader('content-type', TYPES[extname(name)] ?? '').end(readFileSync(file));
    if (existsSync(file)) site.route(`/docs/_static/${name}`, send);
  }
  return site;
}
