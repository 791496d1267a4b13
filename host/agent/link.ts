import {once} from 'node:events';
import {createConnection, type Socket} from 'node:net';
import type {Envelope} from '../../shared/envelope';
import {Pending} from '../../shared/pending';
import type {Call, FromAgent, ToAgent} from '../../shared/wire';
import {readLines} from '../lines';

/** One connection to one native host. */
export class Link {
  private readonly calls = new Pending<Envelope>();

  private constructor(private readonly socket: Socket) {
    readLines(socket, (line) => {
      try {
        const {call, envelope} = JSON.parse(line) as ToAgent;
        this.calls.resolve(call, envelope);
      } catch {
        // The host died in the middle of a line.
        socket.destroy();
      }
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => this.calls.rejectAll(new Error('the connection to the browser was lost')));
  }

  static async open(path: string): Promise<Link> {
    const socket = createConnection(path);
    await once(socket, 'connect');
    return new Link(socket);
  }

  get isOpen() {
    return this.socket.readyState === 'open';
  }

  /** Rejects only if the connection is lost after the call went out. */
  call(request: Omit<Call, 'type' | 'call'>, signal?: AbortSignal): Promise<Envelope> {
    return this.calls.ask((call) => {
      this.send({type: 'call', call, ...request});
      signal?.addEventListener('abort', () => this.send({type: 'cancel', call}), {once: true});
    });
  }

  close() {
    this.socket.destroy();
  }

  private send(message: FromAgent) {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }
}
