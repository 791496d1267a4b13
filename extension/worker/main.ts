// The service worker. Listeners are added before anything is awaited, so a restart misses no event.
import {dispatch} from './dispatch';
import {followFocus} from './focus';
import {stayConnected} from './host';
import {serveLedger} from './ledger-port';
import {servePopup} from './popup';
import {listenToTabs} from './tab-events';

listenToTabs();
followFocus();
servePopup();
serveLedger();
stayConnected(dispatch);
