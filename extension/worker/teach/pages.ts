// Puts the recorder into a tab's frames, with the signs that say so, and takes them out again.
import {DIALOG_EVENT, RECORDING_ENDED_EVENT} from '../../../shared/flows/teaching';
import type {RecorderApi} from '../../page/teach/main';
import recorderFile from '../../page/teach/main.ts?file';
import {ignore} from '../request/deadline';

/** A frame that is frozen, or under a dialog, never answers. */
const FRAMES_MS = 1500;
const RED = '#b42318';
/** As the user's own style, which no style of the page's overrides. It adds no element, and takes no clicks. */
const BANNER = `:root::after {${[
  'all: initial',
  "content: '● tabwitness is recording this tab'",
  'position: fixed',
  'inset: 0',
  'z-index: 2147483647',
  'display: flex',
  'align-items: flex-end',
  'justify-content: center',
  `border: 3px solid ${RED}`,
  `background: linear-gradient(${RED}, ${RED}) bottom center / 250px 22px no-repeat`,
  'color: #fff',
  'font: 600 13px/20px sans-serif',
  'pointer-events: none',
].join(' !important;')} !important}`;

const banner = (tabId: number) => ({target: {tabId}, css: BANNER, origin: 'USER'}) as const;
const briefly = (work: Promise<unknown>) =>
  Promise.race([work.catch(ignore), new Promise((done) => setTimeout(done, FRAMES_MS))]);

/** Runs in the page's own world, the only one that sees its dialogs. */
function reportDialogs(dialogEvent: string, endedEvent: string) {
  const mark = Symbol.for(dialogEvent);
  for (const type of ['alert', 'confirm', 'prompt'] as const) {
    const original = Reflect.get(window, type) as (...args: unknown[]) => unknown;
    if (mark in original) continue;
    const wrapper = (...args: unknown[]) => {
      const result = original.apply(window, args);
      const accept = result !== false && result !== null;
      const detail = JSON.stringify({type, message: args[0] ?? '', accept, text: result});
      dispatchEvent(new CustomEvent(dialogEvent, {detail}));
      return result;
    };
    Object.assign(window, {[type]: Object.assign(wrapper, {[mark]: true})});
    const restore = () => window[type] === wrapper && Object.assign(window, {[type]: original});
    addEventListener(endedEvent, restore, {once: true});
  }
}

const targetFor = (tabId: number, frameId?: number) =>
  frameId === undefined ? {tabId, allFrames: true} : {tabId, frameIds: [frameId]};

export function askRecorders(tabId: number, name: keyof RecorderApi, frameId?: number) {
  const func = (asked: keyof RecorderApi) =>
    (globalThis as {tabwitnessRecorder?: RecorderApi}).tabwitnessRecorder?.[asked]();
  return briefly(
    chrome.scripting.executeScript({target: targetFor(tabId, frameId), injectImmediately: true, func, args: [name]}),
  );
}

/** With no `frameId`, in all the tab's frames. */
export async function startRecorders(tabId: number, frameId?: number) {
  const where = {target: targetFor(tabId, frameId), injectImmediately: true};
  const args: [string, string] = [DIALOG_EVENT, RECORDING_ENDED_EVENT];
  await Promise.all([
    briefly(chrome.scripting.executeScript({...where, files: [recorderFile]})),
    briefly(chrome.scripting.executeScript({...where, world: 'MAIN', func: reportDialogs, args})),
  ]);
  await askRecorders(tabId, 'start', frameId);
}

/** Chrome drops both signs with each new document. Rejects if the extension may not enter the page. */
export async function showRecording(tabId: number) {
  await chrome.scripting.removeCSS(banner(tabId));
  await chrome.scripting.insertCSS(banner(tabId));
  await chrome.action.setBadgeText({tabId, text: 'REC'});
  await chrome.action.setBadgeBackgroundColor({tabId, color: RED});
}

export async function stopRecorders(tabId: number) {
  await askRecorders(tabId, 'stop');
  await briefly(chrome.scripting.removeCSS(banner(tabId)));
  await chrome.action.setBadgeText({tabId}).catch(ignore);
}
