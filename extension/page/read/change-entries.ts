// Turns a diff's lines into what a person would point at: a whole row, a card, a message.
import {lineOfChange, type Change, type Diff, type Placed} from '../../../shared/view/diff';
import {formatLine, type Line} from '../../../shared/view/outline';
import {clip} from '../../../shared/text';
import {hasHandle} from '../handles';
import type {Printed} from '../view/lines';
import {textOf} from '../view/names';
import {CONTROLS, DIALOGS, TEXT_FIELDS} from '../view/roles';
import {childrenOf, collect, type ViewNode} from '../view/tree';
import {isPunctuation, saysItWorks, withoutCaptions} from './noise';
import type {OutlineLine, Outliner} from './outliner';

/** When not all fit, the earlier kinds are kept. */
export const KINDS = ['message', 'field', 'new', 'passed', 'gone', 'unchanged'] as const;

/** It is told whole or not at all. Its lines are printed only if it is. */
export interface Entry {
  kind: (typeof KINDS)[number];
  /** What it is about. */
  line: Line;
  row?: ViewNode;
  print: () => OutlineLine[];
}

type Marking = Pick<OutlineLine, 'mark' | 'note'>;

const REDRAWN: Marking = {mark: '~', note: 'redrawn'};
const TEXT_CHARS = 300;
/** Telling noise from news takes time, and a report has room for far fewer entries than this. */
const MOST_TIDIED = 300;
const FEW_MOVES = 2;
const EXCERPT_CHARS = 80;
/** With no name these only give an outline its shape, which a list of changes does not have. */
const SHAPES = new Set(['listitem', 'row', 'article', 'tablist', 'tabpanel', 'toolbar', 'main']);

const isMessage = ({role}: Line) => role === 'alert' || role === 'status' || DIALOGS.has(role);
const saysSomething = ({role, name}: Line) => (name ? !!role || !isPunctuation(name) : !SHAPES.has(role));
const ownerIn = ({place}: Placed<Element>) => place.split(':')[0];

function kindOf({kind, line}: Change<Element>): Entry['kind'] {
  if (kind === 'removed' || kind === 'moved') return 'gone';
  if (isMessage(line)) return 'message';
  if (kind === 'passed') return 'passed';
  return kind === 'updated' || TEXT_FIELDS.has(line.role) ? 'field' : 'new';
}

/** A page may draw the rows of a list in any order, such as last first. */
function withRowsInOrder(entries: Entry[]): Entry[] {
  const queues = new Map<ViewNode | undefined, Entry[]>();
  for (const [list, own] of Map.groupBy(entries, ({row}) => row?.parent)) {
    if (!list || own.length < 2) continue;
    const places = new Map(list.parts.map((part, at) => [part, at]));
    const placeOf = ({row}: Entry) => (row && places.get(row)) ?? 0;
    queues.set(
      list,
      own.sort((a, b) => placeOf(b) - placeOf(a)),
    );
  }
  return entries.map((entry) => queues.get(entry.row?.parent)?.pop() ?? entry);
}

export class EntryMaker {
  private readonly entries: Entry[] = [];
  private readonly changesByRow: Map<Element | undefined, Change<Element>[]>;
  /** Whether each row that has been looked at is told whole. */
  private readonly isWhole = new Map<Element, boolean>();
  /** The rows that have left the page, by their text, less those that were drawn again. */
  private readonly goneByText: Map<string, Element[]>;
  private readonly redrawnRows = new Set<Element>();
  /** The line drawn last, if it was new. */
  private lastNew?: Placed<Element>;
  private readonly announced = new Map<string, boolean>();

  constructor(
    private readonly diff: Diff<Element>,
    private readonly changes: Change<Element>[],
    private readonly outliner: Outliner,
  ) {
    this.changesByRow = Map.groupBy(changes, ({row}) => row);
    const gone = [...diff.rowsBefore.keys()].filter((row) => diff.rowsBefore.get(row) && !this.nodeOf(row));
    this.goneByText = Map.groupBy(gone, (row) => diff.rowsBefore.get(row)?.text ?? '');
  }

  /** What was altered, then what is new in the order it was drawn, then what went. */
  make(): Entry[] {
    const ofKind = (kind: Change<Element>['kind']) => this.changes.filter((change) => change.kind === kind);
    for (const change of ofKind('updated')) this.addUpdate(change);
    for (const block of this.diff.blocks) this.addBlock(block);
    for (const {row} of ofKind('removed')) if (row) this.tellsWhole(row);
    this.addSurvivors();
    for (const change of ofKind('passed')) {
      const {role} = change.line;
      const isOnTheWay = TEXT_FIELDS.has(role) || /^(option|listbox|menu)/.test(role) || saysItWorks(change.line);
      if (!isOnTheWay) this.addLine(change);
    }
    this.addRemovals(ofKind('removed'));
    this.addMoves(ofKind('moved'));
    // Something changed, so something is told, however little it says.
    if (!this.entries.length)
      for (const change of this.changes) if (change.line.name) this.entries.push(this.entryFor(change));
    return [...withoutCaptions(withRowsInOrder(this.entries))];
  }

  private nodeOf(element: Element): ViewNode | undefined {
    const node = this.outliner.nodes.get(element);
    return node?.presence === 'shown' ? node : undefined;
  }

  private entryFor(change: Change<Element>, marking?: Marking): Entry {
    const {kind, line, source} = change;
    const print = () => {
      const told = {...lineOfChange(change), ...marking, name: clip(line.name, TEXT_CHARS)};
      const node = kind === 'removed' || kind === 'passed' ? undefined : this.nodeOf(source);
      if (!node || !line.role || !(node.operable || CONTROLS.has(node.facts.role))) return [told];
      // A cursor may ask long after, and a ref must stand for what its line says.
      const now = CONTROLS.has(node.facts.role) && kind !== 'moved' ? this.outliner.ownLine(node) : undefined;
      const hasNewOptions = change.kind === 'updated' && change.was.optionsKey !== line.optionsKey;
      return [
        {
          ...told,
          ...now,
          ...(hasNewOptions && this.outliner.optionsOf(node)),
          value: kind === 'updated' ? line.value : (now?.value ?? line.value),
          shown: this.outliner.shown(node),
        },
      ];
    };
    return {kind: marking ? 'unchanged' : kindOf(change), line, print};
  }

  private addLine(change: Change<Element>, marking?: Marking) {
    const {kind, line, source} = change;
    const node = kind === 'added' && this.entries.length < MOST_TIDIED ? this.nodeOf(source) : undefined;
    if (!saysSomething(line) || this.isEcho(change)) return;
    if (node && this.outliner.leavesOut({line, node, depth: 0, isOwn: !!line.role})) return;
    // What looked clickable for a moment, while the page was still building it.
    if (kind === 'added' && line.role === 'clickable' && this.outliner.nodes.get(source)?.facts.role !== '') return;
    this.entries.push(this.entryFor(change, marking));
  }

  /** Many pages say a message twice: once to be seen, and once in a live region, to be heard. */
  private isEcho({kind, line, source}: Change<Element>): boolean {
    if (line.role) return false;
    const key = `${kind} ${line.name}`;
    const isLive = !!source.closest('[aria-live]');
    const wasLive = this.announced.get(key);
    this.announced.set(key, isLive);
    return wasLive !== undefined && wasLive !== isLive;
  }

  private addRow(row: ViewNode, kind: Entry['kind'], {mark, note}: Marking, printed?: Printed[]) {
    const print = () =>
      (printed ?? [...withoutCaptions(this.outliner.print(row))]).map((each, at): OutlineLine => {
        const line = this.outliner.toLine(each);
        const notes = [line.note, at === 0 && note].filter(Boolean);
        return {...line, name: clip(line.name, TEXT_CHARS), mark, note: notes.join('; ')};
      });
    this.isWhole.set(row.element, true);
    this.entries.push({kind, line: {role: 'row', name: ''}, row, print});
  }

  private addUpdate(change: Change<Element>) {
    const {kind, line, source, row} = change;
    const node = this.nodeOf(source);
    const isRenamed = kind === 'updated' && change.was.name !== line.name;
    if (node && !line.name && (line.role === 'row' || line.role === 'listitem')) {
      const {note} = lineOfChange(change);
      if (row === source) this.addRow(node, 'field', {mark: '~', note});
      else this.entries.push({kind: 'field', line, print: () => [{...this.outliner.describe(node), mark: '~', note}]});
    } else if (!(row && isRenamed && this.tellsWhole(row))) this.addLine(change);
  }

  private addBlock(block: Placed<Element>[]) {
    const {diff} = this;
    const isMostlyNew = 2 * block.filter(diff.isNew).length > block.length;
    for (const item of block) {
      const {line, source, row} = item;
      const followsNew = !!this.lastNew && ownerIn(this.lastNew) === ownerIn(item);
      this.lastNew = diff.isNew(item) && !row ? item : undefined;
      if (row && this.tellsWhole(row)) continue;
      const before = this.nodeOf(source) && diff.predecessorOf(item);
      const added: Change<Element> = {kind: 'added', line, source};
      // A line that equals one which went from somewhere else is still news where it stands.
      const isElsewhere = !!before && ownerIn(before) !== ownerIn(item) && !this.onlyMoved;
      if (diff.isNew(item) || (before && isMostlyNew) || isElsewhere) this.addLine(added);
      // A value means something else after a new label.
      else if (before && followsNew && !line.role) this.entries.push({...this.entryFor(added, REDRAWN), kind: 'new'});
      else if (before && before.source !== source && CONTROLS.has(line.role) && hasHandle(before.source))
        this.addLine(added, REDRAWN);
    }
  }

  private get onlyMoved() {
    // Moves come last.
    return this.changes[0]?.kind === 'moved';
  }

  /** Adds the row the first time that it is asked about, if it is to be told whole. */
  private tellsWhole(element: Element): boolean {
    const row = this.nodeOf(element);
    if (row && !this.isWhole.has(element)) {
      this.isWhole.set(element, false);
      const before = this.diff.rowsBefore.get(element);
      if (before) this.addAlteredRow(row, before.text);
      else this.addDrawnRow(row);
    }
    return this.isWhole.get(element) ?? false;
  }

  private addAlteredRow(row: ViewNode, textBefore: string) {
    const changes = this.changesByRow.get(row.element) ?? [];
    const lost = changes.flatMap((change) => {
      if (change.kind === 'updated') return change.was.name === change.line.name ? [] : [change.was.name];
      return change.kind === 'removed' && saysSomething(change.line) ? [change.line.name] : [];
    });
    // Its new text may be what another row has lost, and then the two lines have cancelled out.
    const isRewritten = textOf(row) !== textBefore;
    if (!isRewritten && !changes.some(({kind}) => kind === 'added')) return;
    const printed = [...withoutCaptions(this.outliner.print(row))];
    const isOneLine = printed.length === 1;
    const isOnlyText = isOneLine && !printed[0]?.pieces;
    const words = new Set(textOf(row).split(' '));
    const isOnlyAddedTo = !lost.length && textBefore.split(' ').every((word) => words.has(word));
    if (isOnlyText ? changes.some(({kind}) => kind === 'added' || kind === 'updated') : !isOneLine && isOnlyAddedTo)
      return;
    const was = lost.filter(Boolean).join(' ') || (isRewritten && !isOnlyAddedTo ? textBefore : '');
    const note = was ? `was ${formatLine({role: '', name: clip(was, EXCERPT_CHARS)})}` : undefined;
    this.addRow(row, 'new', {mark: '~', note}, printed);
  }

  private addDrawnRow(row: ViewNode) {
    const changes = this.changesByRow.get(row.element) ?? [];
    const predecessor = this.goneByText.get(textOf(row))?.shift();
    if (!predecessor) {
      this.addRow(row, changes.some(({line}) => isMessage(line)) ? 'message' : 'new', {mark: '+'});
      return;
    }
    this.redrawnRows.add(predecessor);
    this.isWhole.set(row.element, true);
    const hasRefs = collect(row, ({facts, operable}) => operable || CONTROLS.has(facts.role)).length > 0;
    if (changes.length) this.addRow(row, 'new', {mark: '~', note: this.onlyMoved ? 'moved' : 'redrawn'});
    else if (hasRefs) this.addRow(row, 'unchanged', REDRAWN);
    else this.isWhole.delete(row.element);
  }

  /** After a sort, the new order is the news. */
  private addMoves(moves: Change<Element>[]) {
    const untold = moves.filter(({row}) => !row || !this.isWhole.get(row));
    for (const [list, own] of Map.groupBy(untold, ({source}) => this.nodeOf(source)?.parent)) {
      const isSorted = own.length > FEW_MOVES && own.every(({line}) => line.role === 'row' || line.role === 'listitem');
      if (!list || !isSorted) for (const change of own) this.addLine(change);
      else
        for (const row of childrenOf(list))
          if (!this.isWhole.get(row.element)) this.addRow(row, 'new', {mark: '~', note: 'moved'});
    }
  }

  /** When a filter takes most rows away, what is left is the news. */
  private addSurvivors() {
    const gone = [...this.goneByText.values()].flat();
    for (const [list, rows] of Map.groupBy(gone, (row) => this.diff.rowsBefore.get(row)?.list)) {
      const node = list && this.nodeOf(list);
      const left = node ? childrenOf(node).filter(({element}) => element.localName === rows[0]?.localName) : [];
      if (rows.length < Math.max(2, left.length)) continue;
      for (const row of left)
        if (!this.isWhole.get(row.element)) this.addRow(row, 'unchanged', {mark: '~', note: 'still here'});
    }
  }

  private addRemovals(removals: Change<Element>[]) {
    const untold = new Set([...this.goneByText.values()].flat());
    const addGone = (row: Element) => {
      const {role = '', text = ''} = this.diff.rowsBefore.get(row) ?? {};
      this.addLine({kind: 'removed', source: row, line: {role, name: clip(text, EXCERPT_CHARS)}});
    };
    for (const change of removals) {
      const {row} = change;
      const before = row && this.diff.rowsBefore.get(row);
      if (!row || !before?.text || this.isWhole.get(row) === false) this.addLine(change);
      else if (!untold.delete(row)) continue;
      else if (change.line.role === before.role && change.line.name.replaceAll(' | ', ' ') === before.text)
        this.addLine(change);
      else addGone(row);
    }
    untold.forEach(addGone);
  }
}
