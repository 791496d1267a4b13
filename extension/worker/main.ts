// The service worker. Listeners are added before anything is awaited, so a restart misses no event.
import {callForAttention} from './consent/attention';
import {noticeBlockedWrites} from './consent/blocked-writes';
import {keepBlocksCurrent} from './consent/draft';
import {listenForStop} from './consent/stop';
import {dispatch} from './dispatch';
import {keepAccessMirrored} from './evidence/access-mirror';
import {followFocus} from './focus';
import {stayConnected} from './host';
import {servePopup} from './popup';
import {listenToTabs} from './tab-events';

listenToTabs();
followFocus();
keepBlocksCurrent();
noticeBlockedWrites();
listenForStop();
callForAttention();
servePopup();
keepAccessMirrored();
stayConnected(dispatch);
