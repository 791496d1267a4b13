// A flow's stored format, and the request that a step makes once its parameters have values.
import {word} from '../commands/define';
import {Failure, messageOf} from '../request/failure';
import {VERDICTS} from '../ledger/terms';
import {parseRequest} from '../request/parse';
import {parseTarget} from '../view/target';
import {clip, quote} from '../text';
import {z} from '../zod';
import {FLOW_LIMITS} from './limits';
import {asParameter, fill} from './template';

export const FLOW_VERSION = 2;
/** The parameter that holds the flow's own site. */
export const SITE = 'site';

export const STEP_COMMANDS = [
  ...['open', 'back', 'forward', 'reload', 'close', 'click', 'hover', 'fill', 'type', 'press', 'select', 'check'],
  ...['scroll', 'drag', 'upload', 'dialog', 'wait', 'verify', 'get', 'select_text', 'ask_user'],
] as const;

const text = z.string();
const flowTarget = z.strictObject({
  role: text.toLowerCase().regex(/^[a-z-]+$/),
  name: text.optional(),
  hint: text.optional(),
  context: text.optional(),
  /** The whole of one of the texts in its row. */
  cell: text.optional(),
  /** Where it was when the flow was saved, which decides between elements that fit equally. */
  css: text.optional(),
  /** Among the elements that fit. In version 1, among all that have its role and name. */
  nth: z.int().min(1).optional(),
});

const tabNumber = z.int().min(1).max(FLOW_LIMITS.steps).optional();
const step = z.strictObject({
  command: word(STEP_COMMANDS),
  site: text.optional(),
  tab: tabNumber,
  opens: tabNumber,
  target: flowTarget.optional(),
  to: flowTarget.optional(),
  focused: flowTarget.optional(),
  /** What to point at if the target does not show by itself. */
  hover: flowTarget.optional(),
  /** The results column for what a `get` reads. */
  column: text.min(1).optional(),
  args: z.record(text, z.unknown()).optional(),
  seen: z
    .strictObject({
      verdict: word(VERDICTS).optional(),
      reason: text.optional(),
      next: text.optional(),
      writes: z.boolean().optional(),
      dialog: text.optional(),
      answer: z.array(text).optional(),
      path: text.optional(),
    })
    .optional(),
});

const parameter = z.strictObject({default: text.optional(), secret: z.boolean().optional()});
const flowFile = z.strictObject({
  version: z.literal([1, FLOW_VERSION]),
  parameters: z.record(text, parameter).default({}),
  steps: z.array(step).min(1).max(FLOW_LIMITS.steps),
});

export type FlowTarget = z.infer<typeof flowTarget>;
export type Step = z.infer<typeof step>;
export type Flow = z.infer<typeof flowFile>;
export type Values = Map<string, string>;

const mistake = (message: string, hint = 'Mend the file, or save the flow again.') =>
  new Failure('PROTOCOL', message, {hint});

/** A value in a selector is only ever a name: it cannot become CSS, or another kind of target. */
function fillSelector(written: string, valueOf: (parameter: string) => string): string {
  const target = parseTarget(written);
  if (target.kind === 'ref' || target.kind === 'point') throw mistake('a ref or a point means nothing in a replay');
  if (target.kind !== 'named' || target.name === undefined) {
    return fill(written, () => {
      throw mistake('a parameter can stand in a name, but not in another kind of selector');
    });
  }
  return `${target.role ?? ''} ${quote(fill(target.name, valueOf))}${target.nth ? `#${target.nth}` : ''}`.trim();
}

const encoded = (value: string) => encodeURIComponent(value.replace(/\p{Surrogate}/gu, ''));

/** Past the site, a value's `?`, `&`, `#` or `+` is text, and no part of the address's own shape. */
function fillAddress(written: string, valueOf: (parameter: string) => string, version: number): string {
  const [, site = '', path = '', query = ''] = /^((?:[a-z]+:\/\/)?[^/?#]*)([^?#]*)(.*)$/is.exec(written) ?? [];
  const inPath = (name: string) => (version === 1 ? valueOf(name) : valueOf(name).split('/').map(encoded).join('/'));
  return fill(site, valueOf) + fill(path, inPath) + fill(query, (name) => encoded(valueOf(name)));
}

/** The step with its parameters' values in place. */
export function fillStep(template: Step, values: Values, version = FLOW_VERSION): Step {
  const valueOf = (name: string) => {
    const value = values.get(asParameter(name));
    if (value === undefined) throw mistake(`{{${name}}} is not one of the flow's parameters`);
    return value;
  };
  const visit = (value: unknown, key = '', depth = 0): unknown => {
    if (typeof value === 'string' && key === 'url' && template.command === 'open' && depth === 2)
      return fillAddress(value, valueOf, version);
    if (typeof value === 'string')
      return /^(target|within|to)$/.test(key) ? fillSelector(value, valueOf) : fill(value, valueOf);
    if (!value || typeof value !== 'object') return value;
    if (depth > 4) throw mistake('its args are nested too deep');
    if (Array.isArray(value)) return value.map((item) => visit(item, '', depth + 1));
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name, depth + 1)]));
  };
  const site = template.site ?? (values.has(SITE) && template.command !== 'open' ? `{{${SITE}}}` : undefined);
  return visit({...template, site}) as Step;
}

/** Throws what the command would say of the step's arguments. */
export function checkStep({command, args = {}, target, to}: Step) {
  const own = ['tab', 'new_tab', 'claim', target && 'target', to && 'to'].find((name) => name && name in args);
  if (own) throw mistake(`${own} does not belong in args`);
  parseRequest(command, {...args, ...(target && {target: '@e1'}), ...(to && {to: '@e1'})});
}

export function inStep<Result>(index: number, work: () => Result, where = ''): Result {
  try {
    return work();
  } catch (error) {
    const {message, hint} = Failure.from(error);
    throw mistake(`${where}step ${index + 1}: ${message}`, hint);
  }
}

function parseJson(source: string): unknown {
  if (!source.trim()) throw mistake('it is empty');
  try {
    return JSON.parse(source);
  } catch (error) {
    // The parser's own message quotes the file, which may be any file at all.
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? ` at line ${source.slice(0, Number(position)).split('\n').length}` : '';
    throw mistake(`it is not valid JSON${line}`, 'JSON has double quotes, no comments and no comma before a bracket.');
  }
}

export function parseFlow(source: string): Flow {
  const json = parseJson(source);
  const {version} = Object(json) as {version?: unknown};
  if (typeof version !== 'number') throw mistake('it is not a flow: it needs a version, as a number');
  if (version > FLOW_VERSION) throw mistake(`it has format ${version}, from a newer tabwitness`, 'Update the package.');

  const {data, error} = flowFile.safeParse(json);
  if (!data) {
    const issue = error.issues.find(({code}) => code === 'unrecognized_keys') ?? error.issues[0];
    const [first, index, ...rest] = issue?.path ?? [];
    const path = first === 'steps' && typeof index === 'number' ? [`step ${index + 1}`, ...rest] : (issue?.path ?? []);
    throw mistake(clip([...path, issue?.message].map(String).join(': '), 300));
  }
  const parameters = Object.entries(data.parameters).map(([name, about]) => {
    if (about.secret && about.default !== undefined) throw mistake(`the secret ${quote(name)} may not have a default`);
    return [asParameter(name), about] as const;
  });
  const names: Values = new Map(parameters.map(([name]) => [name, name]));
  if (names.size < parameters.length) throw mistake('two parameters have names that differ only in case or spacing');
  data.steps.forEach((each, index) => inStep(index, () => fillStep(each, names, data.version)));
  return {...data, parameters: Object.fromEntries(parameters)};
}

/** One parameter, or one part of a step, a line. */
export function formatFlow({version, parameters, steps}: Flow): string {
  const inline = (value: unknown) => JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
  const block = (fields: object, indent: string) => {
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    const lines = given.map(([name, value]) => `\n${indent}  ${JSON.stringify(name)}: ${inline(value)}`);
    return `{${lines.join(',')}\n${indent}}`;
  };
  const listed = steps.map((each) => `    ${block(each, '    ')}`).join(',\n');
  return `{\n  "version": ${version},\n  "parameters": ${block(parameters, '  ')},\n  "steps": [\n${listed}\n  ]\n}\n`;
}
