// Where an element would send its form.
import {closest} from '../dom';
import {controlsOf, targetOfForm, writesByGet} from './forms';

export interface Submission {
  method: string;
  url: string;
  /** A POST, or a GET that is more than a search. */
  writes: boolean;
  /** A click submits the form. In a field only Enter does. */
  isButton: boolean;
}

const isSubmitButton = ({type}: HTMLInputElement) => type === 'submit' || type === 'image';

export function submissionOf(element: Element): Submission | undefined {
  const control = closest(element, 'button, input') as HTMLInputElement | undefined;
  const form = control?.form;
  if (!control || !form || control.type === 'button' || control.type === 'reset') return undefined;
  const isButton = isSubmitButton(control);
  const {method, url} = targetOfForm(form, isButton ? control : (controlsOf(form).find(isSubmitButton) ?? null));
  return method === 'DIALOG' ? undefined : {method, url, isButton, writes: method === 'POST' || writesByGet(form)};
}
