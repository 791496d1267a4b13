import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {runCli} from '../support/agent';
import {usePersonalBrowser} from '../support/consent';
import {appendToLedger, dayFile, ledgerText, records} from '../support/ledger';
import {eventually} from '../support/personal';

const world = usePersonalBrowser();
const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
const MARKUP = `</td><img src=x onerror="document.title='ran'"><b id=injected>`;
const SHOP = `<p id=total>Total 5</p><p id=said></p><label>Item <input></label><button onclick="order()">Order</button><script>
  const order = () => fetch('/api', {method: 'POST'}).then(() => (said.textContent = 'Ordered ' + ${JSON.stringify(MARKUP)}));
</script>`;

const cli = (...words) => runCli([...words, '--agent', world.name, '--json'], {home: world.home});
const commandsIn = ({data}) => data.entries.flatMap(({command, site}) => (site === world.site.origin && command) || []);

async function violationsIn(page) {
  await page.evaluate(AXE);
  const found = [];
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({colorScheme});
    const {violations} = await page.evaluate('axe.run()');
    found.push(...violations.map(({id, nodes}) => `${id}: ${nodes[0].html}`));
  }
  return found;
}

async function orderAndClaim() {
  const {agent} = world;
  await world.open('act', SHOP);
  await agent.fill({target: 'textbox "Item"', value: MARKUP});
  await agent.click({target: 'button "Order"'});
  await agent.claim({
    id: 'order',
    claim: `The order was placed ${MARKUP}`,
    check: {target: 'id:said', text: 'Ordered'},
    event: true,
  });
  await agent.claim({id: 'total', claim: 'The total is 5', check: {text: 'Total 5'}});
  for (const claim of ['order', 'total']) expect((await agent.verify({claim})).ok).toBe(true);
}

test('when access goes, a claim is unrunnable and history is closed, also to an isolated browser and with none', async () => {
  await orderAndClaim();
  expect(commandsIn(await world.agent.history())).toContain('click');

  await world.popup.setAccess(world.site.origin, 'never');

  const {data} = await world.agent.evidence();
  expect(data.claims.map(({state}) => state)).toEqual(['proven', 'unrunnable']);
  expect(JSON.stringify(data)).not.toContain('/page/');
  expect((await world.agent.verify({claim: 'total'})).error.code).toBe('PERM_DENIED');
  expect(commandsIn(await world.agent.history())).toEqual([]);
  expect(commandsIn((await cli('history', '--isolated')).envelope)).toEqual([]);
  expect((await world.agent.flow_save({flow: 'closed'})).error.code).toBe('PERM_DENIED');

  const closed = world.site;
  world.site = await world.newSite();
  world.agent = world.newAgent();
  await world.open('read', '<p>Open to read</p>');
  await world.quit();
  const alone = (await cli('history', '--limit=100')).envelope;
  await world.start();

  expect(commandsIn(alone)).toEqual(['open']);
  expect(JSON.stringify(alone)).not.toContain(closed.origin);
  // The user's own timeline has it all, and has outlived the browser.
  await world.popup.page.getByRole('searchbox').fill('clicked');
  await world.popup.page.getByText('Clicked “Order”').waitFor();
});

test('a flow asks as its steps would, and the decision is on record', async () => {
  await orderAndClaim();
  await world.agent.flow_save({flow: 'order'});
  await world.popup.setAccess(world.site.origin, 'ask');
  world.site.requests.length = 0;

  const denied = world.agent.flow_run({flow: 'order'});
  await world.popup.deny();
  expect((await denied).error).toMatchObject({
    code: 'PERM_DENIED',
    evidence: {step: 3, step_sent: false, next: 'stop'},
  });
  expect(world.site.writes()).toEqual([]);
  const allowed = world.agent.flow_run({flow: 'order', resume: true});
  await world.popup.allow();

  expect((await allowed).error).toBeUndefined();
  expect(world.site.writes()).toHaveLength(1);
  const {entries} = (await world.agent.history({kind: 'decision', by: world.name})).data;
  expect(entries.map(({decision}) => decision)).toEqual(['allowed', 'denied']);
});

test('the Claims view follows the page, and shows its words as text', async () => {
  await orderAndClaim();
  const {page, view, context} = world.popup;
  await view('Claims');
  const own = page.locator('section', {has: page.getByRole('heading', {name: `${world.name}:`})});
  await own.getByText('Every guarantee is supported.').waitFor();

  await context
    .pages()
    .find((each) => each.url().startsWith(world.site.origin))
    .evaluate(`total.textContent = 'Total 9'`);

  await own.getByText('No support for 1 of 2 guarantees.').waitFor();
  for (const summary of await own.locator('summary').all()) await summary.click();
  expect(await own.locator('.chip').allInnerTexts()).toEqual(['Out of date', 'Proven']);
  expect(await own.innerText()).toContain('- "Total 5"');
  expect(await own.innerText()).toContain(MARKUP);
  expect(await page.locator('#injected, img[src=x]').count()).toBe(0);
  expect(await violationsIn(page)).toEqual([]);
});

test('the HTML report stands alone, and shows what pages and agents wrote as text', async () => {
  await orderAndClaim();
  await world.agent.claim({id: 'mail', claim: 'A receipt was sent'});
  const html = join(world.home, 'report.html');
  expect((await cli('evidence', '--html', html)).code).toBe(2);

  const page = await world.popup.context.newPage();
  const requested = [];
  page.on('request', (request) => request.url().startsWith('data:') || requested.push(request.url()));
  await page.goto(pathToFileURL(html).href);

  expect(requested).toEqual([pathToFileURL(html).href]);
  expect(await page.locator('#injected, img:not([src^="data:image/jpeg"]), script, a').count()).toBe(0);
  expect(await page.locator('.verdict').innerText()).toBe('No support for 1 of 3 guarantees.');
  expect(await page.locator('article h3').allInnerTexts()).toEqual([
    'A receipt was sent No check',
    `The order was placed ${MARKUP} Proven`,
    'The total is 5 Proven',
  ]);
  expect(await page.locator('.row', {hasText: 'Clicked “Order”'}).textContent()).toMatch(
    /Sent[^]*<b id=injected>[^]*POST .*\/api → 200/,
  );
  expect(await violationsIn(page)).toEqual([]);
  await page.setViewportSize({width: 320, height: 600});
  await page.locator('details').evaluateAll((all) => all.forEach((each) => (each.open = true)));
  expect(await page.evaluate('document.body.scrollWidth - document.body.clientWidth')).toBe(0);
  expect((await page.locator('.row > div').first().boundingBox()).width).toBeGreaterThan(260);
});

test('the user sets a retention and clears the ledger, each by a second press, and undoes the clear', async () => {
  await orderAndClaim();
  const {page, view, button} = world.popup;
  const longAgo = Date.now() - 40 * 86_400_000;
  appendToLedger(world.home, [records.decision(), 'torn'], longAgo);
  await view('Ledger');
  await page.getByText('line 2: it is torn').waitFor();

  await page.getByRole('combobox', {name: 'Keep records'}).selectOption('30');
  await button('Clear the ledger…').click();
  expect(await violationsIn(page)).toEqual([]);
  expect(existsSync(dayFile(world.home, longAgo))).toBe(true);
  await button('Save').click();
  await page.getByText('Saved.', {exact: true}).waitFor();
  expect(existsSync(dayFile(world.home, longAgo))).toBe(false);
  expect((await world.agent.evidence()).data.claims).toHaveLength(2);

  await button('Delete everything').click();
  await page.getByText('The ledger was cleared.').waitFor();

  expect((await world.agent.evidence()).data.claims).toEqual([]);
  await eventually(() => ledgerText(world.home));
  expect(JSON.parse(ledgerText(world.home))).toMatchObject({type: 'decision', decision: 'cleared'});

  await button('Undo').click();

  await eventually(async () => (await world.agent.evidence()).data.claims.length === 2);
});
