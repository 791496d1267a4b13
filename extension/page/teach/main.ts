// The recorder. It runs in the extension's isolated world, and only in the frames of a tab that is being recorded.
import {RECORDING_ENDED_EVENT} from '../../../shared/flows/teaching';
import {stopObserving} from '../observer';
import {stopWatching, watchNewPage} from './answers';
import {listen} from './listen';
import {allTold} from './tell';
import {finishTyping} from './typing';

let listening: AbortController | undefined;

const recorder = {
  /** It may be called again: `document.open()` takes a frame's listeners away. */
  start() {
    listening?.abort();
    listening = new AbortController();
    const {signal} = listening;
    listen(signal);
    if (window === top) addEventListener('DOMContentLoaded', watchNewPage, {signal});
  },

  /** For a document that had loaded before the recorder came. */
  arrived() {
    if (window === top && document.readyState !== 'loading') watchNewPage();
  },

  async flush() {
    finishTyping();
    stopWatching();
    await allTold();
  },

  stop() {
    listening?.abort();
    finishTyping();
    stopWatching();
    stopObserving();
    dispatchEvent(new Event(RECORDING_ENDED_EVENT));
  },
};

export type RecorderApi = typeof recorder;

if (!Object.hasOwn(globalThis, 'tabwitnessRecorder'))
  Object.defineProperty(globalThis, 'tabwitnessRecorder', {value: recorder});
