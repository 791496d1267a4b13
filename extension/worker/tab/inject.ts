import observerFile from '../../page/main.ts?file';

/**
 * Makes the extension's own world, which can open closed shadow roots, with the observer in it. Nothing else may make
 * that world. As a file, the observer is compiled once for all the pages of a process.
 */
export const injectObserver = (tabId: number, allFrames: boolean) =>
  chrome.scripting.executeScript({target: {tabId, allFrames}, injectImmediately: true, files: [observerFile]});
