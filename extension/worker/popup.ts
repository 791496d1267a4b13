import browser from 'webextension-polyfill';
import {connection, connectionChanges} from './host';
import {readTimeline, timelineChanges} from './timeline';

export function servePopup() {
  browser.runtime.onConnect.addListener((port) => {
    // The observer shares the extension's messaging, but runs in web pages.
    if (!port.sender?.url?.startsWith(location.origin)) return;
    const closed = new AbortController();
    const tell = () =>
      void readTimeline({limit: 50}).then(({entries}) =>
        port.postMessage({connection, timeline: entries.filter((entry) => 'reply' in entry)}),
      );
    for (const source of [connectionChanges, timelineChanges])
      source.addEventListener('change', tell, {signal: closed.signal});
    port.onDisconnect.addListener(() => closed.abort());
    tell();
  });
}
