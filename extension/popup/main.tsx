// One page serves as the popup, the side panel and a full tab.
import {render} from 'preact';
import {firstLoad} from './activity/use-activity';
import {App} from './app';
import {ignoreRepeatedPresses, keepFocus} from './guards';
import {on} from './worker';

/** Stop and the questions must not wait for a slow host. */
const MOST_WAIT_MS = 60;

const shownAs = new URLSearchParams(location.search).get('as') ?? 'popup';
document.documentElement.dataset.as = shownAs;
ignoreRepeatedPresses();
keepFocus();

// Drawing the frame and then the activity would cost a second layout and a resize of the window.
const ready = Promise.race([firstLoad, new Promise((done) => setTimeout(done, MOST_WAIT_MS))]);
on('state', (state) => void ready.then(() => render(<App state={state} shownAs={shownAs} />, document.body)));
