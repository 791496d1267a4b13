// The events by which the observer and the hooks work together on editors and file pickers.

/** Offsets in a code editor's text, whose line breaks count as one character each. */
export interface CodeSelection {
  from: number;
  to: number;
}

/** Sent to a code editor's element. Its detail is a selection to make, if any. */
export const CODE_QUESTION = 'tabwitness:code';
/** Sent back on the channel, with the editor's text. */
export const CODE_ANSWER = 'tabwitness:code-text';
/** Sent on the channel when the page opens a file picker, and cancelled by the observer if it has files to give. */
export const PICKER_OPENING = 'tabwitness:picker';
