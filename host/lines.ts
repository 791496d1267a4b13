import type {Readable} from 'node:stream';

interface Options {
  /** A longer line is dropped as it arrives, and only its start is kept. */
  maxBytes?: number;
  onTooLong?: (start: string) => void;
  separator?: number;
}

const [NEWLINE, RETURN] = [10, 13];
const decoder = new TextDecoder();

/** Calls back with each line that is not blank, however it ends. Unlike readline, it holds no more than `maxBytes`. */
export function readLines(input: Readable, onLine: (line: string) => void, options: Options = {}) {
  const {maxBytes = Infinity, onTooLong, separator = NEWLINE} = options;
  let pieces: Buffer[] = [];
  let bytes = 0;

  const add = (piece: Buffer) => {
    if (bytes > maxBytes) return;
    pieces.push(piece);
    bytes += piece.length;
    if (bytes <= maxBytes) return;
    onTooLong?.(decoder.decode(Buffer.concat(pieces, 256)));
    pieces = [];
  };
  const endLine = () => {
    const line = decoder.decode(Buffer.concat(pieces)).trim();
    pieces = [];
    bytes = 0;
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
