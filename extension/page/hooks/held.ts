// The writes that this document holds until the worker says whether each may be sent.
import type {HoldMode, Write} from '../../../shared/consent/holding';
import {askHooks} from './channel';
import {listen, tell} from './hold-channel';
import {Map, Math} from './natives';

interface Waiting {
  write: Write;
  resolve: (send: boolean) => void;
  /** The relay has it. The relay comes into a new document a moment after its first scripts have run. */
  isTaken: boolean;
}

const {Promise} = window;
const waiting = new Map<number, Waiting>();
export let mode: HoldMode = 'off';

function settle(id: number, send: boolean) {
  waiting.get(id)?.resolve(send);
  waiting.delete(id);
}

/** Resolves to whether the write may be sent. `withdrawn` is the page giving up on it. */
export async function hold(described: Write | Promise<Write>, withdrawn?: AbortSignal): Promise<boolean> {
  const isPagesOwn = askHooks('origin') === 'ambient';
  const write = {...(described instanceof Promise ? await described : described), isPagesOwn};
  if (withdrawn?.aborted) return false;
  if (mode === 'off') return true;
  const id = Math.random();
  withdrawn?.addEventListener('abort', () => {
    tell('withdrawn', id);
    settle(id, false);
  });
  return new Promise((resolve) => waiting.set(id, {write, resolve, isTaken: tell('held', {id, write})}));
}

export function followAnswers(signal: AbortSignal, onOff: () => void) {
  const changeMode = (changed: HoldMode) => {
    mode = changed;
    for (const [id, each] of waiting) {
      if (each.isTaken) continue;
      if (mode === 'off') tell('answered', {id, send: true});
      else each.isTaken = tell('held', {id, write: each.write});
    }
    if (mode === 'off') onOff();
  };
  listen('mode', changeMode, signal);
  listen('probe', (_, event) => event.preventDefault(), signal);
  // This one stays, since an answer may come after the holding has ended.
  listen('answered', ({id, send}) => settle(id, send));
}
