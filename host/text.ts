// Bytes as text, for whatever a person or a program hands in.

const MARKS: Partial<Record<string, string>> = {fffe: 'utf-16le', feff: 'utf-16be'};

/** UTF-16 if the bytes start with its mark, and otherwise UTF-8. It throws at bytes that are not that encoding. */
export const decoderFor = (start: Buffer) =>
  new TextDecoder(MARKS[start.toString('hex', 0, 2)] ?? 'utf-8', {fatal: true});
