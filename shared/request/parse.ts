import {closest, distance} from 'fastest-levenshtein';
import {COMMANDS, isCommand, type Request} from '../commands';
import {conditionParts} from '../commands/condition';
import {requestId} from './envelope';
import {Failure, messageOf} from './failure';
import {LIMITS} from '../limits';
import {clip, quote} from '../text';
import {z} from '../zod';

const requestLine = z.strictObject({
  id: requestId.optional(),
  version: z.literal('1').optional(),
  command: z.string().trim().toLowerCase(),
  args: z.record(z.string(), z.unknown()).optional(),
});

const shown = (given: string) => quote(clip(given, 60));

/** Empty unless a known word is spelt much like it: an agent would follow a wild guess. */
function suggestion(given: string, known: string[]): string {
  const word = given.slice(0, 60).toLowerCase();
  const nearest = closest(word, known);
  return distance(word, nearest) <= Math.max(word.length, nearest.length) / 2 ? `Did you mean "${nearest}"? ` : '';
}

/** Parses with a strict object schema, and throws PROTOCOL naming the field and the fix. */
export function parseStrictly<Schema extends z.ZodObject>(schema: Schema, given: unknown, what: string) {
  const parsed = schema.safeParse(given, {reportInput: true});
  if (parsed.success) return parsed.data;

  // A misspelt name also leaves the real one missing; the misspelling is the cause.
  const issues = parsed.error.issues;
  const issue = (issues.find(({code}) => code === 'unrecognized_keys') ?? issues[0]) as z.core.$ZodIssue;
  const field = issue.path.join('.');
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0] ?? '';
    const known = Object.keys(field === 'expect' || field === 'check' ? conditionParts : field ? {} : schema.shape);
    throw new Failure('PROTOCOL', `${what}: unknown ${field ? `field of ${field}` : 'argument'} ${shown(key)}`, {
      hint: known.length ? `${suggestion(key, known)}Known: ${known.join(', ')}.` : undefined,
    });
  }
  const cause = issue.input === undefined && issue.code !== 'custom' ? 'is required' : `is wrong: ${issue.message}`;
  const hint = issue.code === 'custom' ? (issue.params?.hint as string | undefined) : undefined;
  throw new Failure('PROTOCOL', `${what}: ${field || 'it'} ${cause}`, {hint});
}

/** Checks a command and its arguments, and every step of a batch, before anything runs. */
export function parseRequest(command: string, given: unknown = {}): Request {
  if (!isCommand(command)) {
    const hint = `${suggestion(command, Object.keys(COMMANDS))}\`commands\` lists them all.`;
    throw new Failure('PROTOCOL', `unknown command ${shown(command)}`, {hint});
  }
  const definition = COMMANDS[command];
  const args = parseStrictly(definition.args, given, command);
  const problem = definition.problem?.(args);
  if (problem) throw new Failure('PROTOCOL', `${command}: ${problem}`);

  const request = {command, args} as Request;
  if (request.command === 'batch') request.args.steps.forEach(checkStep);
  return request;
}

function checkStep({command, args}: {command: string; args?: unknown}, index: number) {
  try {
    if (command === 'batch') throw new Failure('PROTOCOL', 'a batch cannot hold a batch');
    parseRequest(command, args);
  } catch (error) {
    const {message, hint} = Failure.from(error);
    throw new Failure('PROTOCOL', `batch step ${index + 1}: ${message}`, {hint});
  }
}

function nestsTooDeep(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > LIMITS.jsonDepth) return true;
  }
  return false;
}

type ReadLine = {id?: string | number} & (
  {command: string; args?: Record<string, unknown>; failure?: undefined} | {command?: string; failure: Failure}
);

/** Reads one line of `tabwitness stdio`, keeping its id and command where they can be told. */
export function readRequestLine(line: string): ReadLine {
  const hint = 'Send one JSON object a line, such as {"id":1,"command":"click","args":{"target":"@e3"}}.';
  if (nestsTooDeep(line)) {
    return {
      id: leadingId(line),
      failure: new Failure('PROTOCOL', `the JSON is nested over ${LIMITS.jsonDepth} deep`, {hint}),
    };
  }
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch (error) {
    // The parser's message quotes the line, which may hold a secret.
    const position = /at position \d+/.exec(messageOf(error))?.[0];
    return {failure: new Failure('PROTOCOL', `the line is not valid JSON${position ? ` (${position})` : ''}`, {hint})};
  }
  try {
    return parseStrictly(requestLine, json, 'request');
  } catch (error) {
    const {id, command} = Object(json) as Record<string, unknown>;
    return {
      id: requestId.safeParse(id).data,
      command: isCommand(command) ? command : undefined,
      failure: Failure.from(error),
    };
  }
}

/** The id of a line that is not going to be parsed, if it comes first, as it usually does. */
export function leadingId(start: string): string | number | undefined {
  const [, text, digits] = /^\s*\{\s*"id"\s*:\s*(?:"([^"\\]{0,200})"|(\d{1,15})\s*,)/.exec(start) ?? [];
  return digits ? Number(digits) : text;
}
