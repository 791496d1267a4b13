import {Failure} from '../request/failure';
import {LIMITS} from '../limits';
import {clip, quote} from '../text';

export type Selector =
  | {kind: 'named'; role?: string; name?: string; hint?: string; nth?: number}
  | {kind: 'id'; id: string; nth?: number}
  | {kind: 'css'; css: string; nth?: undefined};
/** With `around`, it is the element of that role which holds the ref. */
export type RefTarget = {kind: 'ref'; ref: number; around?: string};
export type Target = Selector | RefTarget | {kind: 'point'; x: number; y: number};

const FORMS = 'Use @e12, button "Save", "Save", role:button, name:Sav, id:save, css:.row a or xy:120,40.';

/** Throws PROTOCOL for a target that has none of the documented forms. */
export function parseTarget(written: string): Target {
  const refuse = (why: string) => new Failure('PROTOCOL', `${quote(clip(written, 80))} ${why}`, {hint: FORMS});
  if (written.length > LIMITS.targetChars) throw refuse(`is over the limit of ${LIMITS.targetChars} characters`);
  // A line of a report's changes begins with a mark.
  const text = written.trim().replace(/^[-+~] +(?=@e\d|"|[a-z]+(?::| "| hint:| \[))/, '');

  // A whole snapshot line may be pasted: its ref decides.
  const ref = /^(?:@e(\d{1,15})(?:\s.*)?|e(\d{1,15}))$/is.exec(text);
  if (ref) return {kind: 'ref', ref: Number(ref[1] ?? ref[2])};
  if (text.startsWith('@')) throw refuse('is not a ref');

  const [, prefix, rest = ''] = /^(css|xy|role|name|id):(.*)$/is.exec(text) ?? [];
  const form = prefix?.toLowerCase();
  if (form && !rest.trim()) throw refuse('has nothing after its colon');
  if (form === 'css') return {kind: 'css', css: rest.trim()};
  if (form === 'xy') {
    const [, x, y] = /^(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)$/.exec(rest.trim()) ?? [];
    if (!x || !y) throw refuse('is not a point');
    return {kind: 'point', x: Number(x), y: Number(y)};
  }

  const counted = /#(\d{1,9})$/.exec(text);
  const nth = counted ? Number(counted[1]) : undefined;
  if (nth === 0) throw refuse('counts from 0, but the first match is #1');
  const body = (form ? rest : text).slice(0, counted ? -counted[0].length : undefined).trim();
  if (form && !body) throw refuse('has nothing after its colon');
  if (form === 'role') return {kind: 'named', role: body.toLowerCase(), nth};
  if (form === 'id') return {kind: 'id', id: body, nth};
  if (form === 'name') return {kind: 'named', name: body, nth};

  const printed = parsePrinted(body);
  if (printed) return printed.kind === 'ref' ? printed : {...printed, nth};
  const [, role, quoted] = /^([a-z-]+)?\s*("(?:.*)"|'(?:.*)'|“(?:.*)”)$/is.exec(body) ?? [];
  if (quoted) return {kind: 'named', role: role?.toLowerCase(), name: unquote(quoted), nth};
  if (!text || text.includes('"')) throw refuse(text ? 'has an unclosed quote, or words after it' : 'is empty');
  // A shell takes the quotes off "Save", so bare words are a name, `#` and all.
  return {kind: 'named', name: text};
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const DETAIL = String.raw` (?:= ${QUOTED}|\[[a-z\d -]+\]|error:${QUOTED}|options:\[(?:${QUOTED}|[,+\d])*\])`;
const NOTE = String.raw` \((?:${QUOTED}|[^"()])*\)`;
const PRINTED = new RegExp(
  String.raw`^(?<role>[a-z]+)? ?(?<name>${QUOTED})?(?: ?hint:(?<hint>${QUOTED}))?(?<details>(?:${DETAIL})*)(?:: (?<pieces>.+)|(?<note>${NOTE}))?$`,
  's',
);

/** A line that a view printed without a ref of its own. Its value, states and note do not narrow it. */
function parsePrinted(line: string): RefTarget | Extract<Selector, {kind: 'named'}> | undefined {
  const {role, name, hint, details, pieces, note} = PRINTED.exec(line)?.groups ?? {};
  // Bare words such as `draft [old]` or `note: call Ann` are a name.
  const isPrinted =
    !!(name ?? hint) ||
    /^(row|listitem|heading|main|navigation|banner|contentinfo|search|toolbar|article|tabpanel|progressbar|status|alert)$/.test(
      role ?? '',
    );
  if (!isPrinted || !(hint ?? pieces ?? note ?? details)) return undefined;
  if (!pieces) return {kind: 'named', role, name: name && unquote(name), hint: hint && unquote(hint)};

  const words =
    pieces.replace(new RegExp(`${NOTE}$`), '').match(new RegExp(String.raw`${QUOTED}|@e\d{1,15}`, 'g')) ?? [];
  const ref = words.find((word) => word.startsWith('@'));
  if (ref) return {kind: 'ref', ref: Number(ref.slice(2)), around: role};
  return words.length ? {kind: 'named', role, name: name ? unquote(name) : words.map(unquote).join(' ')} : undefined;
}

function unquote(quoted: string): string {
  try {
    return JSON.parse(quoted) as string;
  } catch {
    return quoted.slice(1, -1);
  }
}

export const formatRef = (ref: number) => `@e${ref}`;
