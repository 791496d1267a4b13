// Chrome brings a page's new tab or window to the front. When an agent caused it, the user is put back.
import {ignore} from '../request/deadline';

/** The latest two, newest last. */
const focusedWindows: number[] = [];
const activeTabs = new Map<number, number[]>();

function remember(recent: number[], id: number | undefined): number[] {
  if (id !== undefined && id >= 0 && recent.at(-1) !== id) recent.push(id);
  if (recent.length > 2) recent.shift();
  return recent;
}

const rememberTab = (windowId: number, tabId?: number) =>
  activeTabs.set(windowId, remember(activeTabs.get(windowId) ?? [], tabId));

export function followFocus() {
  chrome.tabs.onActivated.addListener(({tabId, windowId}) => rememberTab(windowId, tabId));
  chrome.windows.onFocusChanged.addListener((windowId) => remember(focusedWindows, windowId));
  chrome.windows.onRemoved.addListener((windowId) => activeTabs.delete(windowId));
  void chrome.windows.getLastFocused().then(({id, focused}) => focused && remember(focusedWindows, id), ignore);
  void chrome.tabs.query({active: true}).then((tabs) => tabs.forEach(({windowId, id}) => rememberTab(windowId, id)));
}

export async function returnFocus(openedId: number) {
  const {windowId, active} = await chrome.tabs.get(openedId);
  const tab = activeTabs.get(windowId)?.findLast((id) => id !== openedId);
  if (active && tab) await chrome.tabs.update(tab, {active: true});
  const window = focusedWindows.findLast((id) => id !== windowId);
  if (!tab && window) await chrome.windows.update(window, {focused: true});
}
