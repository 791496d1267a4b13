import {execFileSync} from 'node:child_process';
import fc from 'fast-check';
import {shellWords} from '../../host/agent/cli/arguments';
import {helpText, withSuggestion} from '../../host/agent/cli/help';
import {exitCodeOf} from '../../host/agent/cli/output';
import {commandLinesIn, wordsIn} from '../../host/agent/cli/script';
import {USAGES} from '../../host/agent/cli/usage';
import {readWords, UnknownWord} from '../../host/agent/cli/words';
import {shellWord} from '../../shared/request/shell';
import {Failure} from '../../shared/request/failure';
import {holds} from '../support/seeded';

const usageOf = (command) => USAGES.find(({name}) => name === command);
const read = (...words) => {
  const {usage, args, flags} = readWords(words);
  return {command: usage?.name, args, flags};
};
function refusalOf(...words) {
  try {
    return readWords(words);
  } catch (error) {
    return (error instanceof UnknownWord ? withSuggestion(error) : error).toJSON();
  }
}

test.each([
  [['click', '@e3'], 'click', {target: '@e3'}],
  [['CLICK', '--Count=2', '@e3', '--timeout_ms', '50'], 'click', {target: '@e3', count: 2, timeout_ms: 50}],
  [['fill', '@e3', '007'], 'fill', {target: '@e3', value: '007'}],
  [['fill', '@e3', ''], 'fill', {target: '@e3', value: ''}],
  [['fill', '@e3', '-5'], 'fill', {target: '@e3', value: '-5'}],
  [['fill', '@e3', '- milk'], 'fill', {target: '@e3', value: '- milk'}],
  [['fill', '@e3', '--', '--json'], 'fill', {target: '@e3', value: '--json'}],
  [['fill', '--target', '@e3', 'Ann'], 'fill', {target: '@e3', value: 'Ann'}],
  [['check', '@e3', '--checked', 'False'], 'check', {target: '@e3', checked: false}],
  [['check', '--no-checked', '@e3'], 'check', {target: '@e3', checked: false}],
  [['select', '@e3', 'S'], 'select', {target: '@e3', value: 'S'}],
  [['select', '@e3', 'S', 'M'], 'select', {target: '@e3', value: ['S', 'M']}],
  [['upload', '@e3', 'a b.pdf'], 'upload', {target: '@e3', files: ['a b.pdf']}],
  [['back', '--expect', 'target=x', '--expect', 'count=2'], 'back', {expect: {target: 'x', count: 2}}],
  [['back', '--expect', '{"text": "a=b"}'], 'back', {expect: {text: 'a=b'}}],
  [['batch', 'click @e1', 'back'], 'batch', {steps: ['click @e1', 'back']}],
  [['batch', '[{"command": "back"}]'], 'batch', {steps: [{command: 'back'}]}],
  [['batch', "# Ann's\r\nfill @e1 'a\r\n# b'\r\n \r\nback"], 'batch', {steps: ["fill @e1 'a\n# b'", 'back']}],
  [['extract', '--file', 'css:.rows'], 'extract', {file: true, target: 'css:.rows'}],
  [['extract', '--file', 'my rows.csv', '@e1'], 'extract', {file: 'my rows.csv', target: '@e1'}],
  [['ask', 'user', 'Log in'], 'ask_user', {message: 'Log in'}],
  [['ask-user', 'Log in'], 'ask_user', {message: 'Log in'}],
])('%j', (words, command, args) => {
  expect(read(...words)).toEqual({command, args, flags: {}});
});

test('common flags may stand on either side of the command', () => {
  const flags = {agent: 'click', isolated: true, json: true};

  expect(read('--agent', 'click', '--isolated', 'back', '--json')).toEqual({command: 'back', args: {}, flags});
  expect(read('help', 'click')).toEqual({command: 'click', args: {}, flags: {help: true}});
});

test.each([
  [['clik'], 'unknown command "clik"', 'Did you mean click?'],
  [['back', '--isloated'], 'unknown flag "--isloated"', 'Did you mean --isolated?'],
  [['back', '--agent', '--isolated'], '--agent needs a value', '--agent=VALUE'],
  [['back', '--isolated=yes'], '--isolated is true or false', '--no-isolated'],
  [['click', 'button', 'Save'], '1 word too many', 'Quote'],
  [['click', '@e1', '--count', '1', '--count', '2'], '--count is given 2 times', 'once'],
  [['back', '--expect', 'Saved'], 'neither key=value nor JSON', 'key=value'],
  [['batch', '[{'], 'steps is not valid JSON', 'single quotes'],
])('%j is refused with its cause', (words, message, hint) => {
  expect(refusalOf(...words)).toMatchObject({
    code: 'PROTOCOL',
    message: expect.stringContaining(message),
    hint: expect.stringContaining(hint),
  });
});

test('a script gives back the words that were quoted into it', () => {
  const word = fc.string({unit: fc.constantFrom(...`a '"\\$#\n*é`)});
  return holds(
    fc.property(fc.array(fc.array(word)), (commands) => {
      const lines = commands.map((words) => ['fill', ...words]);
      const script = lines.map((words) => words.map(shellWord).join(' ')).join('\n');
      expect(commandLinesIn(script).map(wordsIn)).toEqual(lines);
    }),
  );
});

test.each(USAGES.map((usage) => [usage.name, usage]))(
  'the help of %s has examples that mean what they say',
  (name, usage) => {
    expect(helpText(usage)).toMatch(/Examples:\n {2}tabwitness /);
    for (const args of usage.examples) {
      const {command, args: understood} = read(...shellWords(usage, args));
      expect({command, args: understood}).toEqual({command: name, args});
    }
  },
);

test('any text arrives as it was written', () => {
  const text = fc.oneof(
    fc.string({unit: 'binary'}),
    fc.constantFrom('--', '-', '-h', '--json', 'true', 'help', '{', 'a=b', '1e3'),
  );
  holds(
    fc.property(text, text, text, fc.boolean(), (target, value, expected, verdict) => {
      const args = {target, value, verdict, expect: {text: expected}};
      expect(read(...shellWords(usageOf('fill'), args))).toEqual({command: 'fill', args, flags: {}});
    }),
    1000,
  );
});

test('any words are understood or refused as PROTOCOL', () => {
  const known = USAGES.flatMap(({name, args}) => [
    name,
    ...Object.keys(args.properties ?? {}).map((flag) => `--${flag}`),
  ]);
  const odd = fc.constantFrom(
    '--',
    '--__proto__',
    '--constructor',
    'constructor',
    '--no-json=1',
    'help',
    'false',
    '{}',
    'null',
  );
  // A lone hyphen would read standard input.
  const word = fc.oneof(fc.constantFrom(...known), odd, fc.string()).filter((each) => each !== '-');
  holds(
    fc.property(fc.constantFrom(...USAGES), fc.array(word, {maxLength: 5}), ({name}, words) => {
      try {
        expect(readWords([name, ...words]).args).toEqual(expect.any(Object));
      } catch (error) {
        expect(error).toBeInstanceOf(Failure);
        expect(error.code).toBe('PROTOCOL');
      }
    }),
    1000,
  );
});

test('a quoted word is one word to a real shell, and runs nothing', () => {
  const words = ['', '$(echo no)', "it's", '~', '*', 'a\nb', ...fc.sample(fc.string(), {seed: 5, numRuns: 300})];

  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`], {encoding: 'utf8'});

  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

test.each([
  [0, {ok: true, data: {}}],
  [0, {ok: true, data: {sent: true, next: 'proceed'}}],
  [1, {ok: false, error: {code: 'NOT_FOUND', evidence: {sent: false, next: 'retry'}}}],
  [2, {ok: false, error: {code: 'ASSERTION_FAILED', evidence: {sent: true}}}],
  [2, {ok: true, data: {satisfied: false}}],
  [3, {ok: true, data: {sent: true, next: 'confirm'}}],
  [3, {ok: false, error: {code: 'INTERNAL', evidence: {sent: true, next: 'inspect'}}}],
])('exit code %i is for %j', (code, reply) => {
  expect(exitCodeOf(reply)).toBe(code);
});
