import type {EventEmitter} from 'node:events';
import {chmodSync, rmSync} from 'node:fs';
import {createServer, type Socket} from 'node:net';
import {dirname} from 'node:path';
import type {Envelope} from '../../shared/request/envelope';
import {LIMITS} from '../../shared/limits';
import {refusal} from '../../shared/request/reply';
import {PING, type Call, type FromAgent, type Greeting, type Headline, type ToAgent} from '../../shared/request/wire';
import {readLines} from '../lines';
import {privateFolder} from '../paths';

export interface Service {
  greeting: Greeting;
  run: (call: Omit<Call, 'type' | 'call'>, signal: AbortSignal) => Promise<Envelope>;
  headlines: EventEmitter<{headline: [Headline]}>;
}

export function serveAgent(socket: Socket, {greeting, run, headlines}: Service) {
  const running = new Map<number, AbortController>();
  const send = (message: ToAgent) => socket.write(`${JSON.stringify(message)}\n`);

  const start = async (call: Call) => {
    const controller = new AbortController();
    running.set(call.call, controller);
    const envelope = await run(call, controller.signal).catch((error: unknown) => refusal(call.command, error));
    running.delete(call.call);
    send({type: 'reply', call: call.call, envelope});
  };
  const tell = (headline: Headline) => {
    // A watcher that has stopped reading must not fill the host's memory.
    if (socket.writableLength < LIMITS.lineBytes) send({type: 'headline', headline});
  };
  const hear = (line: string) => {
    try {
      const message = JSON.parse(line) as FromAgent;
      if (message.type === 'call') void start(message);
      else if (message.type === 'watch') headlines.off('headline', tell).on('headline', tell);
      else running.get(message.call)?.abort();
    } catch {
      socket.destroy();
    }
  };

  readLines(socket, hear, {maxBytes: 2 * LIMITS.lineBytes, onTooLong: () => socket.destroy()});
  socket.on('error', () => socket.destroy());
  // Nothing runs without a caller waiting.
  socket.on('close', () => running.forEach((controller) => controller.abort()));
  socket.on('close', () => headlines.off('headline', tell));
  // No greeting comes from a browser that hangs, so the agent sends it nothing.
  void run(PING, new AbortController().signal).then(() => send(greeting));
}

/** Listens on a socket that only this user can open. The caller has seen that nobody answers there. */
export function listen(path: string, onConnection: (socket: Socket) => void) {
  if (process.platform !== 'win32') {
    chmodSync(privateFolder(dirname(path)), 0o700);
    rmSync(path, {force: true});
  }
  return createServer(onConnection).listen(path);
}
