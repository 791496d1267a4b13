// Things that a script can do without leaving a mark in the document.
import {trace} from './causes';
import type {Trace} from './channel';
import {prototypeOf, wrapMethod, wrapSetter} from './wrap';

type Members = Partial<Record<Trace, string[]>>;

const METHODS: Members = {
  stylesheet: ['insertRule', 'deleteRule', 'replace', 'replaceSync'].map((name) => `CSSStyleSheet.${name}`),
  clipboard: ['Clipboard.write', 'Clipboard.writeText'],
  media: ['HTMLMediaElement.play', 'HTMLMediaElement.pause', 'AudioScheduledSourceNode.start', 'SpeechSynthesis.speak'],
  storage: [
    ...['Storage.setItem', 'Storage.removeItem', 'Storage.clear', 'CookieStore.set', 'CookieStore.delete'],
    ...['IDBObjectStore.put', 'IDBObjectStore.add', 'IDBObjectStore.delete', 'IDBObjectStore.clear'],
  ],
  broadcast: ['BroadcastChannel.postMessage', 'RTCDataChannel.send'],
  worker: ['ServiceWorker.postMessage'],
  browser: [
    ...['Element.requestFullscreen', 'Document.exitFullscreen', 'Navigator.share', 'PaymentRequest.show'],
    ...['Geolocation.getCurrentPosition', 'MediaDevices.getUserMedia', 'MediaDevices.getDisplayMedia'],
    ...['CredentialsContainer.get', 'CredentialsContainer.create', 'HTMLInputElement.showPicker'],
  ],
};

const SETTERS: Members = {
  stylesheet: ['StyleSheet.disabled', 'Document.adoptedStyleSheets', 'ShadowRoot.adoptedStyleSheets'],
  value: ['HTMLInputElement.value', 'HTMLInputElement.checked', 'HTMLTextAreaElement.value', 'HTMLSelectElement.value'],
  storage: ['Document.cookie'],
};

export const counts = {shadowRoots: 0, sheetEdits: 0, values: 0};

const tracing = (what: Trace) => (proceed: () => unknown) => {
  if (what === 'stylesheet') counts.sheetEdits++;
  if (what === 'value') counts.values++;
  trace(what);
  return proceed();
};

function traceAll(members: Members, wrap: typeof wrapMethod) {
  for (const [what, paths] of Object.entries(members)) {
    for (const [owner = '', name = ''] of paths.map((path) => path.split('.'))) {
      wrap(prototypeOf(owner), name, tracing(what as Trace));
    }
  }
}

export function traceSilentChanges() {
  traceAll(METHODS, wrapMethod);
  traceAll(SETTERS, wrapSetter);
  wrapMethod(Element.prototype, 'attachShadow', (proceed) => {
    counts.shadowRoots++;
    return proceed();
  });
  wrapMethod(window, 'print', tracing('browser'));
  wrapMethod(Document.prototype, 'execCommand', (proceed, [command]) =>
    command === 'copy' ? tracing('clipboard')(proceed) : proceed(),
  );
}
