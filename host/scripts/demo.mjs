// Shops in a private browser, on a page that has the faults of real ones, and prints each verdict.
import {once} from 'node:events';
import {mkdtempSync, readFileSync, rmSync} from 'node:fs';
import {createServer} from 'node:http';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {styleText} from 'node:util';
import {runnerImport} from 'vite';
import {connect} from '../../dist/host/client.js';

const PAGES = new Map([
  ['/', readFileSync(new URL('demo-shop.html', import.meta.url))],
  ['/checkout', '<title>Checkout</title><h1>Checkout</h1><label>Name <input></label><button>Pay</button>'],
]);
const CLICKS = [
  ['button "Add to cart"', 'A cookie dialog is in the way.'],
  ['button "Accept"', 'The agent closes it…'],
  ['button "Add to cart"', '…and tries again.'],
  ['button "Add to wish list"', 'This button is not wired up.'],
  ['button "Save cart"', 'The page says "Saved", but its server fails.'],
  ['link "Check out"', 'A link leads to a new page.'],
];

const {render} = (await runnerImport('./shared/request/render.ts', {configFile: false})).module;
const shop = createServer(({url}, response) => {
  response.writeHead(PAGES.has(url) ? 200 : 500, {'content-type': 'text/html'}).end(PAGES.get(url));
});
await once(shop.listen(0, '127.0.0.1'), 'listening');
const home = (process.env.TABWITNESS_HOME = mkdtempSync(join(tmpdir(), 'tabwitness-demo-')));
process.once('exit', () => rmSync(home, {recursive: true, force: true, maxRetries: 5}));
const browser = await connect({agent: 'demo', isolated: true});

async function show(story, command, args) {
  const reply = await browser.call(command, args);
  const heading = `${command} ${Object.values(args)}`;
  console.log(`\n${story}\n${styleText('bold', `> ${heading}`)}  ${styleText('dim', `${reply.duration_ms} ms`)}`);
  console.log(render(reply).replace(/^/gm, '  '));
  if (!(reply.data ?? reply.error.evidence)?.verdict) process.exit(1);
}

await show('An agent opens a shop.', 'open', {url: `http://127.0.0.1:${shop.address().port}/`});
for (const [target, story] of CLICKS) await show(story, 'click', {target});
console.log('\nTo connect your own browser, see docs/getting-started.md.');
await browser.disconnect();
shop.close().closeAllConnections();
