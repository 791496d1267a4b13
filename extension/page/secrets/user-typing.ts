// Runs by itself in each document of a tab that the user has been asked to take over. It tells the worker what goes
// into secret fields, and nothing else, so that the next page cannot repeat it to the agent.
import {USER_TYPING_PORT} from '../../../shared/secrets/services';
import {isField, isSecret, wholeValueOf} from '../secrets';
import {labelReader, type Field} from './surroundings';

const typedIn = new Set<Field>();
const over = new AbortController();
const port = chrome.runtime.connect({name: USER_TYPING_PORT});
port.onDisconnect.addListener(() => over.abort());

function noteInput(event: Event) {
  const [field] = event.composedPath();
  if (isField(field) && !typedIn.has(field) && isSecret(field, labelReader()(field))) typedIn.add(field);
}

/** Not on each keystroke, so that half a password is not learnt as one. */
function report() {
  if (typedIn.size) port.postMessage([...typedIn].map(wholeValueOf));
  typedIn.clear();
}

const options = {capture: true, signal: over.signal};
addEventListener('input', noteInput, options);
for (const type of ['change', 'focusout', 'submit', 'pagehide']) addEventListener(type, report, options);
navigation.addEventListener('navigate', report, options);
