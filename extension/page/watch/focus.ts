// Whether an action moved the focus or the selection, beyond what aiming at its target does.
import {Describer} from '../describe';
import {encloses, focusedElement} from '../dom';
import {TEXT_FIELDS} from '../view/roles';

function selectionNow(): string {
  const focused = focusedElement();
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    return `${focused.selectionStart ?? ''}-${focused.selectionEnd ?? ''}`;
  }
  const selection = getSelection();
  if (!selection || selection.type === 'None') return '';
  const {anchorOffset, focusOffset, anchorNode, focusNode} = selection;
  return [anchorOffset, focusOffset, anchorNode?.nodeValue?.slice(0, 40), focusNode?.nodeValue?.slice(0, 40)].join('-');
}

function hasRange(): boolean {
  const focused = focusedElement();
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement)
    return focused.selectionStart !== focused.selectionEnd;
  return getSelection()?.type === 'Range';
}

export class FocusChanges {
  private readonly before = {focused: focusedElement(), selection: selectionNow()};

  constructor(
    private readonly target: Element | undefined,
    private readonly usesKeys: boolean,
  ) {}

  /** A click that puts the caret somewhere, or a Tab that selects the next field's text, selects nothing of note. */
  get selectionChanged(): boolean {
    const counts = hasRange() ? !this.hasMoved || !this.usesKeys : this.usesKeys && !this.hasMoved;
    return counts && selectionNow() !== this.before.selection;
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
    return focusedElement() !== this.before.focused;
  }
}
