// The popup's line to the service worker.
import browser, {type Runtime} from 'webextension-polyfill';
import {Pending} from '../../shared/request/pending';
import {POPUP_PORT, type PopupServices, type PopupState, type ToPopup} from '../../shared/popup/messages';

interface Heard {
  state: PopupState;
  timeline: null;
  problem: string;
}

const RECONNECT_MS = 250;
const results = new Pending<unknown>();
const events = new EventTarget();
let port = connect();

function connect(): Runtime.Port {
  const opened = browser.runtime.connect({name: POPUP_PORT});
  opened.onMessage.addListener((heard) => {
    const message = heard as ToPopup;
    if (message.type === 'state') emit('state', message.state);
    else if (message.type === 'timeline_changed') emit('timeline');
    else if (message.error === undefined) results.resolve(message.number, message.result);
    else results.reject(message.number, new Error(message.error));
  });
  // Chrome stops an idle worker, and a side panel stays open far longer than that.
  opened.onDisconnect.addListener(() => {
    results.rejectAll(new Error('the extension restarted; try again'));
    setTimeout(() => {
      port = connect();
      emit('timeline');
    }, RECONNECT_MS);
  });
  return opened;
}

const emit = (name: keyof Heard, detail?: unknown) => events.dispatchEvent(new CustomEvent(name, {detail}));

/** Returns a function that ends the subscription. */
export function on<Name extends keyof Heard>(name: Name, listener: (detail: Heard[Name]) => void) {
  const hear = (event: Event) => listener((event as CustomEvent<Heard[Name]>).detail);
  events.addEventListener(name, hear);
  return () => events.removeEventListener(name, hear);
}

export function askWorker<Service extends keyof PopupServices>(
  service: Service,
  input: Parameters<PopupServices[Service]>[0],
) {
  return results.ask((number) => port.postMessage({number, service, input})) as ReturnType<PopupServices[Service]>;
}

/** Shows the user a notice if the work fails. */
export function reportFailure(work: Promise<unknown>) {
  work.then(
    () => emit('problem', ''),
    (error: unknown) => emit('problem', (error as Error).message),
  );
}

/** An order that succeeds shows in the next state. */
export function order<Name extends keyof PopupServices>(name: Name, input: Parameters<PopupServices[Name]>[0]) {
  reportFailure(askWorker(name, input));
}
