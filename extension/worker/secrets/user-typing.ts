// Learns the secrets that the user types while they have an agent's tab. The debugger is not attached then.
import {USER_TYPING_PORT} from '../../../shared/secrets/services';
import listenerFile from '../../page/secrets/user-typing.ts?file';
import {ignore} from '../request/deadline';
import type {Tab} from '../tab/tab';
import {learnSecret} from './known';

const handedOver = new Map<number, {tab: Tab; isAsked: () => boolean}>();

function tabStillHandedOver(id = 0): Tab | undefined {
  if (!handedOver.get(id)?.isAsked()) handedOver.delete(id);
  return handedOver.get(id)?.tab;
}

const listenIn = (target: chrome.scripting.InjectionTarget) =>
  void chrome.scripting.executeScript({target, injectImmediately: true, files: [listenerFile]}).catch(ignore);

chrome.webNavigation.onCommitted.addListener(({tabId, frameId}) => {
  if (tabStillHandedOver(tabId)) listenIn({tabId, frameIds: [frameId]});
});

chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== USER_TYPING_PORT) return;
  port.onMessage.addListener((values: string[]) => {
    const tab = tabStillHandedOver(port.sender?.tab?.id);
    if (tab) for (const value of values) learnSecret(tab, port.sender?.origin ?? '', {value});
    else port.disconnect();
  });
});

/** It lasts for as long as `isAsked` says that the question to the user is open. */
export function learnWhileUserTypes(tab: Tab, isAsked: () => boolean) {
  const isListening = !!tabStillHandedOver(tab.id);
  handedOver.set(tab.id, {tab, isAsked});
  if (!isListening) listenIn({tabId: tab.id, allFrames: true});
}
