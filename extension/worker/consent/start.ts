// Adds the listeners that keep site access in force between calls.
import {agentChanges} from '../request/agents';
import {hearFailure} from './blocked-writes';
import {consentChanges} from './changes';
import {followTabs, hearSocket} from './follow-tabs';
import {policy} from './grants';
import {guards} from './guards';
import {serveHeldWrites} from './held-writes';
import {endCallsThatLostAccess} from './narrowing';
import {closePasses, usePass} from './passes';
import {stopped} from './stop';
import {followUsersPages} from './users-pages';
import {blocksRestored, enforceSoon} from './write-block';

/** Listens only while an agent has a tab, so that no other browsing passes through here. */
function followRequests() {
  const {onErrorOccurred, onSendHeaders} = chrome.webRequest;
  const isListening = onErrorOccurred.hasListener(hearFailure);
  const urls = ['<all_urls>'];
  if (guards.size && !isListening) {
    onErrorOccurred.addListener(hearFailure, {urls});
    onSendHeaders.addListener(usePass, {urls, types: ['main_frame', 'sub_frame', 'xmlhttprequest', 'ping', 'other']});
    onSendHeaders.addListener(hearSocket, {urls, types: ['websocket']});
  } else if (!guards.size && isListening) {
    onErrorOccurred.removeListener(hearFailure);
    onSendHeaders.removeListener(usePass);
    onSendHeaders.removeListener(hearSocket);
  }
}

export function startConsent() {
  followTabs();
  followUsersPages();
  serveHeldWrites();
  void blocksRestored.then(() => {
    let enforcedPolicy = policy;
    followRequests();
    agentChanges.addEventListener('change', () => {
      if (guards.size) enforceSoon();
    });
    consentChanges.addEventListener('change', () => {
      followRequests();
      if (stopped) closePasses();
      if (policy === enforcedPolicy) return;
      enforcedPolicy = policy;
      endCallsThatLostAccess();
      enforceSoon();
    });
  });
}
