// Picks the changes that an agent is told of when there are more than a report should hold.
import {Diff, type Change} from '../../../shared/view/diff';
import {clip} from '../../../shared/text';
import {Describer, type Shown} from '../describe';
import {observer} from '../observer';
import {CONTROLS, DIALOGS, TEXT_FIELDS} from '../view/roles';

export interface ChangeList {
  /** `source` is there for what deserves a ref. */
  listed: Change<Shown | undefined>[];
  total: number;
}

export const MOST_CHANGES = 30;
const MOST_CHARS = 1200;
const MOST_REMOVALS = 5;
/** Past this many of one role in a row, as in a toolbar, the rest are the first to be cut. */
const SHORT_RUN = 4;
/** With no name these only give an outline its shape, which a list of changes does not have. */
const SHAPES = new Set(['listitem', 'row', 'article', 'tablist', 'tabpanel', 'toolbar']);

function saysSomething({kind, line, source}: Change<Element>, {nodes}: Describer): boolean {
  if (!line.name && SHAPES.has(line.role)) return false;
  if (kind === 'passed') return !TEXT_FIELDS.has(line.role) && !/^(option|listbox|menu)/.test(line.role);
  // What looked clickable for a moment, while the page was still building it.
  return kind !== 'added' || line.role !== 'clickable' || nodes.get(source)?.facts.role === '';
}

function mostTelling(changes: Change<Element>[], maxChars: number): Change<Element>[] {
  let [run, removals] = [0, 0];
  const ranked = changes.flatMap((change, index) => {
    const {kind, line} = change;
    run = changes[index - 1]?.line.role === line.role ? run + 1 : 0;
    if (kind === 'removed' || kind === 'moved') return removals++ < MOST_REMOVALS ? [{change, rank: 4}] : [];
    if (/^(alert|status)$/.test(line.role) || DIALOGS.has(line.role)) return [{change, rank: 0}];
    if (TEXT_FIELDS.has(line.role) || kind !== 'added') return [{change, rank: 1}];
    return [{change, rank: run < SHORT_RUN && line.name ? 2 : 3}];
  });
  let chars = 0;
  const fits = ({change: {line}}: (typeof ranked)[number], index: number) =>
    index < MOST_CHANGES && ((chars += Math.min(line.name.length, 300) + line.role.length + 12) <= maxChars || !index);
  const kept = new Set(ranked.toSorted((a, b) => a.rank - b.rank).filter(fits));
  return ranked.filter((each) => kept.has(each)).map(({change}) => change);
}

export function listChanges(diff: Diff<Element>, maxChars = MOST_CHARS): ChangeList {
  const describer = new Describer();
  const all = diff.changes().filter((change) => saysSomething(change, describer));
  const listed = mostTelling(all, maxChars).map((change) => {
    const node = describer.nodes.get(change.source);
    const isThere = node && change.kind !== 'removed' && change.kind !== 'passed';
    const deservesRef = isThere && change.line.role && (node.operable || CONTROLS.has(node.facts.role));
    const line = {...change.line, name: clip(change.line.name, 300)};
    return {...change, line, source: deservesRef ? describer.shown(node) : undefined};
  });
  return {listed, total: all.length};
}

export function withoutPassed({listed, total}: ChangeList): ChangeList {
  const lasting = listed.filter(({kind}) => kind !== 'passed');
  return {listed: lasting, total: total - listed.length + lasting.length};
}

export function takeLate(): ChangeList {
  const late = listChanges(observer().late);
  observer().late = new Diff();
  return late;
}
