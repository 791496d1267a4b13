import {quote} from '../text';

/** One node of the view. A line with no role is plain text. */
export interface Line {
  role: string;
  name: string;
  hint?: string;
  value?: string;
  states?: string[];
  /** What the page says is wrong with an invalid field. */
  error?: string;
  /** Differs once a native list has other options. It is never printed. */
  optionsKey?: string;
}

export const CELL_BORDER = '|';

/** A line as an agent reads it. `Ref` is whatever will become its ref. */
export interface ViewLine<Ref = unknown> extends Line {
  shown?: Ref;
  /** The choices of a list. `moreOptions` counts those that are left out. */
  options?: string[];
  moreOptions?: number;
  /** What a row holds, when it is printed on one line. */
  pieces?: (ViewLine<Ref> | typeof CELL_BORDER)[];
  /** Added, removed or altered, in a list of changes. */
  mark?: '+' | '-' | '~';
  /** Our own words, which go last, in parentheses. */
  note?: string;
  depth?: number;
  /** How many rows a table has. */
  rowCount?: number;
  /** The row names its table's columns. */
  isHeader?: boolean;
  /** The text describes a field that has nothing wrong with it. */
  isHelp?: boolean;
}

/** What a view's `subject` says of its folds, and of its end. */
export const FOLDED = 'lines that are as before, which snapshot prints';
export const THE_REST = 'the rest of the page: continue with cursor';

/** The note on a menu that is folded whole. */
export const AS_BEFORE = 'as before';

export const MASK = '••••';
/** Stands for a ref that is not known yet. */
const ANY_REF = '@e00000';
const DEEPEST = 12;

/** `@e3 button "Save" [disabled]`. Everything that came from the page is quoted. */
export function formatLine({role, name, hint, value, states = [], error}: Line, ref?: string): string {
  const parts = [ref, role, name && quote(name), hint && `hint:${quote(hint)}`, value && `= ${quote(value)}`];
  return [...parts, ...states.map((state) => `[${state}]`), error && `error:${quote(error)}`].filter(Boolean).join(' ');
}

/** Equal for two lines that stand for the same thing in the same state. */
export const keyOfLine = (line: Line) => formatLine(line) + (line.optionsKey ?? '');

const indent = (depth = 0) => ' '.repeat(Math.min(depth, DEEPEST));

/** The whole of a line, with its indent, its mark, what it holds and its note. */
export function formatViewLine<Ref>(line: ViewLine<Ref>, refOf: (shown: Ref) => string): string {
  const {shown, options, moreOptions, pieces, mark, note, depth = 0} = line;
  const head = formatLine(line, shown && refOf(shown));
  const parts = [
    pieces ? `${head}:` : head,
    options && `options:[${options.map(quote).join(',')}${moreOptions ? `,+${moreOptions}` : ''}]`,
    ...(pieces ?? []).map((piece) => (piece === CELL_BORDER ? piece : formatViewLine(piece, refOf))),
    note && `(${note})`,
  ];
  return (mark ? `${mark} ` : '') + indent(depth) + parts.filter(Boolean).join(' ');
}

/** What a line takes of a budget, before its refs are known. */
export const sizeOf = (line: ViewLine) => formatViewLine(line, () => ANY_REF).length + 1;

/** Equal for two lines that say the same, wherever they stand and whatever their refs. */
export function contentOf(line: ViewLine): string {
  const pieces = (line.pieces ?? []).map((piece) => (piece === CELL_BORDER ? piece : keyOfLine(piece)));
  return [keyOfLine(line), ...pieces].join(' ');
}

/** The line itself, and the pieces on it. */
export const partsOf = <Ref>(line: ViewLine<Ref>) => [
  line,
  ...(line.pieces ?? []).filter((piece) => piece !== CELL_BORDER),
];

export const namesOn = (line: ViewLine) => partsOf(line).flatMap(({name, hint}) => name || (hint ?? []));
export const depthOf = ({depth = 0}: ViewLine) => depth;

/** A line that is only our own words. */
export const remark = (note: string, depth = 0): ViewLine<never> => ({role: '', name: '', note, depth});
export const isRemark = (line: ViewLine) => !line.role && !line.name;
