// The native-messaging port, and getting it back after a loss.
import browser, {type Runtime} from 'webextension-polyfill';
import {CHUNK_CHARS, joining, split} from '../../../shared/request/chunks';
import {failureFrom} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import {Pending} from '../../../shared/request/pending';
import type {Connection} from '../../../shared/popup/messages';
import {HOST_NAME, VERSION} from '../../../shared/product';
import type {Call, FromBrowser, HostServices, ToBrowser} from '../../../shared/request/wire';
import type {Envelope} from '../../../shared/request/envelope';
import {agentLeft} from './agents';

type Serve = (call: Call, cancelled: AbortSignal) => Promise<Envelope>;

const RETRY_MS = {first: 200, most: 10_000};
const RECONNECT_ALARM = 'reconnect';
const questions = new Pending<unknown>();
let port: Runtime.Port | undefined;
let retryMs = RETRY_MS.first;

export let connection: Connection = {connected: false};
export const connectionChanges = new EventTarget();

function setConnection(now: Connection) {
  connection = now;
  connectionChanges.dispatchEvent(new Event('change'));
}

export function tellHost(message: FromBrowser, to = port) {
  // A reply belongs to the host that asked: the next one numbers its calls afresh.
  if (to && to === port) for (const part of split(message, CHUNK_CHARS.toHost)) to.postMessage(part);
}

export function askHost<Service extends keyof HostServices>(
  service: Service,
  input: Parameters<HostServices[Service]>[0],
  agent?: string,
) {
  const answered = questions.ask((question) => {
    if (!port) throw new Failure('INTERNAL', 'the native host is not connected');
    tellHost({type: 'question', question, service, input, agent});
  });
  return answered as Promise<Awaited<ReturnType<HostServices[Service]>>>;
}

async function profileId(): Promise<string> {
  const stored = await browser.storage.local.get('profileId');
  if (typeof stored.profileId === 'string') return stored.profileId;
  const fresh = crypto.randomUUID().slice(0, 8);
  await browser.storage.local.set({profileId: fresh});
  return fresh;
}

function connect(serve: Serve) {
  if (port) return;
  const opened = (port = browser.runtime.connectNative(HOST_NAME));
  const running = new Map<number, AbortController>();
  const cancel = (controller?: AbortController) =>
    controller?.abort(
      new Failure('ABORTED', 'the agent cancelled the call', {hint: 'Look at the page before going on.'}),
    );

  const run = async (call: Call) => {
    const controller = new AbortController();
    running.set(call.call, controller);
    const envelope = await serve(call, controller.signal);
    running.delete(call.call);
    tellHost({type: 'reply', call: call.call, envelope}, opened);
  };
  const hear = joining<ToBrowser>((message) => {
    switch (message.type) {
      case 'hello':
        retryMs = RETRY_MS.first;
        setConnection({connected: true, version: message.version});
        break;
      case 'call':
        void run(message);
        break;
      case 'cancel':
        cancel(running.get(message.call));
        break;
      case 'left':
        agentLeft(message.agent);
        break;
      case 'answer':
        if (message.error) questions.reject(message.question, failureFrom(message.error));
        else questions.resolve(message.question, message.result);
    }
  });

  opened.onMessage.addListener((message) => hear(message as ToBrowser));
  opened.onDisconnect.addListener(() => {
    port = undefined;
    running.forEach(cancel);
    questions.rejectAll(new Failure('INTERNAL', 'the native host went away'));
    setConnection({connected: false, error: chrome.runtime.lastError?.message});
    setTimeout(() => connect(serve), retryMs);
    retryMs = Math.min(2 * retryMs, RETRY_MS.most);
  });
  void profileId().then((id) => tellHost({type: 'hello', version: VERSION, profileId: id}, opened));
}

export function stayConnected(serve: Serve) {
  // With no port open Chrome stops the worker, and its timers with it. These wake it again.
  browser.alarms.onAlarm.addListener(() => connect(serve));
  browser.runtime.onStartup.addListener(() => connect(serve));
  void browser.alarms.create(RECONNECT_ALARM, {periodInMinutes: 0.5});
  connect(serve);
}
