// One agent's connection, as the native host sees it.
import type {EventEmitter} from 'node:events';
import type {Socket} from 'node:net';
import {isPopupAgent} from '../../shared/flows/orders';
import {failureFrom} from '../../shared/request/envelope';
import {Failure} from '../../shared/request/failure';
import {LIMITS} from '../../shared/limits';
import {Pending} from '../../shared/request/pending';
import {refusal} from '../../shared/request/reply';
import {PING, type Call, type FromAgent, type Greeting, type Headline, type ToAgent} from '../../shared/request/wire';
import {readLines} from '../lines';
import type {Browser} from './browser';
import {whileCalling, type AskAgent} from './callers';

export interface Service {
  greeting: Greeting;
  browser: Browser;
  headlines: EventEmitter<{headline: [Headline]}>;
}

/** For each open connection, the agents that stay connected through it until they end. */
const staying = new Map<Socket, Set<string>>();

function announceLeavers(socket: Socket, browser: Browser) {
  const agents = staying.get(socket) ?? [];
  staying.delete(socket);
  for (const agent of agents) if (![...staying.values()].some((others) => others.has(agent))) browser.left(agent);
}

export function serveAgent(socket: Socket, {greeting, browser, headlines}: Service) {
  const running = new Map<number, AbortController>();
  const questions = new Pending<unknown>();
  const send = (message: ToAgent) => socket.write(`${JSON.stringify(message)}\n`);
  const ask: AskAgent = (service, input) =>
    questions.ask((question) => send({type: 'question', question, service, input}));
  staying.set(socket, new Set());

  const start = async (call: Call) => {
    if (isPopupAgent(call.agent)) {
      const failure = new Failure('PERM_DENIED', 'that name is kept for the flows that the user runs');
      send({type: 'reply', call: call.call, envelope: refusal(call.command, failure)});
      return;
    }
    const controller = new AbortController();
    running.set(call.call, controller);
    if (call.stays) staying.get(socket)?.add(call.agent);
    const answered = whileCalling({agent: call.agent, ask}, () => browser.call(call, controller.signal));
    const envelope = await answered.catch((error: unknown) => refusal(call.command, error));
    running.delete(call.call);
    send({type: 'reply', call: call.call, envelope});
  };
  const tell = (headline: Headline) => {
    // A watcher that has stopped reading must not fill the host's memory.
    if (socket.writableLength < LIMITS.lineBytes) send({type: 'headline', headline});
  };
  const hear = (message: FromAgent) => {
    if (message.type === 'call') void start(message);
    else if (message.type === 'watch') headlines.off('headline', tell).on('headline', tell);
    else if (message.type === 'quit') process.exit();
    else if (message.type !== 'answer') running.get(message.call)?.abort();
    else if (message.error) questions.reject(message.question, failureFrom(message.error));
    else questions.resolve(message.question, message.result);
  };
  const hearLine = (line: string) => {
    try {
      hear(JSON.parse(line) as FromAgent);
    } catch {
      socket.destroy();
    }
  };

  readLines(socket, hearLine, {maxBytes: 2 * LIMITS.lineBytes, onTooLong: () => socket.destroy()});
  socket.on('error', () => socket.destroy());
  socket.on('close', () => {
    // Nothing runs without a caller waiting.
    running.forEach((controller) => controller.abort());
    questions.rejectAll(new Failure('ABORTED', 'the agent went away'));
    headlines.off('headline', tell);
    announceLeavers(socket, browser);
  });
  // No greeting comes from a browser that hangs, so the agent sends it nothing.
  void browser.call(PING, new AbortController().signal).then(() => send(greeting));
}
