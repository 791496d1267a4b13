// Picks the changes that an agent is told of when there are more than a report should hold.
import {CAME_AND_WENT, Diff} from '../../../shared/view/diff';
import {sizeOf} from '../../../shared/view/outline';
import {count} from '../../../shared/text';
import {observer} from '../observer';
import {EntryMaker, KINDS, type Entry} from '../read/change-entries';
import {Outliner, type OutlineLine} from '../read/outliner';
import {keepReading} from '../read/readings';
import {restyledLine, type AttributeEdit} from '../read/restyled';

export interface ChangeList {
  /** The lines to print, with a mark in the place of each cut. */
  listed: OutlineLine[];
  /** How many changes there were, told or not. */
  total: number;
  /** The reading that holds what was cut. */
  rest?: number;
  /** They landed after their action's reply, so a snapshot may have shown them since. */
  isLate?: boolean;
}

export const MOST_CHANGES = 30;
const DEFAULT_CHARS = 1500;
/** What a mark with a cursor takes. */
const MARK_CHARS = 50;
/** Of much that went, or came and went, a few are enough, and one if there is other news. `max_chars` gives more. */
const FEW = {all: 6, ofMany: 3};
/** Past this many controls of one role in a row, as in a toolbar, the rest wait for what follows them. */
const SHORT_RUN = 4;

function ranked(entries: Entry[]): Entry[] {
  let run = 0;
  const ranks = entries.map((entry, index) => {
    const {role} = entry.line;
    run = role && role !== 'row' && entries[index - 1]?.line.role === role ? run + 1 : 0;
    const isFiller = entry.kind === 'new' && run >= SHORT_RUN;
    return {entry, rank: KINDS.indexOf(entry.kind) + (isFiller ? 0.5 : 0)};
  });
  return ranks.sort((a, b) => a.rank - b.rank).map(({entry}) => entry);
}

/** The entries that fit, with their lines. Once one of a kind does not fit, the rest of that kind are cut too. */
function choose(entries: Entry[], maxChars: number): Map<Entry, OutlineLine[]> {
  const chosen = new Map<Entry, OutlineLine[]>();
  let left = maxChars - MARK_CHARS;
  for (const [kind, group] of Map.groupBy(ranked(entries), (entry) => entry.kind)) {
    const isMinor = (kind === 'gone' || kind === 'passed') && maxChars <= DEFAULT_CHARS;
    for (const entry of isMinor && group.length > FEW.all
      ? group.slice(0, entries[0]?.kind === kind ? FEW.ofMany : 1)
      : group) {
      const lines = entry.print();
      const size = lines.reduce((sum, line) => sum + sizeOf(line), 0);
      if (size > left && chosen.size) break;
      chosen.set(entry, lines);
      left -= size;
    }
  }
  return chosen;
}

function markFor(cut: Entry[]): OutlineLine {
  const isAll = (kind: Entry['kind']) => cut.every((entry) => entry.kind === kind);
  const what = isAll('passed') ? ` that ${CAME_AND_WENT}` : '';
  return {
    role: '',
    name: '',
    note: `… ${count(cut.length, isAll('unchanged') ? 'more unchanged line' : 'more change')}${what}`,
  };
}

export function listChanges(diff: Diff<Element>, maxChars = DEFAULT_CHARS): ChangeList {
  const changes = diff.changes();
  if (!changes.length) return {listed: [], total: 0};
  const entries = new EntryMaker(diff, changes, new Outliner(true, maxChars)).make();
  const chosen = choose(entries, maxChars);

  const listed: OutlineLine[] = [];
  let gap: Entry[] = [];
  for (const entry of entries) {
    const lines = chosen.get(entry);
    if (!lines) {
      gap.push(entry);
      continue;
    }
    if (gap.length) listed.push(markFor(gap));
    listed.push(...lines);
    gap = [];
  }
  if (gap.length) listed.push(markFor(gap));
  const cut = entries.filter((entry) => !chosen.has(entry));
  const rest = cut.length ? keepReading(cut.values().flatMap(({print}) => print())) : undefined;
  return {listed, total: entries.length, rest};
}

/** For an action that changed how the page looks, and none of its lines. */
export function listRestyled(edits: AttributeEdit[]): ChangeList {
  const outliner = new Outliner(true);
  const byElement = [...Map.groupBy(edits, ({element}) => element)];
  const listed = byElement.slice(0, FEW.ofMany).map(([element, own]) => restyledLine(element, own, outliner));
  const left = byElement.length - listed.length;
  if (left) listed.push({role: '', name: '', note: `… ${count(left, 'more element')} restyled`});
  return {listed, total: byElement.length};
}

/** Nothing that came and went is told, not even to a cursor. */
export function withoutPassed({listed, total}: ChangeList): ChangeList {
  const lasting = listed.filter(({note}) => !note?.endsWith(CAME_AND_WENT));
  return {listed: lasting, total: total - listed.length + lasting.length};
}

export function takeLate(): ChangeList {
  const late = listChanges(observer().late);
  observer().late = new Diff();
  return {...late, isLate: true};
}
