/** A slice of a message that is too long for native messaging. */
export interface Chunk {
  type: 'chunk';
  text: string;
  last: boolean;
}

// Chrome takes 1 MiB a message from the host and 64 MiB to it. Escaped again, a character is at most six bytes.
export const CHUNK_CHARS = {toBrowser: 170_000, toHost: 8_000_000};

/** The message as it is if its JSON fits, or else its chunks. */
export function split<Message>(message: Message, chunkChars: number): (Message | Chunk)[] {
  const json = JSON.stringify(message);
  if (json.length <= chunkChars) return [message];
  const chunks: Chunk[] = [];
  for (let from = 0; from < json.length;) {
    let to = from + chunkChars;
    // Half of a surrogate pair does not survive the trip as UTF-8.
    if (/[\ud800-\udbff]/.test(json.charAt(to - 1))) to++;
    chunks.push({type: 'chunk', text: json.slice(from, to), last: to >= json.length});
    from = to;
  }
  return chunks;
}

/** Wraps a listener so that it hears whole messages only. */
export function joining<Message extends {type: string}>(listener: (message: Message) => void) {
  let pieces: string[] = [];
  return (received: Message | Chunk) => {
    if (received.type !== 'chunk') {
      listener(received as Message);
      return;
    }
    const {text, last} = received as Chunk;
    pieces.push(text);
    if (!last) return;
    const json = pieces.join('');
    pieces = [];
    listener(JSON.parse(json) as Message);
  };
}
