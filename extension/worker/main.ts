// The service worker. Listeners are added before anything is awaited, so a restart misses no event.
import {startConsent} from './consent/start';
import {callForAttention} from './popup/attention';
import {listenForStop} from './consent/stop';
import {dispatch} from './request/dispatch';
import {keepAccessMirrored} from './record/access-mirror';
import {followFocus} from './tab/focus';
import {stayConnected} from './request/host';
import {servePopup} from './popup/serve';
import {listenToTabs} from './tab/events';
import {followRecording} from './teach/follow';

listenToTabs();
followFocus();
followRecording();
startConsent();
listenForStop();
callForAttention();
servePopup();
keepAccessMirrored();
stayConnected(dispatch);
