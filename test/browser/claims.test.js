import {cpSync} from 'node:fs';
import {join} from 'node:path';
import {runCli} from '../support/agent';
import {COUNTER} from '../support/site';
import {useAllowingBrowser} from '../support/world';
import {appendToLedger, ledgerText} from '../support/ledger';

const world = useAllowingBrowser();
const BASKET = `<p id=total>Total 5</p><p id=news>No news</p><label>Coupon <input id=coupon value=SPRING></label>`;
let agent;
let name;
let agents = 0;

beforeEach(() => (agent = world.startAgent('--agent', (name = `claimant-${++agents}`))));
afterEach(() => agent.stop());

const open = (html) => agent.open({url: world.site.publish(html)});
const change = (js) => agent.eval({js: `void (${js})`});
const claim = (id, check, more) => agent.claim({id, claim: `The ${id} is right`, check, ...more});
const report = async (query) => (await agent.evidence(query)).data;
const judged = async (id) => (await report({claim: id})).claims[0];
const prove = async (id, ...rest) => (
  await claim(id, ...rest),
  expect((await agent.verify({claim: id})).ok).toBe(true)
);

test('a claim goes from not_run to proven, to inputs_unchanged, to stale, to failing', async () => {
  await open(BASKET);
  expect((await claim('total', {text: 'Total 5'})).data).toMatchObject({state: 'not_run', site: world.site.origin});
  expect((await agent.verify({claim: 'total'})).data).toMatchObject({holds: true, state: 'proven'});
  expect(await report()).toMatchObject({
    satisfied: true,
    presented: {tree: 'clean'},
    claims: [{state: 'proven', changed: []}],
  });

  await change(`news.textContent = 'Some news'`);
  expect(await report()).toMatchObject({
    satisfied: true,
    presented: {tree: 'dirty'},
    claims: [{state: 'inputs_unchanged'}],
  });

  // The text is still found, but it no longer says the same.
  await change(`total.textContent = 'Total 5 and more'`);
  expect(await report()).toMatchObject({
    satisfied: false,
    claims: [{state: 'stale', changed: ['- "Total 5"', '+ "Total 5 and more"']}],
    findings: [{id: 'total', state: 'stale'}],
  });

  await change(`total.textContent = 'Total 7'`);
  expect((await agent.verify({claim: 'total'})).error).toMatchObject({
    code: 'ASSERTION_FAILED',
    evidence: {state: 'failing'},
  });
  expect(await report()).toMatchObject({totals: {claims: 1, failing: 1}, ledger: {executions: 2}});
});

test.each([
  ['a value set by script', {target: 'textbox "Coupon"', value: 'SPRING'}, `coupon.value = 'AUTUMN'`],
  ['an element that is hidden', {target: 'id:total'}, `total.style.display = 'none'`],
  ['a text that was absent', {text: 'Refused', absent: true}, `total.textContent = 'Refused'`],
  ['a count', {target: 'css:p', count: 2, within: 'css:body'}, `total.remove()`],
  ['an address', {url: '/page/'}, `history.pushState(0, '', '/page/other')`],
])('%s makes its claim stale', async (_, check, js) => {
  await open(`${BASKET}<h1 id=heading>Basket</h1>`);
  await prove('it', check);

  await change(`heading.textContent = 'Cart'`);
  expect((await judged('it')).state).toBe('inputs_unchanged');
  await change(js);
  expect(await judged('it')).toMatchObject({state: 'stale', changed: expect.arrayContaining([expect.any(String)])});
});

test('a change in a frame from another site is seen', async () => {
  await open(`<iframe src="${world.site.publishCrossSite(COUNTER)}"></iframe><p>Shop</p>`);
  await agent.wait({text: 'Empty'});
  await prove('cart', {text: 'Empty'});
  await prove('shop', {text: 'Shop'});

  await agent.click({target: 'button "Add to cart"'});

  expect((await report()).claims.map(({state}) => state)).toEqual(['stale', 'inputs_unchanged']);
});

test('after a navigation an event stays proven, with its time and address, and the rest go stale', async () => {
  const {url} = (await open('<h1>Order placed</h1>')).data;
  await claim('shown', {text: 'Order placed'});
  await prove('placed', {text: 'Order placed'}, {event: true});
  const {check_id} = await judged('placed');
  expect(await report({claim: 'placed'})).toMatchObject({also_proves: ['shown'], executions: [{passed: true, url}]});
  expect(await report({check: check_id})).toMatchObject({proves: ['shown', 'placed'], digest_matches: true});

  await agent.reload();

  expect(await judged('placed')).toMatchObject({
    state: 'proven',
    execution: {url, at: expect.stringMatching(/^2.*Z$/)},
  });
  expect(await judged('shown')).toMatchObject({state: 'stale', changed: ['the page on which it ran is gone']});
  expect((await report({check: check_id})).digest_matches).toBe(false);
  await claim('placed again', {text: 'Order placed'}, {event: true});
  expect((await judged('placed again')).state).toBe('not_run');
});

test('a claim is judged on its own tab, and verified only on its own site', async () => {
  await open(BASKET);
  await prove('total', {text: 'Total 5'});
  await agent.open({url: world.site.publishCrossSite(BASKET), new_tab: true});

  expect((await agent.verify({claim: 'total'})).error.code).toBe('NOT_ACTIONABLE');
  expect(await report()).toMatchObject({claims: [{state: 'proven'}], ledger: {executions: 1}});
});

test('a claim made before any page takes the site on which it is first verified', async () => {
  expect((await claim('total', {text: 'Total 5'})).data.site).toBeUndefined();
  await open(BASKET);
  await agent.verify({claim: 'total'});

  expect(await judged('total')).toMatchObject({state: 'proven', site: world.site.origin});
});

test('a ref in a check becomes a name, unless others share it', async () => {
  await open(`${BASKET}<button>Edit</button><button>Edit</button>`);
  const refOf = async (target) => (await agent.find({target})).data.matches[0].ref;

  expect((await claim('coupon', {target: await refOf('role:textbox')})).data.check).toEqual({
    target: 'textbox "Coupon"',
  });
  expect((await claim('edit', {target: await refOf('role:button')})).error.code).toBe('PROTOCOL');
});

test('only an unsupported guarantee is a finding, and it is exit 2', async () => {
  const exitCode = async () => (await world.cli(['evidence', '--agent', name])).code;
  await open(BASKET);
  for (const status of ['advisory', 'planned', 'rejected']) await claim(status, undefined, {status});
  await prove("Ann's total", {text: 'Total 5'});
  expect(await exitCode()).toBe(0);

  await claim('refund');

  expect(await exitCode()).toBe(2);
  expect(await report()).toMatchObject({satisfied: false, findings: [{id: 'refund', state: 'no_test'}]});
  expect((await agent.verify({claim: 'refund'})).error.message).toMatch(/names no check/);
  expect((await agent.verify({claim: 'refnud'})).error).toMatchObject({
    code: 'NOT_FOUND',
    hint: expect.stringContaining('"refund"'),
  });
  expect((await judged("Ann's total")).reproduce).toBe(`tabwitness verify --claim='Ann'\\''s total' --agent=${name}`);
});

test('with no browser the tree is unknown, and one unreadable record is exit 2', async () => {
  await open(BASKET);
  await prove('shown', {text: 'Total 5'}, {status: 'advisory'});
  await prove('placed', {text: 'No news'}, {event: true});
  const home = world.folder();
  cpSync(join(world.home, 'ledger'), join(home, 'ledger'), {recursive: true});
  const alone = () => runCli(['evidence', '--agent', name, '--json'], {home});

  expect(await alone()).toMatchObject({
    code: 0,
    envelope: {
      data: {
        presented: {tree: 'unknown'},
        claims: [{state: 'stale', changed: ['no browser is running']}, {state: 'proven'}],
      },
    },
  });
  appendToLedger(home, ['{"version":1,"type":"execu']);
  expect(await alone()).toMatchObject({
    code: 2,
    envelope: {
      data: {
        satisfied: false,
        findings: [],
        subject: {complete: false, excluded: [expect.stringMatching(/jsonl line \d+/)]},
      },
    },
  });
});

test('no secret reaches the ledger, by a value, a condition or a claim', async () => {
  await agent.open({
    url: `${world.site.publish(`<label>Password <input type=password id=pw></label><label>CVV <input></label>
    <button onclick="echo.textContent = 'Sent ' + pw.value">Send</button><p id=echo>`)}?token=tok-55aa`,
  });
  const password = 'textbox "Password"';

  await agent.fill({target: 'textbox "CVV"', value: '€91', expect: {target: 'button "Send"', state: 'enabled'}});
  await agent.fill({target: password, value: 'first-guess', expect: {target: password, value: 'first-guess'}});
  await agent.fill({target: password, value: 'correct-horse'});
  await agent.click({target: 'button "Send"', expect: {target: password, value: 'second-guess'}});
  await agent.click({target: 'button "Send"'});
  expect((await claim('guess', {target: password, value: 'third-guess'})).error.code).toBe('PERM_DENIED');
  await agent.claim({id: 'sent', claim: 'I sent correct-horse', check: {text: 'Sent'}});
  await agent.verify({claim: 'sent'});

  expect((await judged('sent')).state).toBe('proven');
  expect(ledgerText(world.home).match(/€91|\w+-guess|correct-horse|tok-55aa/g)).toBeNull();
  const {entries} = (await agent.history({by: name, search: 'CVV', kind: 'action'})).data;
  expect(entries).toMatchObject([{target: 'textbox "CVV"', args: {value: '••••'}}]);
});

test('evidence and history may be steps of a batch', async () => {
  await open(BASKET);
  const steps = [
    {command: 'claim', args: {id: 'total', claim: 'It is 5', check: {text: 'Total 5'}}},
    {command: 'verify', args: {claim: 'total'}},
    {command: 'evidence'},
    {command: 'history', args: {by: name}},
  ];

  const [, , evidence, history] = (await agent.batch({steps})).data.steps;

  expect(evidence.data.satisfied).toBe(true);
  expect(history.data.entries.map(({command}) => command)).toEqual(['verify', 'claim', 'open']);
});
