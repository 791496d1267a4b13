import {isUtf8} from 'node:buffer';
import type {Readable} from 'node:stream';
import {Failure} from '../shared/request/failure';

interface Options {
  /** A longer line is dropped as it arrives, and only its start is kept. */
  maxBytes?: number;
  onTooLong?: (start: string) => void;
  /** Hears of a line that is not UTF-8, which is dropped. Without it, such bytes are replaced. */
  onNotUtf8?: (start: string) => void;
  separator?: number;
}

const [NEWLINE, RETURN] = [10, 13];
const START_BYTES = 256;
const decoder = new TextDecoder();

export const notUtf8 = (what: string) =>
  new Failure('PROTOCOL', `${what} is not UTF-8`, {hint: 'Encode it as UTF-8, and send it again.'});

/** Drops a byte order mark, and refuses bytes that are not UTF-8. */
export function textFrom(bytes: Uint8Array, what: string): string {
  if (!isUtf8(bytes)) throw notUtf8(what);
  return decoder.decode(bytes);
}

/** Calls back with each line that is not blank, however it ends. Unlike readline, it holds no more than `maxBytes`. */
export function readLines(input: Readable, onLine: (line: string) => void, options: Options = {}) {
  const {maxBytes = Infinity, onTooLong, onNotUtf8, separator = NEWLINE} = options;
  let pieces: Buffer[] = [];
  let bytes = 0;

  const add = (piece: Buffer) => {
    if (bytes > maxBytes) return;
    pieces.push(piece);
    bytes += piece.length;
    if (bytes <= maxBytes) return;
    onTooLong?.(decoder.decode(Buffer.concat(pieces, START_BYTES)));
    pieces = [];
  };
  const endLine = () => {
    const whole = Buffer.concat(pieces);
    const line = decoder.decode(whole).trim();
    pieces = [];
    bytes = 0;
    if (onNotUtf8 && !isUtf8(whole)) onNotUtf8(line.slice(0, START_BYTES));
    else if (line) onLine(line);
  };

  input.on('data', (data: Buffer) => {
    if (separator === NEWLINE) for (let at = 0; (at = data.indexOf(RETURN, at)) >= 0;) data[at] = NEWLINE;
    let from = 0;
    for (let end; (end = data.indexOf(separator, from)) >= 0; from = end + 1) {
      add(data.subarray(from, end));
      endLine();
    }
    add(data.subarray(from));
  });
  input.on('end', endLine);
}
