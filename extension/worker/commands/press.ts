import {parseKeys, touchesClipboard, type Chord} from '../../../shared/action/keys';
import {holdFileChooser} from '../action/file-chooser';
import {defineAction} from '../action/pipeline';
import {pressUnderConsent} from '../consent/roaming-keys';
import {locateOrFocused} from '../view/locate';

const EDITING = /^(.|Backspace|Delete|Home|End|Arrow(Left|Right))$/u;

/** A key that only writes or moves the caret in a field. Anything else may be a shortcut that sends. */
function onlyEdits({modifiers, key}: Chord): boolean {
  const commands = modifiers.filter((modifier) => modifier !== 'Shift');
  return commands.length ? key.key === 'a' && commands.length === 1 && commands[0] !== 'Alt' : EDITING.test(key.key);
}

export const press = defineAction<'press'>({
  subject: (call) => locateOrFocused(call, call.args, 'keys'),
  level({field}, {args}) {
    const chords = parseKeys(args.keys);
    if (chords.some(touchesClipboard)) return 'process';
    return field && field !== 'picker' && field !== 'slider' && chords.every(onlyEdits) ? 'local_state' : 'external';
  },
  async perform({action, element, args}) {
    holdFileChooser(action, element);
    if (args.target) await action.focus(element, 'keys');
    else await action.arm('keys', element);
    await pressUnderConsent(action, element, parseKeys(args.keys));
  },
});
