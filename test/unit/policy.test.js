import fc from 'fast-check';
import {ACCESSES, accessOf, NO_POLICY, rule, withAllowance, withGrant, withoutGrant} from '../../shared/consent/policy';
import {holds} from '../support/seeded';

const origin = 'https://shop.example';
const agent = 'ann';
const LEVELS = ['none', 'local_state', 'external', 'process'];
const granted = (...grants) => grants.reduce((policy, grant) => withGrant(policy, {origin, ...grant}, 0), NO_POLICY);
const rulings = (policy, request) =>
  LEVELS.map((level) => rule(policy, {agent, origin, level, isSealed: true, ...request}));

test.each([
  ['never', 'deny deny deny deny'],
  ['read', 'allow deny deny deny'],
  ['draft', 'allow allow allow deny'],
  ['review', 'allow allow allow ask'],
  ['ask', 'allow allow ask ask'],
  ['act', 'allow allow allow ask'],
])('%s access rules: %s', (access, row) => {
  expect(rulings(granted({access})).join(' ')).toBe(row);
});

test('on a page that predates the block all input is asked about, and draft access still runs no script', () => {
  expect(rulings(granted({access: 'draft'}), {isSealed: false})).toEqual(['allow', 'ask', 'ask', 'deny']);
  expect(rulings(granted({access: 'review'}), {isSealed: false})).toEqual(['allow', 'ask', 'ask', 'ask']);
});

test.each(['http://shop.example', 'https://shop.example:8443', 'https://www.shop.example', 'https://shop.example.net'])(
  '%s is another site',
  (other) => expect(new Set(rulings(granted({access: 'act'}), {origin: other}))).toEqual(new Set(['choose'])),
);

test('nothing can be granted off the web', () => {
  for (const page of ['chrome://settings/', 'file:///', 'chrome-extension://id/', 'null', ''])
    expect(new Set(rulings(granted({origin: page, access: 'act'}), {origin: page}))).toEqual(new Set(['deny']));
  expect(rulings(NO_POLICY, {origin: 'about:blank'})).toEqual(['allow', 'deny', 'deny', 'deny']);
});

test('a remembered power holds under act access alone, for itself alone, and never for an upload', () => {
  const ruling = (access, remembered, power = remembered) =>
    rule(withAllowance(granted({access}), {origin, power: remembered}), {agent, origin, level: 'process', power});

  expect(ACCESSES.map((access) => ruling(access, 'eval'))).toEqual(['deny', 'deny', 'deny', 'ask', 'ask', 'allow']);
  expect([ruling('act', 'eval', 'clipboard'), ruling('act', 'upload')]).toEqual(['ask', 'ask']);
});

test('an address that may carry data is asked about unless the site has act access', () => {
  const ruling = (access) => rule(granted({access}), {agent, origin, level: 'none', power: 'address'});

  expect(ACCESSES.map(ruling)).toEqual(['deny', 'ask', 'ask', 'ask', 'ask', 'allow']);
});

test('granted minutes lapse to what was there, are for one agent, and go with the grant beneath them', () => {
  const policy = granted({access: 'ask'}, {access: 'act', agent, until: 1000});

  expect([999, 1000].map((now) => accessOf(policy, agent, origin, now))).toEqual(['act', 'ask']);
  expect(accessOf(policy, 'bob', origin, 0)).toBe('ask');
  expect(accessOf(withoutGrant(policy, {origin}), agent, origin, 0)).toBeUndefined();
});

test('widening a site for everyone leaves an agent that was given less', () => {
  expect(accessOf(granted({access: 'never', agent}, {access: 'act'}), agent, origin)).toBe('never');
});

test("a rule for every agent keeps each agent's own, and lowers only one that is wider", () => {
  const policy = granted({access: 'never', agent}, {access: 'act', agent: 'bob'}, {access: 'never'}, {access: 'ask'});
  const narrowed = granted({access: 'read', agent}, {access: 'act', agent: 'bob'}, {access: 'draft'});

  expect([agent, 'cy'].map((name) => accessOf(policy, name, origin))).toEqual(['never', 'ask']);
  expect(narrowed.grants.map((each) => `${each.agent} ${each.access}`)).toEqual([
    'ann read',
    'bob draft',
    'undefined draft',
  ]);
});

test("a client's rule covers each of its sessions, and a session's own rule overrides it", () => {
  const policy = granted({access: 'read', agent: 'cli#0000000a'}, {access: 'ask', agent: 'cli'});

  expect(['cli#0000000a', 'cli#0000000b', 'cli2'].map((name) => accessOf(policy, name, origin))).toEqual([
    'read',
    'ask',
    undefined,
  ]);
});

test('forgetting a site forgets its powers', () => {
  const policy = withAllowance(granted({access: 'act'}), {origin, power: 'eval'});

  expect(withoutGrant(policy, {origin})).toEqual(NO_POLICY);
});

test('whatever came before, setting a site leaves nobody whom it names with more', () => {
  const access = fc.constantFrom(...ACCESSES);
  const who = fc.constantFrom(undefined, 'ann', 'bob');
  const earlier = fc.oneof(
    fc.record({access, agent: who}),
    fc.record({access: fc.constant('act'), agent: fc.constantFrom('ann', 'bob'), until: fc.constant(1000)}),
  );
  const property = fc.property(fc.array(earlier), access, who, (grants, last, named) => {
    const now = accessOf(granted(...grants, {access: last, agent: named}), named ?? agent, origin, 0);
    expect(ACCESSES.indexOf(now)).toBeLessThanOrEqual(ACCESSES.indexOf(last));
  });
  holds(property, 500);
});
