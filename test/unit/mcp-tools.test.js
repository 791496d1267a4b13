import {getEncoding} from 'js-tiktoken';
import {requestFrom, TOOLS} from '../../host/agent/mcp/tools';
import {COMMANDS} from '../../shared/commands';

const commandsOf = ({name, inputSchema}) => inputSchema.properties.command?.enum ?? [name];
const toolNamed = (wanted) => TOOLS.find(({name}) => name === wanted);

test('the tool list has every command in under 2,600 tokens', () => {
  expect(new Set(TOOLS.flatMap(commandsOf))).toEqual(new Set(Object.keys(COMMANDS)));
  expect(getEncoding('o200k_base').encode(JSON.stringify(TOOLS)).length).toBeLessThan(2600);
});

test('every object argument says what it holds', () => {
  const forms = TOOLS.flatMap(({inputSchema}) => Object.values(inputSchema.properties)).flatMap(
    (schema) => schema.anyOf ?? schema.items ?? schema,
  );

  expect(forms.filter((form) => form.type === 'object' && !form.properties && !form.additionalProperties)).toEqual([]);
  expect(toolNamed('click').inputSchema.properties.expect.properties).toMatchObject({
    text: {type: 'string'},
    absent: {type: 'boolean'},
  });
});

test('a tool that is marked as safe runs no action', () => {
  const safe = TOOLS.filter(({annotations = {}}) => annotations.readOnlyHint || annotations.destructiveHint === false);

  expect(safe.map(({name}) => name)).toEqual(expect.arrayContaining(['snapshot', 'see', 'screenshot']));
  expect(safe.flatMap(commandsOf).filter((name) => COMMANDS[name].acts || name === 'eval')).toEqual([]);
});

test.each([{next: 'Next'}, {file: 'rows.csv'}])('extract with %j is for act, not for see', (args) => {
  expect(() => requestFrom('see', {command: 'extract', ...args})).toThrow('see only reads');
  expect(requestFrom('act', {command: 'extract', ...args})).toEqual({command: 'extract', args});
});

test('null stands for an argument that is left out, in a condition too', () => {
  const {args} = requestFrom('click', {target: '@e1', tab: null, expect: {text: 'Saved', url: null}});

  expect(args).toEqual({target: '@e1', expect: {text: 'Saved'}});
});
