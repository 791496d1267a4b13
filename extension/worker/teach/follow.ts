// Follows a recorded tab through its pages, its writes and the tabs that it opens. Any other tab's events end here.
import {isSite} from '../../../shared/consent/policy';
import type {RecorderMessage, ShownStep} from '../../../shared/flows/teaching';
import {ignore} from '../request/deadline';
import {askRecorders, showRecording, startRecorders, stopRecorders} from './pages';
import {isRecorded, isRecording, learnSecrets, note, recordingChanges, recordingRestored} from './recording';

type Navigation = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

/** The requests that can carry a form or a script's write. A beacon only counts visitors. */
const WRITES: chrome.webRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  types: ['main_frame', 'sub_frame', 'xmlhttprequest'],
};
const BY_THE_BROWSER = /^(typed|auto_bookmark|generated|keyword|from_address_bar|forward_back)$/;

/** When each write that is under way started. */
const writes = new Map<string, number>();
/** The address that each recorded tab last set out for, before any redirect. */
const destinations = new Map<number, string>();

function hearRecorder({at, event, secrets}: RecorderMessage, {tab}: chrome.runtime.MessageSender) {
  if (!tab?.id) return;
  if (!isRecorded(tab.id)) {
    // A page from the back-forward cache was not there to be told that its recording had ended.
    void stopRecorders(tab.id);
    return;
  }
  if (secrets) learnSecrets(secrets);
  if (event) note({...event, at, tab: tab.id, url: tab.url ?? ''});
  else void startRecorders(tab.id);
}

/** A navigation that the person made with the browser's own controls is a step. Any other follows from one. */
function stepFor({transitionType, transitionQualifiers, url, tabId}: Navigation): Omit<ShownStep, 'kind'> | undefined {
  if (transitionQualifiers.includes('client_redirect') || !isSite(url)) return undefined;
  if (![transitionType, ...transitionQualifiers].some((cause) => BY_THE_BROWSER.test(cause))) return undefined;
  return {command: 'open', args: {url: destinations.get(tabId) ?? url}};
}

async function enter({tabId, frameId}: Navigation) {
  if (!frameId) await showRecording(tabId);
  await startRecorders(tabId, frameId);
  await askRecorders(tabId, 'arrived', frameId);
}

function hearNavigation(navigation: Navigation, isNewDocument: boolean) {
  const {tabId: tab, frameId, url, timeStamp: at, transitionQualifiers} = navigation;
  if (!isRecorded(tab)) return;
  if (isNewDocument) enter(navigation).catch(ignore);
  if (frameId) return;
  // Within a document, Chrome repeats the cause of the navigation that loaded it.
  const step = isNewDocument || transitionQualifiers.includes('forward_back') ? stepFor(navigation) : undefined;
  destinations.delete(tab);
  note(step ? {kind: 'step', ...step, at, tab, url} : {kind: 'arrived', isNewDocument, at, tab, url});
}

function hearDeparture({tabId, frameId, url}: chrome.webNavigation.WebNavigationBaseCallbackDetails) {
  if (!frameId && isRecorded(tabId)) destinations.set(tabId, url);
}

function hearWriteStart({tabId, method, requestId, timeStamp}: chrome.webRequest.OnBeforeRequestDetails) {
  if (isRecorded(tabId) && !/^(GET|HEAD|OPTIONS)$/.test(method)) writes.set(requestId, timeStamp);
  return undefined;
}

function hearWriteAnswer({tabId, requestId, timeStamp, statusCode}: chrome.webRequest.OnHeadersReceivedDetails) {
  const at = writes.get(requestId);
  writes.delete(requestId);
  if (at) note({kind: 'write', at, endedAt: timeStamp, status: statusCode, tab: tabId, url: ''});
  return undefined;
}

function hearOpened({sourceTabId, tabId, timeStamp}: chrome.webNavigation.WebNavigationSourceCallbackDetails) {
  if (isRecorded(sourceTabId)) note({kind: 'tab_opened', opened: tabId, at: timeStamp, tab: sourceTabId, url: ''});
}

function hearClosed(tab: number) {
  if (isRecorded(tab)) note({kind: 'step', command: 'close', at: Date.now(), tab, url: ''});
}

const hearDocument = (navigation: Navigation) => hearNavigation(navigation, true);
const hearAddress = (navigation: Navigation) => hearNavigation(navigation, false);

/** Only while there is a recording, so that the user's browsing does not wake the worker. */
function listenWhileRecording() {
  const {webNavigation, webRequest} = chrome;
  if (isRecording() === webNavigation.onCommitted.hasListener(hearDocument)) return;
  const change = isRecording() ? 'addListener' : 'removeListener';
  webNavigation.onCommitted[change](hearDocument);
  webNavigation.onHistoryStateUpdated[change](hearAddress);
  webNavigation.onBeforeNavigate[change](hearDeparture);
  webNavigation.onCreatedNavigationTarget[change](hearOpened);
  chrome.tabs.onRemoved[change](hearClosed);
  if (isRecording()) {
    webRequest.onBeforeRequest.addListener(hearWriteStart, WRITES);
    webRequest.onHeadersReceived.addListener(hearWriteAnswer, WRITES);
  } else {
    webRequest.onBeforeRequest.removeListener(hearWriteStart);
    webRequest.onHeadersReceived.removeListener(hearWriteAnswer);
    writes.clear();
    destinations.clear();
  }
}

export function followRecording() {
  recordingChanges.addEventListener('change', listenWhileRecording);
  chrome.runtime.onMessage.addListener((message: Partial<RecorderMessage> | undefined, sender, answer) => {
    if (!message?.recorder) return false;
    void recordingRestored.then(() => hearRecorder(message as RecorderMessage, sender)).finally(answer);
    return true;
  });
}
