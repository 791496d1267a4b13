// Chrome brings a page's new tab or window to the front. When an agent caused it, the user is put back.
import {ignore} from '../request/deadline';

/** The time that the system takes to pass the focus on from a window that was minimised. */
const FOCUS_MOVES_MS = 250;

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

/** Chrome cannot give the focus to another app. The system does, once Chrome's windows have gone away or behind. */
async function putAwayNewWindow(windowId: number, openersWindowId: number) {
  await chrome.windows.update(windowId, {state: 'minimized'});
  await new Promise((done) => setTimeout(done, FOCUS_MOVES_MS));
  await chrome.windows.update(openersWindowId, {focused: false});
}

export async function returnFocus(openedId: number, openerId: number) {
  const before = windowsBefore;
  const {windowId, active} = await chrome.tabs.get(openedId);
  const tab = activeTabs.get(windowId)?.findLast((id) => id !== openedId);
  if (active && tab) await chrome.tabs.update(tab, {active: true});

  const focused = before.find((window) => window.focused)?.id;
  if (focused === windowId) return;
  const earlier = before.find(({id}) => id === windowId);
  if (earlier?.state === 'minimized') await chrome.windows.update(windowId, {state: 'minimized'});
  if (focused) await chrome.windows.update(focused, {focused: true});
  else if (earlier) await chrome.windows.update(windowId, {focused: false});
  else await putAwayNewWindow(windowId, (await chrome.tabs.get(openerId)).windowId);
}
