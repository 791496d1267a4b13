// Things that a script can do without leaving a mark in the document.
import {origin, trace} from './causes';
import type {Trace} from './channel';
import {Element, Object, Reflect} from './natives';
import {prototypeOf, wrapGetter, wrapMethod, wrapSetter} from './wrap';

type Members = Partial<Record<Trace, string[]>>;

const METHODS: Members = {
  stylesheet: ['insertRule', 'deleteRule', 'replace', 'replaceSync'].map((name) => `CSSStyleSheet.${name}`),
  look: [
    ...['HighlightRegistry', 'Highlight', 'CustomStateSet'].flatMap((owner) =>
      ['set', 'add', 'delete', 'clear'].map((name) => `${owner}.${name}`),
    ),
    ...['play', 'pause', 'reverse', 'finish', 'cancel'].map((name) => `Animation.${name}`),
    ...['SVGAnimationElement.beginElement', 'SVGAnimationElement.endElement', 'ElementInternals.setFormValue'],
  ],
  address: ['History.pushState', 'History.replaceState'],
  clipboard: ['Clipboard.write', 'Clipboard.writeText'],
  media: ['HTMLMediaElement.play', 'HTMLMediaElement.pause', 'AudioScheduledSourceNode.start', 'SpeechSynthesis.speak'],
  storage: [
    ...['Storage.setItem', 'Storage.removeItem', 'Storage.clear', 'CookieStore.set', 'CookieStore.delete'],
    ...['IDBObjectStore.put', 'IDBObjectStore.add', 'IDBObjectStore.delete', 'IDBObjectStore.clear'],
    ...['Cache.put', 'Cache.add', 'Cache.addAll', 'Cache.delete', 'CacheStorage.delete'],
    ...[
      'FileSystemDirectoryHandle.getFileHandle',
      'FileSystemDirectoryHandle.removeEntry',
      'FileSystemFileHandle.createWritable',
    ],
  ],
  broadcast: ['BroadcastChannel.postMessage', 'RTCDataChannel.send'],
  worker: ['ServiceWorker.postMessage'],
  browser: [
    ...['Element.requestFullscreen', 'Document.exitFullscreen', 'Navigator.share', 'PaymentRequest.show'],
    ...['Geolocation.getCurrentPosition', 'MediaDevices.getUserMedia', 'MediaDevices.getDisplayMedia'],
    ...['CredentialsContainer.get', 'CredentialsContainer.create', 'HTMLInputElement.showPicker'],
    ...['Geolocation.watchPosition', 'Navigator.requestMIDIAccess', 'Clipboard.read', 'Clipboard.readText'],
    ...['StorageManager.persist', 'Document.requestStorageAccess', 'PushManager.subscribe', 'WakeLock.request'],
    ...['Bluetooth.requestDevice', 'USB.requestDevice', 'HID.requestDevice', 'Serial.requestPort'],
    ...['Element.requestPointerLock', 'HTMLVideoElement.requestPictureInPicture', 'Navigator.registerProtocolHandler'],
  ],
};

const SETTERS: Members = {
  stylesheet: ['StyleSheet.disabled', 'Document.adoptedStyleSheets', 'ShadowRoot.adoptedStyleSheets'],
  media: ['playbackRate', 'volume', 'muted', 'currentTime'].map((name) => `HTMLMediaElement.${name}`),
  storage: ['Document.cookie'],
  connection: ['HTMLImageElement.src'],
};

const FIELD_STATES = [
  ...['HTMLInputElement.value', 'HTMLInputElement.checked', 'HTMLTextAreaElement.value'],
  ...['HTMLSelectElement.value', 'HTMLSelectElement.selectedIndex', 'HTMLOptionElement.selected'],
];

/** What is then set on a rule's style cannot be heard. */
const GETTERS: Members = {look: ['CSSStyleRule.style', 'CSSStyleRule.styleMap']};

// A page that loaded before the hooks may have set an element's internals already.
const internals = document.readyState === 'loading' ? 0 : 1;
export const counts = {shadowRoots: 0, sheetEdits: 0, values: 0, lateValues: 0, internals};

const tracing = (what: Trace) => (proceed: () => unknown) => {
  if (what === 'stylesheet') counts.sheetEdits++;
  if (what === 'value') counts.values++;
  if (what === 'value' && origin() === 'earlier') counts.lateValues++;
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

/** A framework sets every value anew each time that it draws, so only one that comes out different is an effect. */
function traceFields() {
  for (const [owner = '', name = ''] of FIELD_STATES.map((path) => path.split('.'))) {
    wrapSetter(prototypeOf(owner), name, (proceed, _, field: object) => {
      const before: unknown = Reflect.get(field, name);
      tracing('value')(proceed);
      if (Reflect.get(field, name) !== before) trace('field');
    });
  }
}

export function traceSilentChanges() {
  traceFields();
  traceAll(METHODS, wrapMethod);
  traceAll(SETTERS, wrapSetter);
  traceAll(GETTERS, wrapGetter);
  wrapMethod(Element.prototype, 'attachShadow', (proceed) => {
    counts.shadowRoots++;
    return proceed();
  });
  const ownStates = prototypeOf('ElementInternals');
  for (const name of Object.getOwnPropertyNames(ownStates).filter((each) => /^(role|aria)/.test(each))) {
    wrapSetter(ownStates, name, (proceed) => {
      counts.internals++;
      return tracing('look')(proceed);
    });
  }
  for (const name of ['print', 'getScreenDetails', 'queryLocalFonts']) wrapMethod(window, name, tracing('browser'));
  for (const name of ['Notification', 'IdleDetector'])
    wrapMethod(Reflect.get(window, name) as object | undefined, 'requestPermission', tracing('browser'));
  wrapMethod(prototypeOf('Document'), 'execCommand', (proceed, [command]) =>
    command === 'copy' ? tracing('clipboard')(proceed) : proceed(),
  );
}
