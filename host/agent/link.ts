import {EventEmitter} from 'node:events';
import {createConnection, type Socket} from 'node:net';
import type {Envelope} from '../../shared/envelope';
import {Pending} from '../../shared/pending';
import type {Call, FromAgent, Greeting, Headline, ToAgent} from '../../shared/wire';
import {readLines} from '../lines';

/** How long a host may take over something that needs no page. */
const SILENCE_MS = 3000;

/** One connection to one native host. */
export class Link extends EventEmitter<{greeting: []; headline: [Headline]; close: [Error]}> {
  greeting!: Greeting;
  private readonly calls = new Pending<Envelope>();
  private probing?: Promise<unknown>;

  private constructor(private readonly socket: Socket) {
    super();
    let cause = new Error('the connection to the browser was lost');
    readLines(socket, (line) => {
      try {
        this.hear(JSON.parse(line) as ToAgent);
      } catch {
        // The host died in the middle of a line.
        socket.destroy();
      }
    });
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE' && error.code !== 'ECONNRESET') cause = error;
    });
    socket.on('timeout', () => socket.destroy(Object.assign(new Error('the browser does not answer'), {hung: true})));
    socket.on('close', () => {
      this.calls.rejectAll(cause);
      this.emit('close', cause);
    });
  }

  /** Resolves once the host has greeted, so nothing is ever sent to one that already hangs. */
  static open(path: string): Promise<Link> {
    const link = new Link(createConnection(path).setTimeout(SILENCE_MS));
    return new Promise((resolve, reject) => link.once('greeting', () => resolve(link)).once('close', reject));
  }

  get isOpen() {
    return this.socket.readyState === 'open';
  }

  /**
   * Rejects only if the connection is lost after the call went out. A call may rightly outlast `dueMs`, in a
   * queue or before the user, so from then on it is the browser's silence that ends it.
   */
  call(request: Omit<Call, 'type' | 'call'>, dueMs: number, signal?: AbortSignal): Promise<Envelope> {
    let cancel: () => void;
    const check = () => {
      this.probe();
      overdue = setTimeout(check, SILENCE_MS);
    };
    let overdue = setTimeout(check, dueMs);
    return this.calls
      .ask((call) => {
        cancel = () => this.send({type: 'cancel', call});
        this.send({type: 'call', call, ...request});
        signal?.addEventListener('abort', cancel);
      })
      .finally(() => {
        clearTimeout(overdue);
        signal?.removeEventListener('abort', cancel);
      });
  }

  watch(listener: (headline: Headline) => void) {
    this.on('headline', listener).send({type: 'watch'});
  }

  close() {
    this.socket.destroy();
  }

  /** The extension refuses a nameless command at once, whatever its queues hold. */
  private probe() {
    if (this.probing) return;
    const giveUp = setTimeout(() => this.socket.emit('timeout'), SILENCE_MS);
    const done = () => {
      clearTimeout(giveUp);
      this.probing = undefined;
    };
    this.probing = this.calls
      .ask((call) => this.send({type: 'call', call, agent: '', command: '', args: {}}))
      .then(done, done);
  }

  private hear(message: ToAgent) {
    if (message.type === 'reply') this.calls.resolve(message.call, message.envelope);
    if (message.type === 'headline') this.emit('headline', message.headline);
    if (message.type !== 'greeting') return;
    this.greeting = message;
    this.socket.setTimeout(0);
    this.emit('greeting');
  }

  private send(message: FromAgent) {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }
}
