import type {ChildProcess} from 'node:child_process';
import type {Readable, Writable} from 'node:stream';
import {Pending} from '../../shared/request/pending';
import {readLines} from '../lines';

export type SendToBrowser = <Result>(method: string, params?: object, sessionId?: string) => Promise<Result>;

/** Talks to a browser that was started with --remote-debugging-pipe. It exits when the pipe closes. */
export function devtoolsPipe(browser: ChildProcess): SendToBrowser {
  const [output, input] = browser.stdio.slice(3) as [Writable, Readable];
  const calls = new Pending<unknown>();
  const hear = (line: string) => {
    const {id, result, error} = JSON.parse(line) as {id?: number; result?: unknown; error?: {message: string}};
    if (id === undefined) return;
    if (error) calls.reject(id, new Error(error.message));
    else calls.resolve(id, result);
  };
  readLines(input, hear, {separator: 0});
  for (const stream of [input, output]) stream.on('error', () => undefined);
  browser.once('error', (error) => calls.rejectAll(error));
  browser.once('exit', () => calls.rejectAll(new Error('it exited')));

  return <Result>(method: string, params = {}, sessionId?: string) =>
    calls.ask((id) => output.write(`${JSON.stringify({id, method, params, sessionId})}\0`)) as Promise<Result>;
}
