import type {Envelope} from '../../../shared/request/envelope';
import {oneLine, render} from '../../../shared/request/render';
import {bodyOf} from '../../../shared/request/reply';

const COLOURS = {red: 31, green: 32, yellow: 33, dim: 2};
export type Colour = keyof typeof COLOURS;

export function paint(colour: Colour, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

/** 0 done, 1 could not run, 2 a check failed, 3 sent, but look before going on. */
export function exitCodeOf(reply: Envelope): number {
  const {sent, next = 'proceed', satisfied} = bodyOf(reply);
  if (reply.ok ? satisfied === false : reply.error.code === 'ASSERTION_FAILED') return 2;
  if (reply.ok) return next === 'proceed' ? 0 : 3;
  return sent ? 3 : 1;
}

function coloured(reply: Envelope, stream: NodeJS.WriteStream): string {
  const text = render(reply);
  if (reply.ok && !reply.data.next) return text;
  const outcome = !reply.ok ? 'red' : exitCodeOf(reply) ? 'yellow' : 'green';
  return text
    .replace(/^\s*\+ .*/gm, (line) => paint('green', line, stream))
    .replace(/^\s*- .*/gm, (line) => paint('red', line, stream))
    .replace(/^.*/, (line) => paint(outcome, line, stream));
}

/** Prints a reply and sets the exit code. `text` stands in for the usual rendering. */
export function show(reply: Envelope, {json}: {json?: boolean}, text?: string) {
  const stream = json || reply.ok || text ? process.stdout : process.stderr;
  const output = json ? oneLine(JSON.stringify(reply)) : (text ?? coloured(reply, stream));
  stream.write(!output || output.endsWith('\n') ? output : `${output}\n`);
  process.exitCode = exitCodeOf(reply);
}
