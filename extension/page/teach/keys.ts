// Which of a person's key presses are steps. The rest are typing, moving about, or the browser's own shortcuts.
import {fieldKind} from '../act/fields';
import {matches} from '../dom';
import {isSecret} from '../secrets';

/** These act on keys by themselves, and what they do is recorded as a click or a choice. */
export const NATIVE_CONTROLS =
  'a[href], button, summary, select, input:is([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=file])';
const WITH_OPTIONS =
  '[role=combobox], [aria-autocomplete], [aria-activedescendant], [role^=menu], [role=listbox], [role=option], [role=tab], [role=treeitem]';
const EDITING_OR_BROWSING = /^[acfilnprtuvwxyzb\d+=-]$/i;

const hasCommandKey = ({ctrlKey, metaKey, altKey}: KeyboardEvent) => (ctrlKey || metaKey) && !altKey;

export const isCharacter = (event: KeyboardEvent) => /^\S$/u.test(event.key) && !hasCommandKey(event);

function isStep(event: KeyboardEvent, focused?: Element): boolean {
  const {key} = event;
  const field = focused && fieldKind(focused);
  if (event.isComposing || matches(focused, 'select')) return false;
  if (key === 'Escape') return true;
  if (key === 'Enter')
    return hasCommandKey(event) || (field ? /line$|picker/.test(field) : !matches(focused, NATIVE_CONTROLS));
  if (focused && isSecret(focused)) return false;
  if (hasCommandKey(event)) return /^[a-z]$/i.test(key) && !EDITING_OR_BROWSING.test(key);
  if (key === 'ArrowDown' || key === 'ArrowUp') return matches(focused, WITH_OPTIONS);
  return !field && !!focused && !matches(focused, NATIVE_CONTROLS) && /^( |Delete|F2|ArrowLeft|ArrowRight)$/.test(key);
}

/** The press as `press` takes it, if it is a step. */
export function keysOf(event: KeyboardEvent, focused?: Element): string | undefined {
  if (!isStep(event, focused)) return undefined;
  const key = event.key === ' ' ? 'Space' : event.key;
  return [hasCommandKey(event) && 'Mod', event.shiftKey && 'Shift', key].filter(Boolean).join('+');
}
