// An action's view of a large page is a first look: it says what is there, and leaves the details to `snapshot`.
import {clip, count, quote} from '../text';
import {
  AS_BEFORE,
  CELL_BORDER,
  contentOf,
  depthOf,
  isRemark,
  namesOn,
  partsOf,
  remark,
  sizeOf,
  type ViewLine,
} from './outline';
import type {Folded} from './runs';
import {MENUS, regionFinder} from './sections';

/** A table shows its header and this many rows, and then more while they are short. */
const ROWS = {least: 3, chars: 200};
const HELP_CHARS = 50;
const NAME_CHARS = 40;
const FEW_REFS = 2;
/** Fewer items of a menu than this keep their refs. */
const MENU_ITEMS = 4;
const PLAIN_STATES = new Set(['collapsed', 'haspopup']);
const COMMON_CONTROLS = new Set(['button', 'link', 'combobox']);

type Piece<Ref> = ViewLine<Ref> | typeof CELL_BORDER;

const isLongHelp = ({isHelp, name}: ViewLine) => !!isHelp && name.length > HELP_CHARS;

/** Heading levels, and that a link or a closed menu has a popup, are details. */
function withFewerDetails<Ref>(line: ViewLine<Ref>): ViewLine<Ref> {
  const {role, states, pieces} = line;
  const isPopupPlain = role === 'link' || states?.includes('collapsed');
  return {
    ...line,
    states: states?.filter((state) => !state.startsWith('level') && !(state === 'haspopup' && isPopupPlain)),
    pieces: pieces
      ?.filter((piece) => piece === CELL_BORDER || !isLongHelp(piece))
      .map((piece) => (piece === CELL_BORDER ? piece : withFewerDetails(piece))),
  };
}

/** Joins neighbouring texts, and the cell borders between them, into one quotation. */
function joinTexts<Ref>(pieces: Piece<Ref>[]): Piece<Ref>[] {
  const isText = (piece?: Piece<Ref>): piece is ViewLine<Ref> =>
    !!piece && piece !== CELL_BORDER && !piece.role && !piece.hint;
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

/**
 * The row's words, with refs only for controls that hold something, and for a record's first link.
 * The first record of a new table also shows how a record is chosen, and what it offers on hover.
 */
function asWords<Ref>(row: ViewLine<Ref>, place: 'header' | 'example' | 'record'): ViewLine<Ref> {
  if (!row.pieces || partsOf(row).filter(({shown}) => shown).length <= FEW_REFS) return row;
  const inside = partsOf(row).slice(1);
  const isSelector = (piece: ViewLine<Ref>) =>
    piece === inside[0] && piece.role === 'checkbox' && piece.states?.join() === 'unchecked';
  // With a ref on it, the line still works as a target.
  const main = inside.find(({role}) => role === 'link') ?? inside.find((piece) => piece.shown && !isSelector(piece));
  const pieces = row.pieces.flatMap((piece): Piece<Ref>[] => {
    if (piece === CELL_BORDER || (piece === main && place !== 'header')) return [piece];
    const {role, name, hint, value, states = []} = piece;
    if (place === 'example' && role && role !== 'link') return [piece];
    if (isSelector(piece)) return [];
    if (value || states.some((state) => !PLAIN_STATES.has(state))) return [piece];
    return name || hint ? [{role: '', name, hint}] : [];
  });
  return {...row, pieces: joinTexts(pieces), note: place === 'example' ? row.note : undefined};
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
  const first = header?.isHeader ? 1 : 0;
  const kept = [head];
  let [rows, chars] = [0, 0];
  for (const [at, each] of lines.entries()) {
    const {line, covers} = each;
    if (!isRecord(line)) {
      kept.push(each);
      rows += covers.filter(({role}) => role === 'row').length;
      continue;
    }
    const isExample = rows === first && !isKnown;
    const row = asWords(line, rows < first ? 'header' : isExample ? 'example' : 'record');
    if (rows > first) chars += sizeOf(row);
    if (rows >= first + ROWS.least && chars > ROWS.chars) {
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

/** Puts each run of at least `fewest` lines that `pick` takes on one line, as names alone. */
function asNames<Each extends ViewLine>(
  lines: Folded<Each>[],
  title: string,
  fewest: number,
  pick: (each: Folded<Each>) => boolean,
): Folded<Each>[] {
  const result: Folded<Each>[] = [];
  let run: Folded<Each>[] = [];
  const endRun = () => {
    const names = run.map(({line}) => quote(clip(line.name || line.role, NAME_CHARS)));
    const line = remark(`${title}: ${names.join(', ')}`, run[0]?.line.depth);
    result.push(...(run.length >= fewest ? [{line, covers: run.flatMap(({covers}) => covers)}] : run));
    run = [];
  };
  for (const each of lines) {
    const isPicked = pick(each);
    if (!isPicked || each.line.depth !== run[0]?.line.depth) endRun();
    (isPicked ? run : result).push(each);
  }
  endRun();
  return result;
}

/** What the agent has met before, what it cannot use, and the plain items of menus need no refs. */
function withFewerRefs<Each extends ViewLine>(lines: Folded<Each>[], known: Set<string>): Folded<Each>[] {
  const met = new Set(known);
  const isMet = ({line, covers}: Folded<Each>) => {
    const content = contentOf(covers[0] ?? line);
    const wasMet = COMMON_CONTROLS.has(line.role) && !!line.name && met.has(content);
    met.add(content);
    return wasMet || line.note === AS_BEFORE;
  };
  const isDisabled = ({line}: Folded<Each>) =>
    line.role === 'button' && !!line.name && line.states?.join() === 'disabled';
  // A name that two controls share would not do as a target.
  const names = lines.flatMap(({covers}) => covers.flatMap(namesOn));
  const menuItemFinder = (role: string) => {
    const isInMenu = regionFinder(MENUS);
    return ({line}: Folded<Each>) =>
      isInMenu(line) &&
      line.role === role &&
      !line.states?.length &&
      !!line.name &&
      names.indexOf(line.name) === names.lastIndexOf(line.name);
  };
  const usable = asNames(asNames(lines, AS_BEFORE, 2, isMet), 'disabled', 2, isDisabled);
  return asNames(
    asNames(usable, 'links', MENU_ITEMS, menuItemFinder('link')),
    'buttons',
    MENU_ITEMS,
    menuItemFinder('button'),
  );
}

/** `known` holds the content of the lines that the agent has been shown on this site, and that no change has touched. */
export function shorten<Each extends ViewLine>(lines: Folded<Each>[], known: Set<string>): Shortened<Each> {
  const plain = lines
    .filter(({line}) => !isLongHelp(line))
    .map(({line, covers}) => ({line: withFewerDetails(line) as Each, covers}));
  const {lines: kept, cut} = shortenTables(plain, known);
  return {lines: withFewerRefs(kept, known), cut};
}
