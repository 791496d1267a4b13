// Whether a write's JSON answer says that it failed, whatever its status.
import {clip} from '../text';

export type Json = string | number | boolean | null | Json[] | {[name: string]: Json};
type Fields = Partial<Record<string, Json>>;

const KEPT = {depth: 5, items: 5, fields: 30, chars: 300};
const SUCCESS_FLAGS = /^(is_?)?(success(ful)?|succeeded|ok|saved)$/i;
const ERROR_FIELDS = /^((user|validation|field)_?)?errors?(_?(message|msg)s?)?$/i;
const ERROR_CODES = /^err(or)?_?(code|no)$/i;
const STATUS_CODES = /^(code|status(_?code)?)$/i;
/** As in HTTP, or such a number with two more digits. */
const FAILED_CODE = /^[45]\d\d(\d\d)?$/;
const OUTCOME_FIELDS = /^(status|result|state|outcome|type)$/i;
const FAILED = /^(error|fail(ed|ure)?|ko|nok|invalid)$/i;
const NO_ERROR = /^(|0+|200|ok|none|null|false|success)$/i;
const WORDS = ['message', 'msg', 'errmsg', 'detail', 'description', 'reason', 'info', 'title'];

const isObject = (json?: Json): json is Record<string, Json> =>
  !!json && typeof json === 'object' && !Array.isArray(json);

/** The top of an answer, small enough to keep with every write. */
export function topOf(json: Json, depth = KEPT.depth): Json {
  if (typeof json === 'string') return clip(json, KEPT.chars);
  if (!json || typeof json !== 'object') return json;
  if (!depth) return null;
  if (Array.isArray(json)) return json.slice(0, KEPT.items).map((item) => topOf(item, depth - 1));
  const fields = Object.entries(json).slice(0, KEPT.fields);
  return Object.fromEntries(fields.map(([name, value]) => [name, topOf(value, depth - 1)]));
}

function holdsAnError(value?: Json): boolean {
  if (typeof value === 'string') return !NO_ERROR.test(value.trim());
  if (isObject(value) && (value.code === 0 || value.code === '0')) return false;
  return value && typeof value === 'object' ? Object.values(value).some(holdsAnError) : !!value;
}

function wordsIn(value?: Json): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  if (!isObject(value)) return [];
  const named = WORDS.map((name) => value[name]).find((each) => typeof each === 'string');
  return named ? [named] : Object.values(value).flatMap(wordsIn);
}

const asText = (value?: Json) => (typeof value === 'object' ? '' : `${value}`);

function refusalIn(answer: Fields): string[] | undefined {
  const fields = Object.entries(answer);
  const field = (names: RegExp, values: RegExp) =>
    fields.find(([name, value]) => names.test(name) && values.test(asText(value)));
  if (field(SUCCESS_FLAGS, /^true$/)) return undefined;
  // With no words beside it, a number may be a count, or any code.
  const hasWords = WORDS.some((name) => typeof answer[name] === 'string');
  const flag = field(SUCCESS_FLAGS, hasWords ? /^(false|0)$/ : /^false$/);
  const errors = fields.filter(([name, value]) => ERROR_FIELDS.test(name) && holdsAnError(value));
  const errorCode = fields.find(([name, value]) => ERROR_CODES.test(name) && !NO_ERROR.test(asText(value)));
  const statusCode = hasWords ? field(STATUS_CODES, FAILED_CODE) : undefined;
  // With an id it is a record that was asked for, such as a job that once failed.
  const outcome = answer.id ? undefined : (field(OUTCOME_FIELDS, FAILED) ?? errorCode ?? statusCode);
  const sign = errors[0] ?? flag ?? outcome;
  if (!sign) return undefined;

  const beside = WORDS.map((name) => answer[name]).filter((each) => typeof each === 'string');
  const words = [...errors.flatMap(([, value]) => wordsIn(value)), ...beside];
  const found = words.length ? words : wordsIn(answer.data);
  return found.length ? found : [`${sign[0]}: ${JSON.stringify(sign[1])}`];
}

/** The answer's own words if it is a refusal. `sent` is the body of the request. */
export function refusalInAnswer(answer?: Json, sent = ''): string[] | undefined {
  // GraphQL, JSON-RPC and tRPC answer a batch with a list. Any other list is data.
  const isEnvelope = (item: Json) =>
    isObject(item) && ('jsonrpc' in item || 'data' in item || 'errors' in item || Object.keys(item).join() === 'error');
  const envelopes = (Array.isArray(answer) ? answer.filter(isEnvelope) : [answer]).filter(isObject);
  // A GraphQL mutation may put its errors in its own result.
  const results = /\bmutation\b/.test(sent)
    ? envelopes.flatMap(({data}) => (isObject(data) ? Object.values(data).filter(isObject) : []))
    : [];
  const words = [...envelopes, ...results].flatMap((each) => refusalIn(each) ?? []);
  // This one asks the client to send its query in full, which it does.
  const refusals = words.filter((each) => !/persisted_?query_?not_?found/i.test(each));
  return refusals.length ? refusals : undefined;
}
