import {quote} from '../text';

/** One node of the view. A line with no role is plain text. */
export interface Line {
  role: string;
  name: string;
  hint?: string;
  value?: string;
  states?: string[];
}

export const MASK = '••••';
const REF_CHARS = 8;
const DEEPEST = 12;

/** `@e3 button "Save" [disabled]`. Everything that came from the page is quoted. */
export function formatLine({role, name, hint, value, states = []}: Line, ref?: string): string {
  const parts = [ref, role, name && quote(name), hint && `hint:${quote(hint)}`, value && `= ${quote(value)}`];
  return [...parts, ...states.map((state) => `[${state}]`)].filter(Boolean).join(' ');
}

export const indent = (depth: number) => ' '.repeat(Math.min(depth, DEEPEST));

/** What a line takes of a snapshot's budget, before its ref is known. */
export const sizeOf = (line: Line, depth: number, hasRef: boolean) =>
  indent(depth).length + formatLine(line).length + 1 + (hasRef ? REF_CHARS : 0);
