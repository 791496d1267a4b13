// Chrome brings a page's new tab or window to the front. When an agent caused it, the user is put back.
import {ignore} from '../request/deadline';

/** For each window, its latest two active tabs, newest last. */
const activeTabs = new Map<number, number[]>();
/** The windows as they were when an agent's latest call began. */
let windowsBefore: chrome.windows.Window[] = [];

function rememberTab(windowId: number, tabId?: number) {
  const latest = activeTabs.get(windowId)?.at(-1);
  if (tabId !== undefined && tabId !== latest) activeTabs.set(windowId, latest ? [latest, tabId] : [tabId]);
}

export function followFocus() {
  chrome.tabs.onActivated.addListener(({tabId, windowId}) => rememberTab(windowId, tabId));
  chrome.windows.onRemoved.addListener((windowId) => activeTabs.delete(windowId));
  void chrome.tabs.query({active: true}).then((tabs) => tabs.forEach(({windowId, id}) => rememberTab(windowId, id)));
}

/** No event says that a window was minimised, so they are looked at. Nothing waits for the answer. */
export function noteWindows() {
  chrome.windows.getAll().then((windows) => (windowsBefore = windows), ignore);
}

export async function returnFocus(openedId: number, openerId: number) {
  const before = windowsBefore;
  const {windowId, active} = await chrome.tabs.get(openedId);
  const tab = activeTabs.get(windowId)?.findLast((id) => id !== openedId);
  if (active && tab) await chrome.tabs.update(tab, {active: true});

  const focused = before.find((window) => window.focused)?.id;
  if (focused === windowId) return;
  const earlier = before.find(({id}) => id === windowId);
  // Chrome cannot give the focus to another app. The system does, when the window that has it goes away or behind.
  if (earlier ? earlier.state === 'minimized' : !focused) await chrome.windows.update(windowId, {state: 'minimized'});
  if (focused) await chrome.windows.update(focused, {focused: true});
  else await chrome.windows.update(earlier ? windowId : (await chrome.tabs.get(openerId)).windowId, {focused: false});
}
