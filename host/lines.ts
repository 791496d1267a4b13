import type {Readable} from 'node:stream';
import {Failure} from '../shared/request/failure';
import {decoderFor} from './text';

interface Options {
  /** A longer line is dropped as it arrives, and only its start is kept. */
  maxBytes?: number;
  onTooLong?: (start: string) => void;
  /** Hears of a line that is not UTF-8, which is dropped. */
  onNotUtf8?: (start: string) => void;
  separator?: number;
}

const [NEWLINE, RETURN] = [10, 13];
const START_BYTES = 256;
const utf8 = new TextDecoder('utf-8', {fatal: true});

export const notUtf8 = (what: string) =>
  new Failure('PROTOCOL', `${what} is not UTF-8`, {hint: 'Encode it as UTF-8, and send it again.'});

export function textFrom(bytes: Buffer, what: string): string {
  try {
    return decoderFor(bytes).decode(bytes);
  } catch {
    throw notUtf8(what);
  }
}

/** Turns input that starts with the mark of UTF-16, as Windows PowerShell writes it, into UTF-8. */
export async function* asUtf8(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  for await (const bytes of input) {
    decoder ??= decoderFor(bytes);
    yield decoder.encoding === 'utf-8' ? bytes : Buffer.from(decoder.decode(bytes, {stream: true}));
  }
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
    onTooLong?.(Buffer.concat(pieces, START_BYTES).toString());
    pieces = [];
  };
  const endLine = () => {
    const whole = Buffer.concat(pieces);
    pieces = [];
    bytes = 0;
    let line = '';
    try {
      line = utf8.decode(whole).trim();
    } catch {
      onNotUtf8?.(whole.toString('utf8', 0, START_BYTES));
    }
    if (line) onLine(line);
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
