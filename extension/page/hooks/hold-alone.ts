// For a document that the other hooks are not in, as in a blocked tab that the debugger has let go.
import {holdWrites} from './hold';
import {listen} from './hold-channel';

const stopUnlessHolding = holdWrites();
listen('mode', (mode) => mode === 'off' && stopUnlessHolding());
