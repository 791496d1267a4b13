import type {Protocol} from 'devtools-protocol';
import type {ConsoleMessage} from '../../../shared/commands/results';
import {clip} from '../../../shared/text';
import type {DebuggerEvent} from './protocol';

export interface LoggedMessage extends ConsoleMessage {
  /** The origin of the document that said it. */
  origin: string;
  uncaught: boolean;
  at: number;
}

const KEPT = 500;
const MESSAGE_CHARS = 2000;

function printed({type, value, description, unserializableValue, preview}: Protocol.Runtime.RemoteObject): string {
  if (preview && type === 'object' && preview.subtype !== 'error' && preview.subtype !== 'node') {
    const isArray = preview.subtype === 'array';
    const fields = preview.properties.map(({name, type: kind, value: text}) => {
      const shown = kind === 'string' ? JSON.stringify(text) : text;
      return isArray ? shown : `${JSON.stringify(name)}: ${shown}`;
    });
    const inside = [...fields, ...(preview.overflow ? ['…'] : [])].join(', ');
    return isArray ? `[${inside}]` : `{${inside}}`;
  }
  return description ?? unserializableValue ?? String(value);
}

export function describeException({
  exception,
  text,
}: Pick<Protocol.Runtime.ExceptionDetails, 'exception' | 'text'>): string {
  return (exception ? printed(exception) : text).replace(/\n\s+at [^]*/, '');
}

/** The tab's latest console messages and uncaught errors. */
export class ConsoleLog {
  readonly all: LoggedMessage[] = [];
  /** Chrome replays its own store on each attach. */
  private newest = 0;

  constructor(private readonly originOf: (contextId: number | undefined, sessionId?: string) => string | undefined) {}

  hear({method, params, sessionId}: DebuggerEvent) {
    if (method === 'Runtime.consoleAPICalled') {
      const {type, args, executionContextId, timestamp} = params;
      const level = type === 'error' || type === 'assert' ? 'error' : type === 'warning' ? 'warning' : 'log';
      this.add(
        {level, text: args.map(printed).join(' '), uncaught: false},
        timestamp,
        this.originOf(executionContextId, sessionId),
      );
    } else if (method === 'Runtime.exceptionThrown') {
      const {exceptionDetails: details, timestamp} = params;
      const source = details.url && `${details.url}:${details.lineNumber + 1}`;
      const message = {level: 'error', text: describeException(details), source, uncaught: true} as const;
      this.add(message, timestamp, this.originOf(details.executionContextId, sessionId));
    }
  }

  /** From here on, only what is newer than everything heard so far is kept. */
  expectReplay() {
    this.newest = Date.now();
  }

  private add(message: Omit<LoggedMessage, 'origin' | 'at'>, timestamp: number, origin?: string) {
    if (origin === undefined || timestamp <= this.newest) return;
    const logged = {...message, text: clip(message.text, MESSAGE_CHARS), origin, at: performance.now()};
    if (this.all.push(logged) > KEPT) this.all.shift();
  }
}
