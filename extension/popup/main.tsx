// One page serves as the popup, the side panel and a full tab.
import {render} from 'preact';
import {App} from './app';
import {onState} from './worker';

const shownAs = new URLSearchParams(location.search).get('as') ?? 'popup';
document.documentElement.dataset.as = shownAs;
onState((state) => render(<App state={state} shownAs={shownAs} />, document.body));
