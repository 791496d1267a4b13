// Chrome takes the debugger off a tab that holds another extension's frame, such as a password manager's menu.
import {Failure, messageOf} from '../../../shared/request/failure';
import {ignore} from '../request/deadline';

export const isForeignFrameError = (error: unknown) => /different extension/.test(messageOf(error));

/** Runs in the page. Returns the extensions whose frames it took out. */
function removeFrames(): string[] {
  const owners: string[] = [];
  const search = (root: Document | ShadowRoot) => {
    for (const element of root.querySelectorAll('*')) {
      const shadow = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
      if (shadow) search(shadow);
      const owner = element instanceof HTMLIFrameElement && /^chrome-extension:\/\/([^/]+)/.exec(element.src)?.[1];
      if (!owner) continue;
      owners.push(owner);
      element.remove();
    }
  };
  search(document);
  return owners;
}

/** With `giveUp`, names the extension instead: its frame keeps coming back, or cannot be found. */
export async function clearForeignFrames(tabId: number, giveUp: boolean) {
  const injection = {target: {tabId, allFrames: true}, injectImmediately: true, func: removeFrames};
  const results = await chrome.scripting.executeScript(injection).catch(ignore);
  if (!giveUp) {
    // The browser hears a moment later that the frame is gone.
    await new Promise((done) => setTimeout(done, 20));
    return;
  }
  // A frame that was sent there by script has no src to tell by, but it is among the debugger's targets.
  const frames = (await chrome.debugger.getTargets()).filter(({type}) => type === 'other');
  const [owner] = [
    ...(results?.flatMap(({result}) => result ?? []) ?? []),
    ...frames.flatMap(({url}) => /^chrome-extension:\/\/([^/]+)/.exec(url)?.[1] ?? []),
  ].filter((id) => id !== chrome.runtime.id);
  throw new Failure(
    'NOT_ACTIONABLE',
    `another extension${owner ? ` (${owner})` : ''} keeps a frame in this tab, which locks the debugger out`,
    {
      hint: `Ask the user to turn off that extension's menu on this site (chrome://extensions/${owner ? `?id=${owner}` : ''}), then go on.`,
    },
  );
}
