import {formatLine, type Line} from './outline';

/** A line, what it belongs to, and where it stood. */
export interface Placed<Source> {
  line: Line;
  source: Source;
  /** Equal for two lines that stood in the same place. */
  place: string;
}

export type Change<Source> =
  | {kind: 'added' | 'removed' | 'passed' | 'moved'; line: Line; source: Source}
  | {kind: 'updated'; line: Line; source: Source; was: Line};

// Whether text was clickable cannot be asked once it is gone, so that is no part of its identity.
const keyOf = (line: Line) => (line.role === 'clickable' ? formatLine({role: '', name: line.name}) : formatLine(line));
export const withoutDigits = (text: string) => text.replace(/\d+/g, '#');

/** Lines by their text, first in, first out. */
class Bag<Source> {
  private readonly byKey = new Map<string, Set<Placed<Source>>>();
  private readonly bySource = new Map<Source, Placed<Source>>();
  readonly all = new Set<Placed<Source>>();

  put(item: Placed<Source>) {
    const key = keyOf(item.line);
    this.byKey.set(key, (this.byKey.get(key) ?? new Set<Placed<Source>>()).add(item));
    this.all.add(item);
    if (item.line.role) this.bySource.set(item.source, item);
  }

  take(line: Line): Placed<Source> | undefined {
    const alike = this.byKey.get(keyOf(line));
    const [item] = alike ?? [];
    if (!item) return undefined;
    alike?.delete(item);
    this.all.delete(item);
    return item;
  }

  /** A node that takes its name from another has lost it by the time that it is seen to have gone. */
  takeOwn({source, line}: Placed<Source>): Placed<Source> | undefined {
    const item = this.bySource.get(source);
    return line.role && !line.name && item?.line.role === line.role && this.all.has(item)
      ? this.take(item.line)
      : undefined;
  }
}

/** Sums many small edits into their net effect, while keeping messages that came and went. */
export class Diff<Source> {
  private readonly added = new Bag<Source>();
  private readonly removed = new Bag<Source>();
  private readonly updated = new Map<Source, {was: Line; line: Line}>();
  private readonly passed = new Map<string, Placed<Source>>();
  private readonly displaced: Placed<Source>[] = [];
  private readonly moved: Placed<Source>[] = [];

  add(item: Placed<Source>) {
    const before = this.removed.take(item.line);
    if (!before) this.added.put(item);
    else if (before.place !== item.place) this.displaced.push(item);
  }

  remove(item: Placed<Source>) {
    // Text within a node has the node as its source too, but is not the node's own line.
    const update = this.updated.get(item.source);
    const line = update?.line.role === item.line.role ? update.was : item.line;
    if (line !== item.line) this.updated.delete(item.source);
    const shown = this.added.take(line) ?? this.added.takeOwn(item);
    if (!shown) this.removed.put({...item, line});
    else if (shown.line.name) this.passed.set(withoutDigits(keyOf(shown.line)), shown);
  }

  update(source: Source, was: Line, line: Line) {
    const fresh = [...this.added.all].find((item) => item.source === source && keyOf(item.line) === keyOf(was));
    if (fresh) {
      this.added.take(was);
      this.added.put({...fresh, line});
      return;
    }
    const first = this.updated.get(source)?.was ?? was;
    if (was !== first && was.name !== line.name && was.name !== first.name) {
      this.passed.set(withoutDigits(keyOf(was)), {source, line: was, place: ''});
    }
    this.updated.set(source, {was: first, line});
  }

  move(item: Placed<Source>) {
    this.moved.push(item);
  }

  /** What is new comes first: it is what the agent acts on next. */
  changes(): Change<Source>[] {
    const as = (kind: 'added' | 'removed' | 'passed' | 'moved', items: Iterable<Placed<Source>>) =>
      [...items].map(({line, source}): Change<Source> => ({kind, line, source}));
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

export function formatChange(change: Change<unknown>, ref?: string): string {
  const line = formatLine(change.line, ref);
  switch (change.kind) {
    case 'added':
      return `+ ${line}`;
    case 'removed':
      return `- ${line}`;
    case 'passed':
      return `+ ${line} (came and went)`;
    case 'moved':
      return `~ ${line} (moved)`;
    case 'updated':
      return `~ ${line} (was ${formatLine(differences(change.was, change.line)) || whatWasMissing(change.line, change.was)})`;
  }
}

function differences(was: Line, now: Line): Line {
  return {
    role: '',
    name: was.name === now.name ? '' : was.name,
    value: was.value === now.value ? undefined : was.value,
    states: was.states?.filter((state) => !now.states?.includes(state)),
  };
}

function whatWasMissing(now: Line, was: Line): string {
  const gained = differences(now, was).states ?? [];
  return gained.length ? `not ${gained.join(', ')}` : 'empty';
}
