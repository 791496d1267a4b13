import {quote} from './text';

/** One node of the view. A line with no role is plain text. */
export interface Line {
  role: string;
  name: string;
  hint?: string;
  value?: string;
  states?: string[];
}

export const MASK = '••••';
/** What a budget allows for a ref and the space after it. */
export const REF_CHARS = 8;

/** `@e3 button "Save" [disabled]`. Everything that came from the page is quoted. */
export function formatLine({role, name, hint, value, states = []}: Line, ref?: string): string {
  const parts = [ref, role, name && quote(name), hint && `hint:${quote(hint)}`, value && `= ${quote(value)}`];
  return [...parts, ...states.map((state) => `[${state}]`)].filter(Boolean).join(' ');
}
