import fc from 'fast-check';
import {formatLine} from '../../shared/view/outline';
import {render} from '../../shared/request/render';
import {holds} from '../support/seeded';

const answered = (command, data) => ({ok: true, command, data});
const subject = {complete: true, excluded: []};

test('a plain success is its verdict and its changes', () => {
  const report = {verdict: 'changed', reason: 'tree_delta', sent: true, next: 'proceed', watched_ms: 18};

  expect(render(answered('click', {...report, changes: ['+ alert "Order placed"']}))).toBe(
    'changed (tree_delta), next: proceed\n+ alert "Order placed"',
  );
});

test('a failure says whether anything was sent, and what to do', () => {
  const candidates = ['Ann', 'Bob'].map((context, index) => ({
    ref: `@e${index}`,
    role: 'button',
    name: 'Edit',
    context,
  }));
  const error = {
    code: 'AMBIGUOUS',
    message: '2 match',
    hint: 'Pick one.',
    evidence: {sent: false, next: 'retry', candidates},
  };

  expect(render({ok: false, command: 'click', error}).split('\n')).toEqual([
    'AMBIGUOUS: 2 match',
    'not sent, next: retry',
    'candidates:',
    '  @e0 button "Edit" in "Ann"',
    '  @e1 button "Edit" in "Bob"',
    'hint: Pick one.',
  ]);
});

test('a field that it does not know is shown, not dropped', () => {
  expect(render(answered('status', {novelty: {a: 1}}))).toBe('novelty: {"a":1}');
});

test('whatever a page says, it starts no line and steers no terminal', () => {
  const piece = fc.constantFrom(
    '\n',
    '\r',
    '\r\n',
    '\u2028',
    '\u0085',
    '\v',
    '\x1b[2J',
    '\x9b',
    '\u202e',
    '"',
    '\\',
    ' ',
    'FORGED',
  );
  const replies = (said) => {
    const line = formatLine({role: 'button', name: said, value: said}, '@e1');
    const match = {ref: '@e1', role: 'button', name: said, hint: said, value: said, context: said};
    const view = {
      url: said,
      title: said,
      text: line,
      subject: {complete: false, excluded: [`the frame ${said}`, `the frame ${said}`]},
    };
    const requests = [{method: 'POST', url: said, error: said}];
    const report = {
      verdict: 'changed',
      reason: 'script_error',
      sent: true,
      next: 'inspect',
      changes: [`+ ${line}`],
      view,
      requests,
      errors: [said, said],
      pending: [said, said],
      dialog: {message: said},
      tab: {url: said},
      actual: said,
    };
    const steps = [
      answered('click', report),
      answered('snapshot', view),
      answered('read', {url: said, title: said, text: said, subject}),
      answered('get', {...match, text: said, attributes: {[said]: said}, options: [said, said], subject}),
      answered('find', {matches: [match], subject}),
      answered('extract', {records: [{[said]: said}], subject}),
      answered('console', {messages: [{text: said}, {text: said}], subject}),
      answered('eval', {value: [said, {verdict: said}]}),
      {ok: false, command: 'eval', error: {code: 'INTERNAL', message: said, hint: said, evidence: report}},
    ];
    return [...steps, answered('batch', {sent: true, next: 'proceed', steps})];
  };
  holds(
    fc.property(fc.array(piece, {minLength: 1}), (pieces) => {
      for (const text of replies(pieces.join('')).map(render)) {
        expect(text).not.toMatch(/^\s*FORGED/m);
        expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
      }
    }),
    300,
  );
});
