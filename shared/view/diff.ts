import {formatLine, keyOfLine, type Line, type ViewLine} from './outline';

/** A line, what it belongs to, and where it stood. */
export interface Placed<Source> {
  line: Line;
  source: Source;
  /** Equal for two lines that stood in the same place. */
  place: string;
  /** The row or card that it is part of. */
  row?: Source;
  /** It is text within its source, not the source's own line. */
  isText?: boolean;
}

export type Change<Source> = {line: Line; source: Source; row?: Source} & (
  {kind: 'added' | 'removed' | 'passed' | 'moved'} | {kind: 'updated'; was: Line}
);

export const CAME_AND_WENT = 'came and went';

// Whether text was clickable cannot be asked once it is gone, so that is no part of its identity.
const keyOf = (line: Line) => (line.role === 'clickable' ? formatLine({role: '', name: line.name}) : keyOfLine(line));
export const withoutDigits = (text: string) => text.replace(/\d+/g, '#');

function addTo<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item) {
  sets.set(key, (sets.get(key) ?? new Set<Item>()).add(item));
}

/** Lines by their text, first in, first out. */
class Bag<Source> {
  private readonly byKey = new Map<string, Set<Placed<Source>>>();
  private readonly bySource = new Map<Source, Set<Placed<Source>>>();
  readonly all = new Set<Placed<Source>>();

  put(item: Placed<Source>) {
    addTo(this.byKey, keyOf(item.line), item);
    addTo(this.bySource, item.source, item);
    this.all.add(item);
  }

  delete(item: Placed<Source>) {
    this.byKey.get(keyOf(item.line))?.delete(item);
    this.bySource.get(item.source)?.delete(item);
    this.all.delete(item);
  }

  /** The source's line that reads like this. With `isOwnLine`, its own line will do whatever it reads. */
  findOwn(source: Source, line: Line, isOwnLine: boolean): Placed<Source> | undefined {
    const alike = this.byKey.get(keyOf(line));
    // A node that takes its name from others may have another name by the time that it is seen to have gone.
    const isRenamed = (item: Placed<Source>) => isOwnLine && !item.isText && item.line.role === line.role;
    for (const item of this.bySource.get(source) ?? []) if (alike?.has(item) === true || isRenamed(item)) return item;
    return undefined;
  }

  /** Takes out a line that reads like this, the source's own if there is one. */
  take(source: Source, line: Line, isOwnLine = false): Placed<Source> | undefined {
    const [first] = this.byKey.get(keyOf(line)) ?? [];
    const item = this.findOwn(source, line, isOwnLine) ?? first;
    if (item) this.delete(item);
    return item;
  }
}

/** Sums many small edits into their net effect, while keeping messages that came and went. */
export class Diff<Source> {
  private readonly added = new Bag<Source>();
  private readonly removed = new Bag<Source>();
  private readonly updated = new Map<Source, {was: Line; line: Line; row?: Source}>();
  private readonly passed = new Map<string, Placed<Source>>();
  private readonly displaced: Placed<Source>[] = [];
  private readonly moved: Placed<Source>[] = [];
  /** The line that each of these was drawn in place of. */
  private readonly redrawn = new Map<Placed<Source>, Placed<Source>>();
  /** Every line that was drawn, new or not, in order. Those of one node stand together. */
  readonly blocks: Placed<Source>[][] = [];
  /** Each row as it was before it was first changed or removed. Undefined for one that was not there. */
  readonly rowsBefore = new Map<Source, {role: string; text: string; list?: Source} | undefined>();

  add(item: Placed<Source>) {
    this.addAll([item]);
  }

  addAll(block: Placed<Source>[]) {
    this.blocks.push(block);
    for (const item of block) {
      const before = this.removed.take(item.source, item.line);
      if (before) this.noteRedrawn(item, before);
      else this.added.put(item);
    }
  }

  isNew = (item: Placed<Source>) => this.added.all.has(item);
  predecessorOf = (item: Placed<Source>) => this.redrawn.get(item);

  remove(item: Placed<Source>) {
    // Text within a node has the node as its source too, but is not the node's own line.
    const update = this.updated.get(item.source);
    const line = !item.isText && update?.line.role === item.line.role ? update.was : item.line;
    if (line !== item.line) this.updated.delete(item.source);
    const shown = this.added.take(item.source, line, !item.isText && !!line.role);
    if (!shown) this.removed.put({...item, line});
    // Its twin was drawn before it was taken away.
    else if (shown.source !== item.source) this.noteRedrawn(shown, item);
    else if (shown.line.name) this.passed.set(withoutDigits(keyOf(shown.line)), shown);
  }

  private noteRedrawn(item: Placed<Source>, before: Placed<Source>) {
    this.redrawn.set(item, before);
    if (before.place !== item.place) this.displaced.push(item);
  }

  update(source: Source, was: Line, line: Line, row?: Source) {
    const fresh = this.added.findOwn(source, was, true);
    if (fresh) {
      this.added.delete(fresh);
      this.added.put(Object.assign(fresh, {line}));
      return;
    }
    const first = this.updated.get(source)?.was ?? was;
    if (was !== first && was.name !== line.name && was.name !== first.name) {
      this.passed.set(withoutDigits(keyOf(was)), {source, line: was, place: ''});
    }
    this.updated.set(source, {was: first, line, row});
  }

  move(item: Placed<Source>) {
    this.moved.push(item);
  }

  /** What is new comes first: it is what the agent acts on next. */
  changes(): Change<Source>[] {
    const as = (kind: 'added' | 'removed' | 'passed' | 'moved', items: Iterable<Placed<Source>>) =>
      [...items].map(({line, source, row}): Change<Source> => ({kind, line, source, row}));
    const updated = [...this.updated]
      .filter(([, {was, line}]) => keyOf(was) !== keyOf(line))
      .map(([source, lines]): Change<Source> => ({kind: 'updated', source, ...lines}));
    const lasting = [...updated, ...as('added', this.added.all)];
    // The steps of a counter are not messages.
    const shapes = new Set(this.passed.size ? lasting.map(({line}) => withoutDigits(keyOf(line))) : []);
    const passed = [...this.passed].flatMap(([shape, item]) => (shapes.has(shape) ? [] : [item]));
    const edits = [...lasting, ...as('passed', passed), ...as('removed', this.removed.all)];
    // An insertion shifts everything after it, so a changed place means a move only when nothing else changed.
    return [...edits, ...as('moved', edits.length ? this.moved : [...this.moved, ...this.displaced])];
  }
}

/** The change as a line of a report. */
export function lineOfChange(change: Change<unknown>): ViewLine<never> {
  const {line} = change;
  switch (change.kind) {
    case 'added':
      return {...line, mark: '+'};
    case 'removed':
      return {...line, mark: '-'};
    case 'passed':
      return {...line, mark: '+', note: CAME_AND_WENT};
    case 'moved':
      return {...line, mark: '~', note: 'moved'};
    case 'updated':
      return {...line, mark: '~', note: noteOnUpdate(change.was, line)};
  }
}

function noteOnUpdate(was: Line, now: Line): string {
  const notes = [
    formatLine(was) !== formatLine(now) && `was ${formatLine(differences(was, now)) || whatWasMissing(now, was)}`,
    was.optionsKey !== now.optionsKey && 'its options changed',
  ];
  return notes.filter(Boolean).join('; ');
}

function differences(was: Line, now: Line): Line {
  return {
    role: '',
    name: was.name === now.name ? '' : was.name,
    value: was.value === now.value ? undefined : was.value,
    states: was.states?.filter((state) => !now.states?.includes(state)),
    error: was.error === now.error ? undefined : was.error,
  };
}

function whatWasMissing(now: Line, was: Line): string {
  const gained = differences(now, was).states ?? [];
  return gained.length ? `not ${gained.join(', ')}` : 'empty';
}
