import {once} from 'node:events';
import {Readable} from 'node:stream';
import type {Envelope, RequestId} from '../../shared/request/envelope';
import {Failure, messageOf} from '../../shared/request/failure';
import {LIMITS} from '../../shared/limits';
import {refusal} from '../../shared/request/reply';
import {leadingId, parseRequest, readRequestLine} from '../../shared/request/parse';
import {asUtf8, notUtf8, readLines} from '../lines';
import {Session, TOO_LONG_HINT, type SessionOptions} from './session';

/** One JSON request a line in, one envelope a line out. Resolves once all that was read is answered. */
export async function serveStdio(options: SessionOptions) {
  const session = new Session(options, {check: parseRequest});
  const {stdout} = process;
  const stdin = Readable.from(asUtf8(process.stdin), {objectMode: false});
  const inFlight = new Set<Promise<void>>();
  const regulate = () => {
    if (inFlight.size >= LIMITS.requestsInFlight || stdout.writableNeedDrain) stdin.pause();
    else stdin.resume();
  };
  const write = ({version, ...rest}: Envelope, id?: RequestId) => {
    stdout.write(`${JSON.stringify({version, id, ...rest})}\n`);
    regulate();
  };

  const onLine = (line: string) => {
    const request = readRequestLine(line);
    if (request.failure) {
      write(refusal(request.command, request.failure), request.id);
      return;
    }
    const answered = session.call(request.command, request.args).then((envelope) => {
      inFlight.delete(answered);
      write(envelope, request.id);
    });
    inFlight.add(answered);
    regulate();
  };
  const onTooLong = (start: string) => {
    const failure = new Failure('PROTOCOL', 'the line is over the limit of 16 MiB', {hint: TOO_LONG_HINT});
    write(refusal(undefined, failure), leadingId(start));
  };
  const onNotUtf8 = (start: string) => write(refusal(undefined, notUtf8('the line')), leadingId(start));

  readLines(stdin, onLine, {maxBytes: LIMITS.lineBytes, onTooLong, onNotUtf8});
  stdout.on('drain', regulate);
  await once(stdin, 'end').catch((error: unknown) => {
    write(refusal(undefined, new Failure('PROTOCOL', `the rest of the input cannot be read: ${messageOf(error)}`)));
  });
  await Promise.all(inFlight);
  await session.close();
}
