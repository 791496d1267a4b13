import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {stringify} from 'csv-stringify/sync';
import fc from 'fast-check';
import {parseTable} from '../../host/flows/csv';
import {planRun} from '../../host/flows/plan';
import {Failure} from '../../shared/request/failure';
import {difference} from '../../shared/flows/compare';
import {chosenByNth, fitting} from '../../shared/flows/targets';
import {draftFlow} from '../../shared/flows/draft';
import {fillStep, formatFlow, parseFlow} from '../../shared/flows/flow';
import {fill, literal, place} from '../../shared/flows/template';
import {parseTarget} from '../../shared/view/target';
import {useHome} from '../support/home';
import {records, SHOP} from '../support/ledger';
import {holds} from '../support/seeded';

const world = useHome();
const FLOW = {
  version: 1,
  parameters: {site: {default: SHOP}, title: {default: 'Plums'}, note: {default: 'Ripe'}},
  steps: [
    {command: 'open', args: {url: '{{site}}/new'}, seen: {verdict: 'navigated'}},
    {command: 'fill', target: {role: 'textbox', name: 'Title'}, args: {value: '{{title}}'}},
    {command: 'type', target: {role: 'textbox', name: 'Note'}, args: {text: '{{note}}'}},
    {command: 'wait', args: {target: 'link "{{title}}"'}},
  ],
};
const withStep = (step) => JSON.stringify({...FLOW, steps: [step]});
const rowsOf = (text) => parseTable(text, ['site', 'title', 'note']).rows.map(({values}) => Object.fromEntries(values));

/** Whatever the input, a reader gives a result or a refusal of its own, never a crash. */
function readsOrRefuses(read) {
  try {
    read();
  } catch (error) {
    expect(error).toBeInstanceOf(Failure);
    expect(error.code).toBe('PROTOCOL');
  }
}

function plan({flow = FLOW, csv, isConfined, ...args}) {
  const write = (name, content) => (writeFileSync(join(world.home, name), content), join(world.home, name));
  return planRun(
    {flow: write('f.json', JSON.stringify(flow)), csv: csv && write('rows.csv', csv), ...args},
    {isConfined},
  );
}

describe('the flow file', () => {
  test('a value in the query or fragment of an address stays one value', () => {
    const title = 'Fish & chips #2 + 5%';
    const step = {command: 'open', args: {url: '{{site}}/find?q={{title}}#{{title}}'}};
    const url = new URL(fillStep(step, new Map(Object.entries({site: SHOP, title}))).args.url);

    expect([url.origin, [...url.searchParams], decodeURIComponent(url.hash)]).toEqual([
      SHOP,
      [['q', title]],
      `#${title}`,
    ]);
  });

  test('reads back as it was written', () => {
    expect(parseFlow(formatFlow(FLOW))).toEqual(FLOW);
  });

  test.each([
    [JSON.stringify({...FLOW, version: 3, steps: 'new'}), /format 3, from a newer tabwitness/],
    ['{\n"version": 1,\n}', /not valid JSON/],
    ['[]', /not a flow/],
    [withStep({command: 'eval', args: {js: '1'}}), /step 1: command/],
    [withStep({command: 'click', traget: {}}), /step 1: .*"traget"/],
    [withStep({command: 'click', args: {target: '@e3'}}), /a ref or a point/],
    [withStep({command: 'open', args: {url: '{{titel}}'}}), /\{\{titel\}\} is not one of/],
    [withStep({command: 'wait', args: {target: 'css:.{{title}}'}}), /not in another kind of selector/],
    [JSON.stringify({...FLOW, parameters: {pin: {secret: true, default: '1'}}}), /may not have a default/],
    [JSON.stringify({...FLOW, steps: Array(501).fill({command: 'back'})}), /500/],
  ])('%# is refused with its cause', (source, cause) => {
    expect(() => parseFlow(source)).toThrow(cause);
  });

  test('any text survives as a literal, and a value is never read for places', () => {
    const text = fc.array(fc.constantFrom('{', '}', '{{', '}}', 'a', '{{a}}', '$&')).map((parts) => parts.join(''));
    const property = fc.property(text, text, text, (before, value, after) => {
      expect(fill(literal(before) + place('a') + literal(after), () => value)).toBe(before + value + after);
    });
    holds(property, 2000);
  });

  test('a value in a selector is only ever a name', () => {
    const property = fc.property(
      fc.oneof(fc.string({unit: 'binary'}), fc.constantFrom('"#2', 'css:a', '@e1')),
      (title) => {
        const {args} = fillStep({command: 'wait', args: {target: '{{title}}'}}, new Map([['title', title]]));
        expect(parseTarget(args.target)).toEqual({kind: 'named', name: title});
      },
    );
    holds(property, 300);
  });

  test('damage to it is refused or read, and never crashes', () => {
    const source = formatFlow(FLOW);
    const damage = fc.tuple(fc.nat(source.length), fc.nat(20), fc.oneof(fc.string(), fc.json()));
    const property = fc.property(damage, ([at, cut, put]) =>
      readsOrRefuses(() => parseFlow(source.slice(0, at) + put + source.slice(at + cut))),
    );
    holds(property, 1500);
    holds(
      fc.property(fc.jsonValue(), (value) =>
        readsOrRefuses(() => parseFlow(withStep({command: 'click', args: {expect: value}}))),
      ),
      300,
    );
  });
});

describe('a CSV file', () => {
  test.each([
    ['semicolons and CRLF', 'title;note\r\nFigs, dried;Sweet\r\n'],
    ['tabs', 'title\tnote\nFigs, dried\tSweet'],
    ['a sep line', 'sep=;\ntitle;note\nFigs, dried;Sweet\n'],
    ['a title, blank rows and padding', 'Notes for May,,\n\n Title , NOTE ,\n,,\n"Figs, dried" , Sweet,\n\n'],
    ['other columns, in another order', 'note,price,title\nSweet,3,"Figs, dried"\n'],
  ])('may have %s', (_, text) => {
    expect(rowsOf(text)).toEqual([{title: 'Figs, dried', note: 'Sweet'}]);
  });

  test.each([
    ['Figs,Sweet\n', /no header/],
    ['title,note\n', /no rows/],
    ['title,note\nFigs,3\nPlums,4\nTotal,7\n', /line 4 looks like a total/],
    ['title,note\n,kg\nFigs,3\nPlums,4\n', /line 2 looks like a row of units/],
    ['title\nFigs\nPlums\nTotal\n', /line 4 looks like a total/],
    ['title,note\n(cm),EUR\n1,3\n', /line 2 looks like a row of units/],
    ['title\nFigs\0\n', /line 2 has a control character/],
    ['```csv\ntitle\nFigs\n```\n', /line 4 looks like a code fence/],
    ['title,Title\na,b\n', /two columns are called "title"/],
    ['title,note\n"a\nb",c\nFigs, dried,Sweet\n', /line 4 has 3 cells, but the header names 2/],
    ['title,note\nFigs\n', /line 2 has 1 cell/],
    ['title,note\na,b\ntitle,note\n', /line 3 repeats the header/],
    ['title,note\na,b\nc,"hunter2\n', /^line 3 has a quote that is not closed where its cell ends$/],
    [`title\n${'a\n'.repeat(10_001)}`, /over 10000 rows/],
  ])('%# is refused with its cause', (text, cause) => {
    expect(() => rowsOf(text)).toThrow(cause);
  });

  test('may start with a row of short words, and have a Total that is data', () => {
    expect(rowsOf('title,note\nFigs,Ripe\nBox 2,AllDays 2\nBox 3,AllDays 3\n')).toHaveLength(3);
    expect(rowsOf('title,note\nABC,N/A\n123,4\n456,5\n')[0]).toEqual({title: 'ABC', note: 'N/A'});
    expect(rowsOf('title,note\nShell,Oil\nEsso,Oil\nTotal,Oil\n')).toHaveLength(3);
  });

  test('gives back any cells that a spreadsheet wrote', () => {
    const cell = fc
      .array(fc.constantFrom('a', 'é', ' ', '"', ',', ';', '\t', '\n', '|', '007', '=1'))
      .map((parts) => parts.join(''));
    const row = fc.record({title: cell.map((text) => `x${text}`), note: cell}, {noNullPrototype: true});
    const property = fc.property(fc.array(row, {minLength: 1}), fc.constantFrom(',', ';', '\t'), (rows, delimiter) => {
      const text = stringify(rows, {header: true, delimiter, record_delimiter: 'windows', quoted_match: /\s/});
      expect(rowsOf(text)).toEqual(rows);
    });
    holds(property, 300);
  });

  test('of any text is refused or read, and never crashes', () => {
    const text = fc.array(
      fc.oneof(fc.constantFrom('title', 'note', ',', ';', '"', '\n', '\r'), fc.string({unit: 'binary'})),
    );
    holds(
      fc.property(text, (parts) => readsOrRefuses(() => rowsOf(parts.join('')))),
      1500,
    );
  });
});

describe('a run is refused before anything is sent', () => {
  const secret = {...FLOW, parameters: {...FLOW.parameters, pin: {secret: true}}};
  test.each([
    ['a misspelt column', {csv: 'title,noet\na,b\n'}, /no step uses the column "noet"/],
    ['a column too many', {csv: 'title,note,price\na,b,3\n'}, /no step uses the column "price"/],
    ['a column for a parameter that no step has', {flow: secret, csv: 'title,pin\na,1\n'}, /column "pin"/],
    ['a misspelt value', {values: {titel: 'a'}}, /no parameter "titel"/],
    ['a value that is also a column', {csv: 'title\na\n', values: {title: 'b'}}, /both as a value and as a column/],
    ['a row that a step cannot take', {csv: 'title,note\na,b\nc,\n'}, /line 3: step 3: type: text/],
    [
      'a secret with no value',
      {flow: {...secret, steps: [{command: 'open', args: {url: '{{site}}/?p={{pin}}'}}]}},
      /pin has no value/,
    ],
    ['a secret over the limit', {flow: secret, values: {pin: '1'.repeat(2001)}}, /pin is over the limit/],
    ['a file in another encoding', {csv: Buffer.from('title\nCrème\n', 'latin1')}, /not UTF-8/],
    ['a file over the limit', {csv: Buffer.alloc(2 ** 24 + 1)}, /over the limit of 16 MiB/],
    ['a file that was not put out for a confined agent', {csv: 'title\na\n', isConfined: true}, /must be in/],
  ])('for %s', (_, args, cause) => {
    expect(() => plan(args)).toThrow(cause);
  });

  test("for a confined agent that would send the environment's secret to a site that the user did not name", () => {
    const OTHER = 'https://other.example';
    const fill = {command: 'fill', target: {role: 'textbox'}, args: {value: '{{pin}}'}};
    const pinFor = (values, changes) =>
      plan({flow: {...secret, steps: [fill], ...changes}, values, isConfined: true}).rows[0].values.get('pin');
    const refusal = /pin goes only to the site named in TABWITNESS_FLOW_PIN_SITE/;
    process.env.TABWITNESS_FLOW_PIN = '4711';

    expect(() => pinFor({})).toThrow(refusal);
    process.env.TABWITNESS_FLOW_PIN_SITE = ` ${SHOP.toUpperCase()}/ `;
    expect(() => pinFor({site: OTHER})).toThrow(refusal);
    expect(() => pinFor({}, {parameters: {...secret.parameters, site: {default: OTHER}}})).toThrow(refusal);
    expect(() => pinFor({}, {steps: [{...fill, site: OTHER}]})).toThrow(refusal);
    expect(() => pinFor({}, {steps: [{command: 'open', args: {url: `${OTHER}/?{{pin}}`}}]})).toThrow(refusal);
    expect(pinFor({}, {steps: [fill, {command: 'open', args: {url: '{{site}}/?{{pin}}'}}]})).toBe('4711');
    expect(pinFor({site: OTHER, pin: '1'})).toBe('1');
    delete process.env.TABWITNESS_FLOW_PIN;
    delete process.env.TABWITNESS_FLOW_PIN_SITE;
  });

  test.each([
    ['little-endian', (bytes) => bytes],
    ['big-endian', (bytes) => bytes.swap16()],
  ])('but not for %s UTF-16 with its mark', (_, order) => {
    const {rows} = plan({csv: order(Buffer.from('\ufefftitle\tnote\r\nZoë\t東京\r\n', 'utf16le'))});

    expect(Object.fromEntries(rows[0].values)).toEqual({site: SHOP, title: 'Zoë', note: '東京'});
  });

  test('but not for a column that the call says to ignore', () => {
    expect(plan({csv: 'title,Unit price\na,3\n', ignore: ['unit price']})).toMatchObject({
      columns: ['title'],
      unused: ['Unit price'],
    });
  });

  test('but not for a secret that the browser may have stored', () => {
    const steps = [{command: 'fill', target: {role: 'textbox'}, args: {value: '{{pin}}'}}];

    expect(plan({flow: {...secret, steps}}).flow.steps[0].args).toEqual({secret: 'pin'});
  });

  test('but not for a byte-order mark, or a site as people type it', () => {
    const {rows} = plan({csv: '\ufefftitle\nFigs\n', values: {Site: 'localhost:8080/'}});

    expect(Object.fromEntries(rows[0].values)).toEqual({site: 'http://localhost:8080', title: 'Figs', note: 'Ripe'});
  });
});

describe('a draft', () => {
  const call = (command, args, fields) => records.click({command, args, ...fields})[1];
  const field = (name) => ({element: {role: 'textbox', name}});

  test('makes parameters of what was typed, and finds them in later targets', () => {
    const {flow} = draftFlow([
      call('fill', {target: '@e1', value: 'Plum'}, field('Title *')),
      call('fill', {target: '@e2', value: '••••'}, field('Password')),
      call('click', {target: '@e3'}, {element: {role: 'link', name: 'Plum', context: 'Plums and {{x}}: Plum'}}),
      call('open', {url: 'shop.example/in?token=••••'}),
    ]);

    expect(flow.parameters).toEqual({
      site: {default: SHOP},
      title: {default: 'Plum'},
      password: {secret: true},
      token: {secret: true},
    });
    expect(flow.steps[0]).toEqual({command: 'open', args: {url: '{{site}}/orders?page=3'}});
    expect(flow.steps[3].target).toEqual({role: 'link', name: '{{title}}', context: 'Plums and {{{{x}}: {{title}}'});
    expect(flow.steps[4].args).toEqual({url: '{{site}}/in?token={{token}}'});
    expect(() => parseFlow(formatFlow(flow))).not.toThrow();
  });

  test('makes parameters of the values that are named, in addresses and in rows', () => {
    const position = {css: 'body > button', cells: ['Order 42', 'Ann Lee', 'Close']};
    const element = {role: 'button', name: 'Close', context: 'Order 42 Ann Lee Close', position};
    const calls = [
      call('open', {url: `${SHOP}/o/42/Fish%20%26%20co?n=420`}),
      call('click', {target: '@e1'}, {element}),
    ];
    const {flow} = draftFlow(calls, {Order: '42', shop: 'Fish & co'});
    const values = new Map(Object.entries({site: SHOP, order: '7?x#y', shop: 'a/b c'}));

    expect(flow.steps[0].args.url).toBe('{{site}}/o/{{order}}/{{shop}}?n=420');
    expect(flow.steps[1].target).toEqual({role: 'button', name: 'Close', cell: 'Order {{order}}'});
    expect(fillStep(flow.steps[0], values).args.url).toBe(`${SHOP}/o/7%3Fx%23y/a/b%20c?n=420`);
    expect(fillStep(flow.steps[0], values, 1).args.url).toBe(`${SHOP}/o/7?x#y/a/b c?n=420`);
    expect(() => draftFlow(calls, {order: '4'})).toThrow(/no address, target or value holds "4"/);
  });

  test('keeps only the try that the app took', () => {
    const refused = call('click', {target: '@e2'}, {report: {verdict: 'changed', reason: 'refused', next: 'inspect'}});
    const fill = (value) => call('fill', {target: '@e1', value}, field('Email'));
    const {flow, leftOut} = draftFlow([fill('nonsense'), refused, fill('a@b.test'), call('click', {target: '@e2'})]);

    expect(flow.steps.map(({command}) => command)).toEqual(['open', 'fill', 'click']);
    expect(flow.parameters.email).toEqual({default: 'a@b.test'});
    expect(leftOut).toEqual([`the click ${refused.id}: the app refused it`]);
  });

  test('names what it leaves out', () => {
    const calls = [call('eval', {js: '1'}), call('fill', {target: '@e1', value: 'x'}, {report: {verdict: 'not_kept'}})];

    expect(draftFlow(calls).leftOut).toEqual([
      `the eval ${calls[0].id}: a flow runs no scripts`,
      `the fill ${calls[1].id}: the page did not keep its value`,
    ]);
  });

  test.each([
    [call('click', {target: 'xy:5,5'}, {element: {role: 'canvas', name: 'Map'}}), /by pixels/],
    [call('click', {target: '@e1', offset: {x: 1, y: 1}}), /by pixels/],
    [call('click', {target: '@e1'}, {unfinished: true}), /no recorded outcome/],
  ])('refuses a step that it could not replay: %#', (recorded, cause) => {
    expect(() => draftFlow([recorded])).toThrow(cause);
  });
});

describe('a replay', () => {
  const button = (name, context) => ({role: 'button', name, context});
  test.each([
    [button('Save'), [button('Save and publish')], []],
    [button('Save'), [button('SAVE')], [0]],
    [button('Delete', 'Order 1'), [button('Delete', 'Order 12')], []],
    [
      button('Delete', 'Order 1, 3 minutes ago'),
      [button('Delete', 'Order 2'), button('Delete', 'Order 1, just now')],
      [1],
    ],
    [button('Book', '10:00 Book'), [button('Book', '11:00 Book')], []],
    [{...button('Next'), nth: 2}, [button('Next')], []],
    [button('Next'), [button('Next'), button('Next')], [0, 1]],
    [{...button('Next'), nth: 2}, [button('Next'), button('Next')], [1]],
  ])('takes %j among %j to be %j', (target, matches, indexes) => {
    const chosen = chosenByNth(target, fitting(target, matches), matches, 2);
    expect(chosen.map((match) => matches.indexOf(match))).toEqual(indexes);
  });

  test('counts nth among the elements that fit, and in a flow of version 1 among all namesakes', () => {
    const matches = [button('Go', 'Top'), button('Go', 'Form'), button('Go', 'Form')];
    const target = {...button('Go', 'Form'), nth: 2};
    const chosen = (version) => matches.indexOf(chosenByNth(target, fitting(target, matches), matches, version)[0]);

    expect([chosen(2), chosen(1)]).toEqual([2, 1]);
  });

  const report = (verdict, reason, next = 'proceed', more) => ({verdict, reason, next, ...more});
  const saved = {verdict: 'changed', reason: 'tree_delta'};
  test.each([
    ['click', saved, report('changed', 'request_sent'), undefined],
    ['fill', {verdict: 'changed', reason: 'value_kept'}, report('unchanged', 'already_satisfied'), undefined],
    ['click', saved, report('changed', 'write_failed', 'inspect'), /write_failed/],
    ['click', saved, report('changed', 'refused', 'inspect', {refusal: ['Name taken']}), /refused it: "Name taken"/],
    ['click', saved, report('changed', 'style_only'), /style_only/],
    ['click', saved, report('navigated', 'document_replaced'), /navigated/],
    ['click', {...saved, writes: true}, report('changed', 'tree_delta'), /sent nothing/],
    ['click', undefined, report('no_effect', 'delivered_no_change', 'confirm'), /no_effect/],
    [
      'click',
      {verdict: 'changed', reason: 'dialog_opened', next: 'dismiss', dialog: 'Delete it?'},
      report('changed', 'dialog_opened', 'dismiss', {dialog: {message: 'Delete all?'}}),
      /the dialog says "Delete all\?"/,
    ],
  ])('of a %s that saw %j judges %j', (command, seen, now, why) => {
    expect(difference({command, seen}, now)).toEqual(why && expect.stringMatching(why));
  });
});
