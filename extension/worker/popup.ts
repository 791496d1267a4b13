import browser from 'webextension-polyfill';
import {connection, connectionChanges} from './host';
import {timeline, timelineChanges} from './timeline';

export function servePopup() {
  browser.runtime.onConnect.addListener((port) => {
    // The observer shares the extension's messaging, but runs in web pages.
    if (!port.sender?.url?.startsWith(location.origin)) return;
    const closed = new AbortController();
    const tell = () => port.postMessage({connection, timeline});
    for (const source of [connectionChanges, timelineChanges])
      source.addEventListener('change', tell, {signal: closed.signal});
    port.onDisconnect.addListener(() => closed.abort());
    tell();
  });
}
