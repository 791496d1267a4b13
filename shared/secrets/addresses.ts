// Credentials in addresses: before the host, in the path, and in parameters, however deeply those are encoded.
import {MASK} from '../view/outline';
import {isSecretPair, looksGenerated} from './names';
import {findShapes} from './shapes';
import {cover, shifted, spanOf, type Span} from './spans';

const USER = /(?<=:\/\/)[^\s/?#"]{1,500}(?=@)/g;
const PARAMETER_NAME = /[?&#;]([\w.%[\]-]{1,60})=/g;
/** A bracket ends a value only where it ends the address, as in a Markdown link. */
const PARAMETER_VALUE = /(?:[^\s&#;"\\)]|\)(?![,.]?(?:[\s"]|$)))+/y;
/** The link of a reset or an invitation, with room for a user's id before the token. */
const PATH_TOKEN =
  /\/[\w-]{0,20}(?:reset|token|verif|confirm|invit|magic|activat|password|login)[\w-]{0,20}\/(?:[\w-]{1,15}\/)?([\w.~=-]{16,})/gi;
const QUOTED_PAIR = /"([\w-]{1,60})": ?"([^"]+)(?=")/g;
const DEEPEST = 3;

/** Decodes byte by byte, so that each character's place in the encoded text is known. */
function findInEncoded(encoded: string, depth: number): Span[] {
  const pieces = [...encoded.matchAll(/%[\da-f]{2}|[^]/gi)];
  const decoded = pieces
    .map(([piece]) => (piece.length > 1 ? String.fromCharCode(parseInt(piece.slice(1), 16)) : piece))
    .join('');
  const inJson = [...decoded.matchAll(QUOTED_PAIR)].flatMap((pair) => {
    const [, name = '', value = ''] = pair;
    return isSecretPair(name, value) ? [endOf(pair, value)] : [];
  });
  const placeOf = (at: number) => pieces[at]?.index ?? encoded.length;
  const spans = [...findInAddresses(decoded, depth + 1), ...findShapes(decoded), ...inJson];
  return spans.map(([from, to]) => [placeOf(from), placeOf(to)]);
}

/** The span of the part with which a match ends. */
function endOf(match: RegExpExecArray, part: string): Span {
  const [, to] = spanOf(match);
  return [to - part.length, to];
}

function findInParameters(text: string, depth: number): Span[] {
  let valueEnd = 0;
  return [...text.matchAll(PARAMETER_NAME)].flatMap((parameter): Span[] => {
    const [, from] = spanOf(parameter);
    // An address inside a value, such as `next=/in?token=…`, ends with that value, which is not read again.
    const isNested = from < valueEnd;
    PARAMETER_VALUE.lastIndex = from;
    if (!isNested) valueEnd = PARAMETER_VALUE.test(text) ? PARAMETER_VALUE.lastIndex : from;
    const value = text.slice(from, valueEnd);
    const name = (parameter[1] ?? '').replace(/%5[bd]/gi, ' ');
    if (value && isSecretPair(name, value.slice(0, 200))) return [[from, valueEnd]];
    return !isNested && depth < DEEPEST && value.includes('%') ? shifted(findInEncoded(value, depth), from) : [];
  });
}

export function findInAddresses(text: string, depth = 0): Span[] {
  const inParameters = text.includes('=') ? findInParameters(text, depth) : [];
  if (!text.includes('/')) return inParameters;
  const inPaths = [...text.matchAll(PATH_TOKEN)].flatMap((path) => {
    const [, token = ''] = path;
    return looksGenerated(token) ? [endOf(path, token)] : [];
  });
  return [...inParameters, ...inPaths, ...Array.from(text.matchAll(USER), spanOf)];
}

/** What can be told without knowing any secret. */
export const findCredentials = (text: string) => [...findShapes(text), ...findInAddresses(text)];

/** Hides credentials in any addresses within the text, and whatever has the shape of a secret. */
export const maskAddresses = (text: string) => cover(text, findCredentials(text));

/** For an address as it was typed, which may have no scheme, and spaces or quotes in its password. */
export const maskTypedAddress = (written: string) =>
  maskAddresses(written.replace(/^(\s*[a-z]+:\/\/)?[^/?#]*@/i, `$1${MASK}@`));
