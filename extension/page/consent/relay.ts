// Runs in the extension's world of a document whose writes are held, and carries each one to the worker.
// It needs no debugger. Each write has a port of its own, so that either side learns when the other has gone.
import {HOLD_PORT, type HeldWrite, type Write} from '../../../shared/consent/holding';
import {listen, tell} from '../hooks/hold-channel';

const ports = new Map<number, chrome.runtime.Port>();
let pressedAt = 0;

function notePress(event: Event) {
  // A busy page hears of a press late, and its real time tells the user's presses from an agent's.
  if (event.isTrusted) pressedAt = Date.now() - (performance.now() - event.timeStamp);
}

function relay(id: number, write: Write) {
  const port = chrome.runtime.connect({name: HOLD_PORT});
  const answer = (send: boolean) => {
    if (ports.delete(id)) tell('answered', {id, send});
    port.disconnect();
  };
  ports.set(id, port);
  port.onMessage.addListener(answer);
  port.onDisconnect.addListener(() => answer(false));
  port.postMessage({write, pressedAt} satisfies HeldWrite);
}

// An element with this id would also be a global, so only an own property counts.
if (!Object.hasOwn(globalThis, 'tabwitnessRelay')) {
  Object.defineProperty(globalThis, 'tabwitnessRelay', {value: true});
  for (const type of ['pointerdown', 'pointerup', 'keydown']) addEventListener(type, notePress, {capture: true});
  listen('held', ({id, write}, event) => {
    // Once the extension has been reloaded there is no worker to ask, and no block either.
    if (!chrome.runtime.id) return void tell('mode', 'off');
    event.preventDefault();
    relay(id, write);
  });
  listen('withdrawn', (id) => {
    ports.get(id)?.disconnect();
    ports.delete(id);
  });
}
