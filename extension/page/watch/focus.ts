// Whether an action moved the focus or the selection, beyond what aiming at its target does.
import {Describer} from '../describe';
import {encloses, focusedElement} from '../dom';
import {TEXT_FIELDS} from '../view/roles';

/** The ends of the selection. An email or number field gives no offsets, but its selected text can be read. */
function selectionNow(): unknown[] {
  const focused = focusedElement();
  const selection = getSelection();
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement)
    return [focused.selectionStart ?? selection?.toString(), focused.selectionEnd];
  return [selection?.anchorOffset, selection?.focusOffset, selection?.anchorNode, selection?.focusNode];
}

function hasRange(): boolean {
  const focused = focusedElement();
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement)
    return focused.selectionStart !== focused.selectionEnd || !!getSelection()?.toString();
  return getSelection()?.type === 'Range';
}

export class FocusChanges {
  private readonly focusedBefore = focusedElement();
  private selected = {in: focusedElement(), ends: selectionNow()};

  constructor(
    private readonly target: Element | undefined,
    private readonly usesKeys: boolean,
  ) {}

  /** For keys, once their target has the focus. */
  rememberSelection() {
    this.selected = {in: focusedElement(), ends: selectionNow()};
  }

  /** A click that puts the caret somewhere, or a Tab that selects the next field's text, selects nothing of note. */
  get selectionChanged(): boolean {
    const counts = this.usesKeys ? focusedElement() === this.selected.in : hasRange();
    return counts && selectionNow().some((end, index) => end !== this.selected.ends[index]);
  }

  get hidesCaret(): boolean {
    const focused = focusedElement();
    return focused instanceof HTMLInputElement && /^(email|number)$/.test(focused.type);
  }

  /** What has the focus, if that was the point of the action or it went somewhere other than the target. */
  get arrival(): {element: Element; isElsewhere: boolean} | undefined {
    const {target} = this;
    const element = focusedElement();
    if (!element || !document.hasFocus()) return undefined;
    const {role} = new Describer().nodeOf(element).facts;
    // A frame speaks for the focus inside it.
    if (role === 'frame') return undefined;
    const isElsewhere = !(target && (encloses(target, element) || encloses(element, target)));
    const isClickedField = TEXT_FIELDS.has(role) && !this.usesKeys;
    const counts = isClickedField ? this.hasMoved || element === target : this.hasMoved && isElsewhere;
    return counts ? {element, isElsewhere} : undefined;
  }

  private get hasMoved() {
    return focusedElement() !== this.focusedBefore;
  }
}
