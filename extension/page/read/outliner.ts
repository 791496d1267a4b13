// Prints the mirror for an agent to read: one line a row where it can be, and nothing said twice.
import {CELL_BORDER, sizeOf, type ViewLine} from '../../../shared/view/outline';
import {clip, fold, quote} from '../../../shared/text';
import {canScroll} from '../act/scroll';
import {Describer, type Shown} from '../describe';
import {matches} from '../dom';
import {secrets} from '../secrets';
import {itemsOf, type Printed, type Skip} from '../view/lines';
import {textOf} from '../view/names';
import {CELLS, CONTROLS, DIALOGS, GROUPS, LANDMARKS} from '../view/roles';
import {isSmall} from '../view/rows';
import {childrenOf, type ViewNode} from '../view/tree';
import {isAside, isNoise, isParked, withoutCaptions} from './noise';

export interface OutlineLine extends ViewLine<Shown> {
  /** The frame that it holds. */
  frame?: string;
  /** It comes after all that is on screen. */
  isOffScreen?: boolean;
}

type Pieces = NonNullable<Printed['pieces']>;

const LINE_CHARS = 700;
const MOST_OPTIONS = 12;
const ADDRESSABLE = new Set(['canvas', 'frame', 'table', 'grid', 'video', 'dialog', 'alertdialog', 'region']);
/** These need lines of their own, for what they hold. */
const BLOCKS = GROUPS.union(LANDMARKS)
  .union(DIALOGS)
  .union(new Set(['row', 'listitem', 'table', 'grid', 'frame', 'canvas']));
/** These often hold one control of the same name. */
const WRAPPERS = new Set(['menuitem', 'treeitem', 'tab', 'heading']);

const isControl = ({facts, operable}: ViewNode) => operable || CONTROLS.has(facts.role);
export const deservesRef = (node: ViewNode) => isControl(node) || ADDRESSABLE.has(node.facts.role);
const isPiece = (piece: Pieces[number]) => piece !== CELL_BORDER;

/** A form that only wraps a row's button is not printed, and neither is a list inside a cell. */
const isBlock = ({facts: {role, label}, element}: ViewNode, within: string) =>
  BLOCKS.has(role) &&
  !(role === 'form' && !label) &&
  !(within === 'row' && (role === 'list' || role === 'listitem')) &&
  !matches(element, 'select');

export class Outliner extends Describer {
  private readonly lineChars: number;
  /** The actions that the row before showed on hover. */
  private lastParked = '';

  /** A brief outline leaves out what is not on the page for a person to see. `chars` is the reply's budget. */
  constructor(
    private readonly isBrief = false,
    chars = Infinity,
  ) {
    super();
    this.lineChars = Math.min(LINE_CHARS, chars / 2);
  }

  override leavesOut = (printed: Printed) => isNoise(printed, this) || (this.isBrief && isAside(printed));

  override *print(node: ViewNode, depth = 0, muted = false, skip?: Skip): Generator<Printed> {
    const {role} = node.facts;
    if (this.isBrief && role === 'row' && repeatsHeader(node)) return;
    const isRow = role === 'row' || role === 'listitem';
    const mayJoin = !muted && (isRow || WRAPPERS.has(role)) && !!node.element.firstElementChild;
    const own = mayJoin && isSmall(node, undefined, (each) => isBlock(each, role)) && this.ownLine(node);
    const head = own && {line: own, node, depth, isOwn: true};
    const joined = head && (isRow ? this.asRow(head) : this.asWrapper(head));
    yield* joined || super.print(node, depth, muted, skip);
  }

  /** With its refs, and what else only a printed line needs. */
  toLine({line, node, depth, isOwn, pieces, note, isOffScreen}: Printed): OutlineLine {
    if (!isOwn) return {...line, depth, note, isOffScreen, isHelp: this.isHelp(node) || undefined};
    const scrolls = node.facts.boxed && canScroll(node.element);
    return {
      ...line,
      ...(this.isBrief && node.facts.role === 'combobox' ? {} : this.optionsOf(node)),
      depth,
      note,
      isOffScreen,
      isHeader:
        (node.facts.role === 'row' && childrenOf(node).filter(({facts}) => facts.role === 'columnheader').length > 1) ||
        undefined,
      rowCount: rowCountOf(node),
      states: scrolls ? [...(line.states ?? []), 'scrollable'] : line.states,
      shown: deservesRef(node) || scrolls ? this.shown(node) : undefined,
      frame: this.frameOf(node),
      pieces: pieces?.map((piece) => (isPiece(piece) ? this.toLine({...piece, depth: 0}) : piece)),
    };
  }

  private isHelp({element}: ViewNode): boolean {
    if (!this.isBrief || !element.id || matches(element, '[role=alert], [class*=error], [class*=invalid]'))
      return false;
    const field = element.parentElement?.querySelector(`[aria-describedby~="${CSS.escape(element.id)}"]`);
    return !!field && field.ariaInvalid !== 'true';
  }

  optionsOf({element}: ViewNode): Pick<OutlineLine, 'options' | 'moreOptions'> {
    if (!(element instanceof HTMLSelectElement)) return {};
    const offered = [...element.options].filter(({hidden, disabled, label}) => !hidden && !disabled && label);
    const most = Math.min(MOST_OPTIONS, Math.floor(this.lineChars / 40));
    const options = offered.slice(0, most).map(({label}) => clip(secrets.hide(label), 40));
    return options.length ? {options, moreOptions: offered.length - options.length} : {};
  }

  private inside(node: ViewNode, muted = false): Printed[] {
    return [...withoutCaptions(this.printItems(node, itemsOf(node), 0, muted))];
  }

  /** `menuitem "Reply"` around `button "Reply"` is the button. A heading, or a wrapper with states, shares its line. */
  private asWrapper(head: Printed): Printed[] | undefined {
    const {line, node, depth} = head;
    if (!childrenOf(node).length || !line.name) return undefined;
    const inner = this.inside(node, this.saysItsText(node, line));
    const [first] = inner;
    if (!first?.isOwn || !isControl(first.node) || fold(first.line.name) !== fold(line.name)) return undefined;
    if (!line.states?.length) return inner.map((each) => ({...each, depth: depth + each.depth}));
    return [{...head, line: {...line, name: ''}, pieces: inner}];
  }

  /** A cell is its content, unless the cell itself has something to tell or to operate. */
  private piecesOfCell(cell: ViewNode): Printed[] {
    if (!CELLS.has(cell.facts.role)) return [...withoutCaptions(this.print(cell))];
    const inner = this.inside(cell);
    const line = cell.facts.states || cell.operable ? this.ownLine(cell) : undefined;
    const holdsControl = inner.some(({node, isOwn}) => isOwn && isControl(node));
    if (!line || !(cell.facts.states || (cell.operable && !holdsControl))) return inner;
    const own = {line, node: cell, depth: 0, isOwn: true};
    return holdsControl ? [{...own, line: {...line, name: '', hint: undefined}}, ...inner] : [...this.print(cell)];
  }

  private piecesOfRow(row: ViewNode): Pieces {
    const hasCells = row.facts.role === 'row' && row.parts.every((part) => typeof part !== 'string' || !part.trim());
    if (!hasCells || !childrenOf(row).some(({facts}) => CELLS.has(facts.role))) return this.inside(row);
    const cells = childrenOf(row).map((cell) => ({cell, pieces: this.piecesOfCell(cell)}));
    // In a form that a table lays out, the first cell only labels the field in the second.
    const [first, second] = cells;
    const isCaption = cells.length === 2 && first?.pieces.length === 1 && !first.pieces[0]?.line.role;
    const fieldName = second?.pieces.find(({node}) => node.facts.live)?.line.name;
    if (isCaption && fieldName === first.pieces[0]?.line.name) first.pieces = [];
    // Empty cells keep the others in their columns. A label that was left out is no column.
    const from = first && !first.pieces.length && textOf(first.cell) ? 1 : 0;
    const to = cells.findLastIndex(({pieces}) => pieces.length);
    return cells.slice(from, to + 1).flatMap(({pieces}, at): Pieces => (at ? [CELL_BORDER, ...pieces] : pieces));
  }

  private asRow(head: Printed): Printed[] | undefined {
    const {line, node, depth} = head;
    const items = itemsOf(node);
    if (items.every((item) => typeof item === 'string') || this.saysItsText(node, line)) return undefined;
    const all = this.piecesOfRow(node);
    const parked = this.isBrief
      ? all.filter(isPiece).filter((each) => each.isOwn && isControl(each.node) && isParked(each.node))
      : [];
    const pieces = all.filter((piece) => !isPiece(piece) || !parked.includes(piece));
    const [only, another] = pieces.filter(isPiece);
    const isBare = !line.name && !line.states?.length && !parked.length;
    if (isBare && !only) return [];
    if (isBare && only && !another && (only.isOwn || line.role === 'listitem')) return [{...only, depth}];
    const size = pieces.reduce(
      (sum, piece) => sum + (isPiece(piece) ? sizeOf({...piece.line, shown: piece.isOwn}) : 2),
      0,
    );
    if (!only || size > this.lineChars || pieces.some((piece) => isPiece(piece) && piece.line.name.includes('\n')))
      return undefined;
    // Its ref says that it can be clicked.
    const states = line.states?.filter((state) => state !== 'clickable');
    return [{...head, line: {...line, states}, pieces, note: this.noteOn(parked)}];
  }

  private noteOn(parked: Printed[]): string | undefined {
    if (!parked.length) return undefined;
    const names = parked.map(({node, line}) => textOf(node) || line.name).join(', ');
    const isKnown = names === this.lastParked;
    this.lastParked = names;
    return isKnown ? `${parked.length} on hover` : `on hover: ${quote(clip(names, 100))}`;
  }
}

/** The rows that are drawn, without those of the table's foot. */
export function rowCountOf(table: ViewNode): number | undefined {
  if (table.element.localName !== 'table') return undefined;
  const parts = childrenOf(table).filter(({element}) => matches(element, 'thead, tbody, tr'));
  return parts.reduce((sum, part) => sum + (part.facts.role === 'row' ? 1 : childrenOf(part).length), 0);
}

/** A table's foot that is its head again. */
function repeatsHeader({element}: ViewNode): boolean {
  if (element.parentElement?.localName !== 'tfoot') return false;
  const header = element.closest('table')?.tHead;
  return !!header && fold(header.textContent) === fold(element.textContent);
}
