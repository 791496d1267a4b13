import {wholeCode} from '../act/code';
import {secrets} from '../secrets';
import {codeEditorAround, drawnCode} from '../view/editors';

/** The text of the code editor that the element is, or lies in. */
export function codeIn(element: Element): {text: string; isWhole: boolean} | undefined {
  const editor = codeEditorAround(element);
  if (!editor) return undefined;
  const whole = wholeCode(editor);
  return {text: secrets.hide(whole ?? drawnCode(editor)), isWhole: whole !== undefined};
}
