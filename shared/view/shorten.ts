// An action's view of a large page is a first look: it says what is there, and leaves the details to `snapshot`.
import {clip, count, quote} from '../text';
import {CELL_BORDER, contentOf, depthOf, isRemark, partsOf, remark, sizeOf, type ViewLine} from './outline';
import type {Folded} from './runs';

/** A table shows its header and this many rows, and then more while they are short. */
const ROWS = {least: 3, chars: 400};
const HELP_CHARS = 50;
const FEW_REFS = 2;
const PLAIN_STATES = new Set(['unchecked', 'collapsed', 'haspopup']);
const COMMON_CONTROLS = new Set(['button', 'link', 'combobox']);

type Piece<Ref> = ViewLine<Ref> | typeof CELL_BORDER;

/** Heading levels, and that a link or a closed menu has a popup, are details. */
function withFewerDetails<Ref>(line: ViewLine<Ref>): ViewLine<Ref> {
  const {role, name, states, pieces, isHelp} = line;
  const isPopupPlain = role === 'link' || states?.includes('collapsed');
  return {
    ...line,
    name: isHelp ? clip(name, HELP_CHARS) : name,
    states: states?.filter((state) => !state.startsWith('level') && !(state === 'haspopup' && isPopupPlain)),
    pieces: pieces?.map((piece) => (piece === CELL_BORDER ? piece : withFewerDetails(piece))),
  };
}

/** Joins neighbouring texts, and the cell borders between them, into one quotation. */
function joinTexts<Ref>(pieces: Piece<Ref>[]): Piece<Ref>[] {
  const isText = (piece?: Piece<Ref>): piece is ViewLine<Ref> => !!piece && piece !== CELL_BORDER && !piece.role;
  const joined: Piece<Ref>[] = [];
  for (const piece of pieces) {
    const hasBorder = joined.at(-1) === CELL_BORDER;
    const before = joined.at(hasBorder ? -2 : -1);
    if (isText(piece) && isText(before)) {
      const name = [before.name, piece.name].join(hasBorder ? ' | ' : ', ');
      joined.splice(hasBorder ? -2 : -1, 2, {role: '', name});
    } else joined.push(piece);
  }
  return joined;
}

/** The row's words, with refs only for its first link and for controls that hold something. */
function asWords<Ref>(row: ViewLine<Ref>, keepsLink: boolean): ViewLine<Ref> {
  if (!row.pieces || partsOf(row).filter(({shown}) => shown).length <= FEW_REFS) return row;
  const link = keepsLink && partsOf(row).find(({role}) => role === 'link');
  const pieces = row.pieces.flatMap((piece): Piece<Ref>[] => {
    if (piece === CELL_BORDER || piece === link) return [piece];
    const {role, name, hint, value, states = []} = piece;
    if (value || role === 'textbox' || states.some((state) => !PLAIN_STATES.has(state))) return [piece];
    const words = name || hint;
    return words && role !== 'checkbox' ? [{role: '', name: words}] : [];
  });
  return {...row, pieces: joinTexts(pieces), note: undefined};
}

export interface Shortened<Each> {
  lines: Folded<Each>[];
  /** Rows that were left for the cursor, each run after the line of its table. */
  cut: Each[];
}

/** A row with a field in it is a part of a form, and one that takes several lines cannot be shortened. */
const isRecord = (line: ViewLine) =>
  line.role === 'row' && !!(line.pieces ?? line.name) && !partsOf(line).some(({role}) => role === 'textbox');

function shortenTable<Each extends ViewLine>(
  head: Folded<Each>,
  lines: Folded<Each>[],
  known: Set<string>,
): Shortened<Each> {
  const header = lines.find(({line}) => isRecord(line))?.covers[0];
  const isKnown = !!header && known.has(contentOf(header));
  const kept = [head];
  let [rows, chars] = [0, 0];
  for (const [at, each] of lines.entries()) {
    const {line, covers} = each;
    if (!isRecord(line)) {
      kept.push(each);
      rows += covers.filter(({role}) => role === 'row').length;
      continue;
    }
    // The first record of a table that is new to the agent shows which controls each has.
    const row = rows < 2 && !isKnown ? line : asWords(line, rows > 0);
    if (rows) chars += sizeOf(row);
    if (rows > ROWS.least && chars > ROWS.chars) {
      const left = (head.line.rowCount ?? 0) - rows;
      kept.push({line: remark(`… ${left > 0 ? count(left, 'more row') : 'more rows'}`, line.depth), covers: []});
      const rest = lines.slice(at).flatMap((later) => later.covers.filter((covered) => !isRemark(covered)));
      return {lines: kept, cut: [...head.covers.map((table) => ({...table, note: 'continued'})), ...rest]};
    }
    kept.push({line: row as Each, covers});
    rows++;
  }
  return {lines: kept, cut: []};
}

function shortenTables<Each extends ViewLine>(lines: Folded<Each>[], known: Set<string>): Shortened<Each> {
  const at = lines.findIndex(({line}) => line.role === 'table' || line.role === 'grid');
  const head = lines[at];
  if (!head) return {lines, cut: []};
  const next = lines.findIndex(({line}, index) => index > at && depthOf(line) <= depthOf(head.line));
  const end = next < 0 ? lines.length : next;
  const table = shortenTable(head, lines.slice(at + 1, end), known);
  const rest = shortenTables(lines.slice(end), known);
  return {lines: [...lines.slice(0, at), ...table.lines, ...rest.lines], cut: [...table.cut, ...rest.cut]};
}

/** Controls that the agent has met on this site, or further up, are only named. */
function nameKnownControls<Each extends ViewLine>(lines: Folded<Each>[], known: Set<string>): Folded<Each>[] {
  const result: Folded<Each>[] = [];
  const met = new Set(known);
  let run: Folded<Each>[] = [];
  const endRun = () => {
    const note = `as before: ${run.map(({line}) => quote(clip(line.name, 30))).join(', ')}`;
    const line = remark(note, run[0]?.line.depth);
    result.push(...(run.length > 1 ? [{line, covers: run.flatMap(({covers}) => covers)}] : run));
    run = [];
  };
  for (const each of lines) {
    const {role, name, depth} = each.line;
    const content = contentOf(each.covers[0] ?? each.line);
    const isKnown = COMMON_CONTROLS.has(role) && !!name && met.has(content);
    met.add(content);
    if (!isKnown || depth !== run[0]?.line.depth) endRun();
    (isKnown ? run : result).push(each);
  }
  endRun();
  return result;
}

/** `known` holds the content of the lines that the agent has been shown on this site, and that no change has touched. */
export function shorten<Each extends ViewLine>(lines: Folded<Each>[], known: Set<string>): Shortened<Each> {
  const plain = lines.map(({line, covers}) => ({line: withFewerDetails(line) as Each, covers}));
  const {lines: kept, cut} = shortenTables(plain, known);
  return {lines: nameKnownControls(kept, known), cut};
}
