import {EventEmitter} from 'node:events';
import type {Readable, Writable} from 'node:stream';
import type {Activity, Decision} from '../../shared/ledger/activity';
import {answerWith, type Answering} from '../../shared/request/answer';
import {CHUNK_CHARS, joining, split} from '../../shared/request/chunks';
import type {Envelope} from '../../shared/request/envelope';
import {Pending} from '../../shared/request/pending';
import {VERSION} from '../../shared/product';
import type {Call, FromBrowser, HostServices, ToBrowser} from '../../shared/request/wire';
import {encodeFrame, readFrames} from './framing';

interface Events {
  hello: [Extract<FromBrowser, {type: 'hello'}>];
  activity: [Activity | Decision];
}

/** The extension, as the native host sees it. */
export class Browser extends EventEmitter<Events> {
  private readonly calls = new Pending<Envelope>();

  constructor(
    input: Readable,
    private readonly output: Writable,
    private readonly services: Answering<HostServices>,
  ) {
    super();
    const hear = joining<FromBrowser>((message) => this.hear(message));
    readFrames(input, (message) => hear(message as FromBrowser));
  }

  call(request: Omit<Call, 'type' | 'call'>, signal: AbortSignal): Promise<Envelope> {
    let cancel: () => void;
    return this.calls
      .ask((call) => {
        cancel = () => this.send({type: 'cancel', call});
        this.send({...request, type: 'call', call});
        signal.addEventListener('abort', cancel);
      })
      .finally(() => signal.removeEventListener('abort', cancel));
  }

  left(agent: string) {
    this.send({type: 'left', agent});
  }

  private send(message: ToBrowser) {
    for (const part of split(message, CHUNK_CHARS.toBrowser)) this.output.write(encodeFrame(part));
  }

  private hear(message: FromBrowser) {
    switch (message.type) {
      case 'hello':
        this.send({type: 'hello', version: VERSION});
        this.emit('hello', message);
        break;
      case 'activity':
        this.emit('activity', message.activity);
        break;
      case 'reply':
        this.calls.resolve(message.call, message.envelope);
        break;
      case 'question':
        void answerWith(this.services, message).then((answer) => this.send(answer));
    }
  }
}
