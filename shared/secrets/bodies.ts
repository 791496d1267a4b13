// Credentials in the bodies of requests and in console messages. Either may be cut short, so none is parsed whole.
import {MASK} from '../view/outline';
import {maskAddresses} from './addresses';
import {isSecretName, isSecretPair} from './names';

const JSON_TOKEN = /"(?:[^"\\]|\\.)*(?:"(\s*:)?|\\?$)|-?\d[\d.]*|[{}[\]]/g;
/** Each has a name, what stands between the name and the value, and the value. */
const PAIRS = [
  // A part of a multipart body.
  /(?<=name=")([^"]{1,60})("\r?\n(?:[\w-]+: [^\r\n]*\r?\n){0,3}\r?\n)([^\r\n]+)/g,
  // An XML element.
  /(?<=<)([\w:.-]{1,60})((?:\s[^<>]{0,300})?(?<!\/)>\s*(?:<!\[CDATA\[)?)([^<\s](?:(?!\]\]>)[^<])*)/g,
  // A name and a value side by side, as in a hidden input or a list of headers.
  /(?<=\b(?:name|key)"?\s?[=:]\s?["'])([^"']{1,60})(["'][^<>{}]{0,100}?\b(?:value|content)"?\s?[=:]\s?["'])([^"']+)/g,
  // An attribute, or a property in a script.
  /(?<![\w-])([\w-]{1,60})('?\s?[=:]\s?["'])([^"'\n]+)/g,
  // A line of a log, or a header. In `saved: token=…`, `token` is the next name and not a value.
  /(?<![\w-])([\w-]{1,60})(\s?[=:]\s?(?:(?:Basic|Bearer) )?)(?![\w-]{1,60}(?::\s|=[^\s=]))([^\s"'&,;<>{}[\]]+)/g,
  // As in `console.log('token', value)`. Only a digit tells the value from the next word of a sentence.
  /(?<![\w-])([\w-]{1,60})( (?:is )?)(?=[^\s"']{0,60}\d)([^\s"'&,;<>{}[\]=:]{6,})(?![^\s"'&,;<>{}[\]])/g,
];

function parsed(literal: string): string {
  try {
    return JSON.parse(literal) as string;
  } catch {
    return literal.slice(1);
  }
}

/** Hides the value of each secret name, with all that is nested in it. */
function maskJson(body: string): string {
  /** For each open list or object, whether it is the value of a secret name. */
  const open: boolean[] = [];
  let name = '';
  let nameEnd = 0;
  return body.replace(JSON_TOKEN, (token, colon: string | undefined, at: number) => {
    if (colon) {
      [name, nameEnd] = [token, at + token.length];
      return token;
    }
    const ownName = body.slice(nameEnd, at).trim() ? '' : name;
    name = '';
    const isInSecret = open.at(-1) ?? false;
    if ('{['.includes(token)) open.push(isInSecret || isSecretName(ownName));
    else if ('}]'.includes(token)) open.pop();
    else return maskJsonValue(token, ownName, isInSecret);
    return token;
  });
}

function maskJsonValue(token: string, name: string, isInSecret: boolean): string {
  const isString = token.startsWith('"');
  const value = isString ? parsed(token) : token;
  if (value && (isInSecret || (name && isSecretPair(name, value)))) return `"${MASK}"`;
  // A string may hold a whole body of its own.
  const hadEscapes = value.length < token.length - 2;
  if (!hadEscapes || !value.includes('"')) return token;
  const masked = maskBody(value);
  return masked === value ? token : JSON.stringify(masked);
}

function maskPairs(body: string, pattern: RegExp): string {
  return body.replace(pattern, (whole, name: string, between: string, value: string) =>
    isSecretPair(name, value) ? name + between + MASK : whole,
  );
}

/** Hides credentials in JSON, a form, a multipart body, XML, HTML or a log. */
export function maskBody(body: string): string {
  const asForm = maskAddresses(`&${body}`).slice(1);
  return PAIRS.reduce(maskPairs, maskJson(asForm));
}
