import fc from 'fast-check';
import {refusalInAnswer, topOf} from '../../shared/action/answers';
import {markOfColour, marksInName} from '../../shared/action/marks';
import {refusalsIn} from '../../shared/action/refusals';
import {isTelemetry} from '../../shared/action/requests';
import {holds} from '../support/seeded';

describe('a JSON answer', () => {
  test.each([
    [{data: null, errors: [{message: 'Not permitted', path: ['a']}]}, 'Not permitted'],
    [{jsonrpc: '2.0', id: 1, error: {code: -32000, message: 'Locked'}}, 'Locked'],
    [
      [
        {jsonrpc: '2.0', id: 1, result: 7},
        {jsonrpc: '2.0', id: 2, error: {message: 'Locked'}},
      ],
      'Locked',
    ],
    [{success: false, data: 'Nonce expired'}, 'Nonce expired'],
    [{ok: false, error: 'channel_not_found'}, 'channel_not_found'],
    [{status: 'error', message: 'Too long'}, 'Too long'],
    [{errors: {email: ['is taken']}}, 'is taken'],
    [{error: {code: 'badtoken', info: 'Invalid token.'}}, 'Invalid token.'],
    [{Success: false}, 'Success: false'],
    [{ok: 0, msg: 'Quota reached'}, 'Quota reached'],
    [{code: 500, msg: '用户名已存在'}, '用户名已存在'],
    [{errcode: 40013, errmsg: 'invalid appid'}, 'invalid appid'],
    [[{error: {json: {message: 'Locked', code: -32600}}}], 'Locked'],
  ])('%j is a refusal', (answer, words) => {
    expect(refusalInAnswer(topOf(answer))).toEqual([words]);
  });

  test.each([
    [{data: {id: 1}, errors: [], error: null}],
    [{error: false, errors: 0}],
    [{error: 'none'}],
    [{errors: {name: []}}],
    [{success: true, errors: ['row 7 was skipped']}],
    [{id: 7, status: 'failed'}],
    [{success: 0, skipped: 4}],
    [{code: 200, msg: 'ok'}],
    [{code: '4821'}],
    [{id: 7, code: 404, description: 'A page for lost visitors'}],
    [{errcode: 0, errmsg: 'ok'}],
    [{error_code: '000000'}],
    [[{name: 'backup', error: 'disk full'}]],
    [{data: {job: {errors: ['disk full']}}}],
    [{errors: [{message: 'PersistedQueryNotFound'}]}],
    ['error'],
    [null],
  ])('%j is none', (answer) => {
    expect(refusalInAnswer(topOf(answer), '{"query": "{job {errors}}"}')).toBeUndefined();
  });

  test("to a mutation may refuse in the mutation's own result", () => {
    const answer = {data: {rename: {userErrors: [{field: ['name'], message: 'Is blank'}]}}};
    expect(refusalInAnswer(topOf(answer), '{"query": "mutation {rename}"}')).toEqual(['Is blank']);
  });

  test('of any shape gives words or nothing', () =>
    holds(
      fc.property(
        fc.dictionary(fc.constantFrom('error', 'errors', 'ok', 'data', 'status'), fc.jsonValue()),
        (answer) => {
          const words = refusalInAnswer(topOf(answer), 'mutation');
          return words === undefined || (words.length > 0 && words.every((each) => typeof each === 'string'));
        },
      ),
    ));
});

test.each([
  ['notice-error', ['error', 'notice']],
  ['MuiAlert-standardError', ['error', 'notice']],
  ['text-danger', ['red']],
  ['aria-invalid:border-destructive', []],
  ['no-errors', []],
  ['ErrorBoundary', []],
  ['terror', []],
])('the name %s has the marks %j', (name, marks) => {
  expect(marksInName(name)).toEqual(marks);
});

test.each([
  [[220, 53, 69], 'red'],
  [[254, 242, 242], 'red'],
  [[114, 28, 36], 'red'],
  [[255, 243, 205], 'warning'],
  [[25, 135, 84], 'green'],
  [[214, 51, 132], undefined],
  [[13, 110, 253], undefined],
  [[120, 110, 110], undefined],
  [[255, 0, 0, 0], undefined],
])('the colour %j is %s', (channels, mark) => {
  expect(markOfColour(channels)).toBe(mark);
});

describe('a message', () => {
  const PAGE = 'https://shop.test/';
  const write = {
    id: '1',
    method: 'POST',
    url: PAGE,
    pageUrl: PAGE,
    type: 'Fetch',
    done: true,
    body: 'title=Login+failed',
  };
  const refuses = (message, shown, record) =>
    refusalsIn({
      sent: true,
      signs: [],
      messages: [{list: [{marks: [], ...message}], otherLines: 0, ...shown}],
      ...record,
    }).length > 0;
  const wrote = {requests: [write]};

  test.each([
    ['an error after a write, in a whole new view', {text: 'Nein', marks: ['error']}, {otherLines: 80}, wrote, true],
    ['red words somewhere in a new view', {text: 'Only two left', marks: ['red']}, {otherLines: 80}, wrote, false],
    ['a red price', {text: 'EUR 5.00', marks: ['red']}, {}, wrote, false],
    ['an id in red', {text: '"55e1e9acf1761d0c"', marks: ['red', 'notice']}, {}, {}, false],
    ['a red badge', {text: 'Not approved', marks: ['red', 'badge']}, {}, wrote, false],
    ['a warning in place of a success', {text: 'Anmeldung ging nicht', marks: ['notice', 'warning']}, {}, wrote, true],
    ['a warning that says it was saved', {text: 'Saved as a draft', marks: ['notice', 'warning']}, {}, wrote, false],
    ["the agent's own words, shown back", {text: 'Login failed'}, {}, wrote, false],
    ['a count of no failures', {text: 'Imported 12, 0 failed', marks: ['notice']}, {}, wrote, false],
    [
      'an error that something else replaced',
      {text: 'Nein', marks: ['error'], hasGone: true},
      {otherLines: 1},
      wrote,
      false,
    ],
    ['an error that flashed, and nothing else', {text: 'Nein', marks: ['error'], hasGone: true}, {}, wrote, true],
    ['an error in a tab that was opened', {text: 'Nein', marks: ['error']}, {wasDisclosed: true}, {}, false],
    [
      'an error after a link that redirected',
      {text: 'Nein', marks: ['error']},
      {isNewPage: true, otherLines: 9},
      {arrival: {wasRedirected: true}},
      true,
    ],
    [
      'an error on a page that was only opened',
      {text: 'Nein', marks: ['error']},
      {isNewPage: true},
      {onlyLooks: true},
      false,
    ],
  ])('%s', (_, message, shown, record, expected) => {
    expect(refuses(message, shown, record)).toBe(expected);
  });
});

test.each([
  ['a beacon to another site', {type: 'Ping'}, true],
  ['text that is sent and forgotten', {ignoresAnswer: true}, true],
  ['plain text to an address for tracking', {url: 'https://other.test/collect'}, true],
  ["a beacon to the site's own counter", {type: 'Ping', url: 'https://shop.test/analytics'}, true],
  ["a beacon to the site's own API", {type: 'Ping', url: 'https://shop.test/save'}, false],
  ['JSON to an address named events', {url: 'https://other.test/v1/events', contentType: 'application/json'}, false],
  ['a POST with no body', {url: 'https://other.test/events/42/cancel', hasBody: false}, false],
  ['a DELETE', {method: 'DELETE', ignoresAnswer: true}, false],
  ['anything with credentials', {ignoresAnswer: true, hasCredentials: true}, false],
])('telemetry: %s', (_, request, expected) => {
  const usual = {
    method: 'POST',
    type: 'Fetch',
    url: 'https://other.test/a',
    pageUrl: 'https://shop.test/',
    hasBody: true,
  };
  expect(isTelemetry({...usual, ...request})).toBe(expected);
});
