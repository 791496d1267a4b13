import {siteMatches, typedSite} from '../../shared/popup/typed-site';
import {freshAgentName, isSessionName, lastingName} from '../../shared/request/agent-names';

test.each([
  [' Example.com/some/page ', 'https://example.com'],
  ['localhost', 'http://localhost'],
  ['192.168.1.5:8080', 'http://192.168.1.5:8080'],
  ['[::1]:3000', 'http://[::1]:3000'],
  ['http://intranet', 'http://intranet'],
  ['bücher.example', 'https://xn--bcher-kva.example'],
  ...['123', 'http://123', '1.2.3', 'bank', '*.example.com', 'a..b', 'my bank.com', 'file:///etc', ''].map((no) => [
    no,
    undefined,
  ]),
])('%j is the site %s', (typed, site) => {
  expect(typedSite(typed)).toBe(site);
});

test.each([
  ['https://bank.test/', true],
  ['HTTP://Bank.test/login?next=1', true],
  ['never bank', true],
  ['', true],
  ['https://other.test/', false],
  ['bank act', false],
])('a search for %j finds bank.test: %s', (search, isFound) => {
  expect(siteMatches(search, 'https://bank.test', ['Every agent', 'Never'])).toBe(isFound);
});

test('sessions of one client share a lasting name, and no other agents do', () => {
  const names = [freshAgentName('desk'), freshAgentName('desk'), freshAgentName(), 'run-20270104'];

  expect(names[0]).not.toBe(names[1]);
  expect(names.map(lastingName)).toEqual(['desk', 'desk', names[2], 'run-20270104']);
  expect(names.map(isSessionName)).toEqual([true, true, true, false]);
});
