import {fieldsOfBody, isGraphQlQuery, kindOfRequest} from '../../shared/consent/writes';

const post = (body, rest) => ({method: 'POST', url: 'https://app.example/api', body: JSON.stringify(body), ...rest});

test.each([
  [{query: '{ me { name } }'}, true],
  [{query: 'query A { a(text: "mutation { b }") } fragment F on T { mutation }', variables: {}}, true],
  [[{query: '{ a }'}, {query: '{ b }'}], true],
  [[{query: '{ a }'}, {query: 'mutation { b }'}], false],
  [{query: 'query A { a } mutation B { b }', operationName: 'B'}, false],
  [{query: '# query\nmutation { b }'}, false],
  [{query: 'subscription { a }'}, false],
  [{query: 'DELETE FROM orders'}, false],
  [{query: '{ a }', saveAs: 'Report'}, false],
  [{operationName: 'A', extensions: {persistedQuery: {}}}, false],
  [[], false],
  [null, false],
])('%j is a GraphQL query: %s', (body, isQuery) => expect(isGraphQlQuery(post(body))).toBe(isQuery));

test('every value of a body is a field', () => {
  const fields = (write) => fieldsOfBody(write).map(({name, value}) => `${name}=${value}`);

  expect(fields(post({to: ['Ann'], paid: false, meta: {}, n: null}))).toEqual([
    'to.0=Ann',
    'paid=false',
    'meta={}',
    'n=null',
  ]);
  expect(fields({body: 'a=1+2&a=3', contentType: 'application/x-www-form-urlencoded'})).toEqual(['a=1 2', 'a=3']);
  expect(fields({body: '<order/>'})).toEqual(['body=<order/>']);
});

test('a body is shown as it is where parsing it would change a value', () => {
  for (const body of ['{"id":12345678901234567890}', '{"to":"Ann","to":"Bob"}'])
    expect(fieldsOfBody({body})).toEqual([{name: 'body', value: body}]);
});

test.each([
  [
    post({text: 'Hi'}, {url: 'https://a.example/posts/12/autosaves?nonce=1'}),
    'POST https://a.example/posts/*/autosaves',
  ],
  [
    post({}, {url: 'https://a.example/?_task=mail&_action=refresh'}),
    'POST https://a.example/ _action=refresh _task=mail',
  ],
  [
    post([{method: 'search', params: 1}, {method: 'delete'}]),
    'POST https://app.example/api method=delete method=search',
  ],
  [post({query: 'mutation X { save { id } }'}), 'POST https://app.example/api graphql=save'],
  [post({action: 'Move to trash'}), 'POST https://app.example/api action=Move to trash'],
  [post({}, {methodOverride: 'delete'}), 'DELETE https://app.example/api'],
])('the kind of request %#', (write, kind) => expect(kindOfRequest(write)).toBe(kind));
