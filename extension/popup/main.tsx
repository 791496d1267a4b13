// One page serves as the popup, the side panel and a full tab.
import {render} from 'preact';
import {App} from './app';
import {ignoreRepeatedPresses, keepFocus} from './guards';
import {on} from './worker';

const shownAs = new URLSearchParams(location.search).get('as') ?? 'popup';
document.documentElement.dataset.as = shownAs;
ignoreRepeatedPresses();
keepFocus();
on('state', (state) => render(<App state={state} shownAs={shownAs} />, document.body));
