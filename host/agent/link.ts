import {EventEmitter, once} from 'node:events';
import type {Socket} from 'node:net';
import {answerWith} from '../../shared/request/answer';
import type {Envelope} from '../../shared/request/envelope';
import {Pending} from '../../shared/request/pending';
import {PING, type Call, type FromAgent, type Greeting, type Headline, type ToAgent} from '../../shared/request/wire';
import {readLines} from '../lines';
import {connect} from '../sockets';
import {uploadServices} from '../uploads';

/** How long the browser may take over something that needs no page. */
const SILENCE_MS = 2500;
const PING_EVERY_MS = 500;

/** One connection to one native host. It keeps the process alive only while it waits for an answer. */
export class Link extends EventEmitter<{greeting: []; headline: [Headline]; close: [Error]}> {
  greeting!: Greeting;
  private readonly calls = new Pending<Envelope>();
  private silence?: NodeJS.Timeout;

  private constructor(
    readonly path: string,
    private readonly socket: Socket,
  ) {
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
    socket.on('data', () => this.endSilence());
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE' && error.code !== 'ECONNRESET') cause = error;
    });
    socket.on('close', () => {
      this.endSilence();
      this.calls.rejectAll(cause);
      this.emit('close', cause);
    });
  }

  /** Resolves once the host has greeted, so nothing is ever sent to a browser that already hangs. */
  static async open(path: string): Promise<Link> {
    const link = new Link(path, await connect(path));
    link.expectAnswer();
    return new Promise((resolve, reject) => link.once('greeting', () => resolve(link)).once('close', reject));
  }

  get isOpen() {
    return this.socket.readyState === 'open';
  }

  /**
   * Rejects only if the connection is lost after the call went out. A call may rightly outlast `dueMs`, in a
   * queue or before the user, so it is the browser's silence that ends it. Pings start in time to tell by then.
   */
  call(request: Omit<Call, 'type' | 'call'>, dueMs: number, signal?: AbortSignal): Promise<Envelope> {
    let cancel: () => void;
    const check = () => {
      this.ping();
      nextCheck = setTimeout(check, PING_EVERY_MS);
    };
    let nextCheck = setTimeout(check, Math.max(dueMs - SILENCE_MS, PING_EVERY_MS));
    return this.calls
      .ask((call) => {
        cancel = () => this.send({type: 'cancel', call});
        this.send({type: 'call', call, ...request});
        signal?.addEventListener('abort', cancel);
      })
      .finally(() => {
        clearTimeout(nextCheck);
        signal?.removeEventListener('abort', cancel);
      });
  }

  watch(listener: (headline: Headline) => void) {
    this.on('headline', listener).send({type: 'watch'});
  }

  /** Asks the host to exit, and resolves once it has, or has let the time for an answer pass. */
  async quitHost() {
    this.expectAnswer();
    this.send({type: 'quit'});
    await once(this, 'close');
  }

  close() {
    this.socket.destroy();
  }

  private ping() {
    if (this.silence) return;
    this.expectAnswer();
    this.calls.ask((call) => this.send({type: 'call', call, ...PING})).catch(() => undefined);
  }

  private expectAnswer() {
    const giveUp = () => {
      if (this.silence === timer)
        this.socket.destroy(Object.assign(new Error('the browser stopped answering'), {hung: true}));
    };
    // If it was this process that stood still, the answer is waiting and is read first.
    const timer = (this.silence = setTimeout(() => setImmediate(giveUp), SILENCE_MS));
  }

  private endSilence() {
    clearTimeout(this.silence);
    this.silence = undefined;
  }

  private hear(message: ToAgent) {
    if (message.type === 'reply') this.calls.resolve(message.call, message.envelope);
    if (message.type === 'headline') this.emit('headline', message.headline);
    if (message.type === 'question') void answerWith(uploadServices, message).then((answer) => this.send(answer));
    if (message.type !== 'greeting') return;
    this.greeting = message;
    this.socket.unref();
    this.emit('greeting');
  }

  private send(message: FromAgent) {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }
}
