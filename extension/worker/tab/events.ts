// Routes Chrome's events to the agents' tabs. Any other tab's events end here.
import {agentChanges, agents, agentsRestored, ownerOf, tabWithId} from '../request/agents';
import {canRead, recordRead} from '../consent/reading';
import {dropMootQuestions} from '../consent/queue';
import {ignore} from '../request/deadline';
import {returnFocus} from './focus';
import {keepDocumentRequest} from './document-requests';
import {Download} from './downloads';
import {noteOpener, returnToOpener} from './openers';
import {hearTools} from './page-tools';
import {hearChallenge, hearDestination, hearPrompts} from './prompts';
import type {DebuggerEvent} from './protocol';
import {followSiteAccess} from './site-access';
import type {Tab} from './tab';

/** By the address that each was opened with. */
const recentlyOpened = new Map<string, Tab>();

async function adoptOpened({sourceTabId, tabId, url}: chrome.webNavigation.WebNavigationSourceCallbackDetails) {
  await agentsRestored;
  const agent = ownerOf(sourceTabId);
  const opener = agent?.tabs.get(sourceTabId);
  // A tab that has been let go is in the user's hands, and so is what they open from it.
  if (!agent || !opener?.session.isAttached) return;
  noteOpener(agent.adopt(tabId), opener);
  recentlyOpened.set(url, opener);
  setTimeout(() => recentlyOpened.delete(url), 30_000);
  opener.happenings.tabs.push(tabId);
  opener.happenings.awaitedUntil = 0;
  opener.notify();
  await returnFocus(tabId, sourceTabId).catch(ignore);
}

/** A link that opens a tab only to download something: the download is the opener's. */
function claimDownload({url, finalUrl}: chrome.downloads.DownloadItem) {
  const opener = recentlyOpened.get(url);
  recentlyOpened.delete(url);
  opener?.happenings.downloads.push(new Download(url, finalUrl.split(/[?#]/)[0]?.split('/').pop() ?? ''));
  opener?.notify();
}

function hear(tabId: number, event: DebuggerEvent) {
  const agent = ownerOf(tabId);
  const tab = agent?.tabs.get(tabId);
  if (!agent || !tab) return;
  if (event.method === 'Page.javascriptDialogOpening') {
    // An open dialog is quoted in every refusal, and its words are its site's content.
    const origin = tab.frames.originOf(tab.frames.byId.get(event.params.frameId) ?? tab.main);
    if (canRead(agent, origin)) recordRead(agent, origin);
    else Object.assign(event.params, {message: '', defaultPrompt: ''});
  }
  hearPrompts(tab, event);
  hearTools(tab, event);
  tab.hear(event);
  if (event.method === 'Page.frameNavigated') keepDocumentRequest(tab);
  if (event.method === 'Page.frameNavigated' || event.method === 'Page.frameDetached') dropMootQuestions();
}

function filmHiddenTabs() {
  for (const {tabs} of agents.values())
    for (const {session} of tabs.values()) if (session.isAttached) void session.filmIfHidden();
}

function hearClosed(tabId: number) {
  const agent = ownerOf(tabId);
  const tab = agent?.tabs.get(tabId);
  if (!agent || !tab) return;
  agent.disown(tabId);
  returnToOpener(agent, tab);
  tab.state = 'closed';
  tab.notify();
}

/** The debugger is not told that a request waits for a password, or that it was redirected to another app. */
function listenForPrompts() {
  const urls = ['http://*/*', 'https://*/*'];
  const onChallenge = ({tabId, type}: chrome.webRequest.OnAuthRequiredDetails) => {
    const tab = tabWithId(tabId);
    if (tab && type !== 'main_frame') hearChallenge(tab).catch(ignore);
    return undefined;
  };
  const onRedirect = ({tabId, redirectUrl}: chrome.webRequest.OnBeforeRedirectDetails) => {
    const tab = tabWithId(tabId);
    if (tab) hearDestination(tab, redirectUrl);
  };
  chrome.webRequest.onAuthRequired.addListener(onChallenge, {urls});
  chrome.webRequest.onBeforeRedirect.addListener(onRedirect, {urls, types: ['main_frame', 'sub_frame']});
}

export function listenToTabs() {
  followSiteAccess();
  listenForPrompts();
  chrome.tabs.onActivated.addListener(filmHiddenTabs);
  chrome.windows.onFocusChanged.addListener(filmHiddenTabs);
  agentChanges.addEventListener('change', dropMootQuestions);
  chrome.debugger.onEvent.addListener(({tabId = 0, sessionId}, method, params) =>
    hear(tabId, {method, params, sessionId} as DebuggerEvent),
  );
  chrome.debugger.onDetach.addListener(({tabId}) => tabWithId(tabId)?.detached());
  chrome.webNavigation.onCreatedNavigationTarget.addListener((details) => void adoptOpened(details));
  chrome.downloads.onCreated.addListener(claimDownload);

  chrome.tabs.onRemoved.addListener(hearClosed);
  chrome.tabs.onUpdated.addListener((tabId, {discarded}) => {
    const tab = tabWithId(tabId);
    if (!tab || !discarded) return;
    tab.state = 'discarded';
    tab.notify();
  });
  // Discarding a tab can give it a new id.
  chrome.tabs.onReplaced.addListener((newId, oldId) => {
    const agent = ownerOf(oldId);
    if (!agent) return;
    agent.disown(oldId);
    const tab = agent.adopt(newId, {group: false});
    if (agent.current === oldId) agent.use(tab);
  });
}
