// Native messaging: JSON behind a four-byte length.
import type {Readable} from 'node:stream';

const HEADER_BYTES = 4;
const MAX_FRAME_BYTES = 64 * 1024 * 1024;

export function encodeFrame(message: unknown): Buffer {
  const json = JSON.stringify(message);
  const frame = Buffer.allocUnsafe(HEADER_BYTES + Buffer.byteLength(json));
  frame.writeUInt32LE(frame.write(json, HEADER_BYTES));
  return frame;
}

/** A frame that cannot be read ends the stream with an error: nothing after it can be trusted. */
export function readFrames(input: Readable, onMessage: (message: unknown) => void) {
  let pieces: Buffer[] = [];
  let held = 0;
  let needed = HEADER_BYTES;

  input.on('data', (data: Buffer) => {
    pieces.push(data);
    held += data.length;
    if (held < needed) return;

    let rest = Buffer.concat(pieces);
    for (;;) {
      needed = HEADER_BYTES + (rest.length < HEADER_BYTES ? 0 : rest.readUInt32LE());
      if (needed > HEADER_BYTES + MAX_FRAME_BYTES) return void input.destroy(new Error(`a frame of ${needed} bytes`));
      if (rest.length < needed) break;
      let message: unknown;
      try {
        message = JSON.parse(rest.toString('utf8', HEADER_BYTES, needed));
      } catch {
        return void input.destroy(new Error('a frame that is not JSON'));
      }
      rest = rest.subarray(needed);
      onMessage(message);
    }
    pieces = [rest];
    held = rest.length;
  });
}
