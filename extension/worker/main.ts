// The service worker. Listeners are added before anything is awaited, so a restart misses no event.
import {dispatch} from './dispatch';
import {followFocus} from './focus';
import {stayConnected} from './host';
import {servePopup} from './popup';
import {listenToTabs} from './tab-events';

listenToTabs();
followFocus();
servePopup();
stayConnected(dispatch);
