// Runs in the page's own world, only in tabs that an agent uses. It reports; it changes no behaviour.
import {followAsyncWork} from './async-work';
import * as causes from './causes';
import {ASK, askHooks, channel, PROBE, TELL, type Questions} from './channel';
import {followTimers} from './timers';
import {unwrapAll, whileInstalled, wrapMethod, wrapSetter} from './wrap';

const INPUT = [
  ...['pointerover', 'pointerout', 'pointermove', 'pointerdown', 'pointerup', 'click', 'contextmenu', 'wheel'],
  ...['keydown', 'keyup', 'beforeinput', 'dragstart', 'dragover', 'drop'],
];
const OPERATING = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'contextmenu', 'drop'];

/** Lets the observer ask an element whether it has a handler, which one world cannot see of another. */
function markOperable() {
  const claim = (event: Event) => event.preventDefault();
  const mark = (proceed: () => unknown, self: unknown) => {
    if (self instanceof Element) self.addEventListener(PROBE, claim);
    return proceed();
  };
  wrapMethod(EventTarget.prototype, 'addEventListener', (proceed, [type], self) =>
    OPERATING.includes(type as string) ? mark(proceed, self) : proceed(),
  );
  for (const owner of [HTMLElement.prototype, SVGElement.prototype]) {
    for (const type of OPERATING) {
      wrapSetter(owner, `on${type}`, (proceed, [handler], self) => (handler ? mark(proceed, self) : proceed()));
    }
  }
}

function traceSilentChanges() {
  const tracing = (what: Parameters<typeof causes.trace>[0]) => (proceed: () => unknown) => {
    causes.trace(what);
    return proceed();
  };
  for (const method of ['insertRule', 'deleteRule', 'replace', 'replaceSync']) {
    wrapMethod(CSSStyleSheet.prototype, method, tracing('stylesheet'));
  }
  wrapSetter(StyleSheet.prototype, 'disabled', tracing('stylesheet'));
  wrapSetter(Document.prototype, 'adoptedStyleSheets', tracing('stylesheet'));
  for (const owner of [HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement]) {
    for (const property of ['value', 'checked']) wrapSetter(owner.prototype, property, tracing('value'));
  }
  for (const method of ['play', 'pause']) wrapMethod(HTMLMediaElement.prototype, method, tracing('media'));
  wrapMethod(Document.prototype, 'execCommand', (proceed, [command]) =>
    command === 'copy' ? tracing('clipboard')(proceed) : proceed(),
  );
}

const onInput = (event: Event) => {
  if (event.isTrusted) causes.enter(causes.inputCause());
};
const onError = (event: Event) => {
  if (event instanceof ErrorEvent) causes.noteError((event.error as Error | null)?.message ?? event.message, false);
};
const onRejection = ({reason}: PromiseRejectionEvent) => {
  causes.noteError(reason instanceof Error ? reason.message : typeof reason === 'string' ? reason : '', true);
};

function listen() {
  for (const type of INPUT) addEventListener(type, onInput, whileInstalled);
  addEventListener('error', onError, whileInstalled);
  addEventListener('unhandledrejection', onRejection, whileInstalled);
}

function install() {
  let shadowRoots = 0;
  const answers: Questions = {
    begin() {
      // document.open() takes listeners off the window.
      listen();
      causes.begin();
      return true;
    },
    end() {
      causes.end();
      return true;
    },
    uninstall() {
      unwrapAll();
      return true;
    },
    tally: causes.tally,
    origin: causes.origin,
    shadowRoots: () => shadowRoots,
  };
  const answer = (event: Event) => {
    const name = (event as CustomEvent<keyof Questions>).detail;
    channel.dispatchEvent(new CustomEvent(TELL, {detail: answers[name]()}));
  };
  channel.addEventListener(ASK, answer, whileInstalled);
  listen();
  followTimers();
  followAsyncWork();
  markOperable();
  traceSilentChanges();
  wrapMethod(Element.prototype, 'attachShadow', (proceed) => {
    shadowRoots++;
    return proceed();
  });
}

if (!askHooks('origin')) install();
