// What an agent has been shown in a tab, so that it is not told twice.
import {emptyMemory, type Memory} from '../../../shared/view/memory';
import {contentOf, partsOf, type ViewLine} from '../../../shared/view/outline';
import type {Call} from '../request/call';
import type {Frame} from '../tab/frames';
import type {Tab} from '../tab/tab';

/** Who is told. A call will do. */
export type Viewer = Pick<Call, 'agent' | 'tab'> & Partial<Pick<Call, 'run'>>;

/** After this long, the agent may be a new conversation under the old name. */
const FORGET_MS = 10 * 60_000;
const KEPT_SITES = 4;
const MOST_CHANGES = 500;

const memories = new WeakMap<Tab, {agent: string; usedAt: number; byOrigin: Map<string, Memory>}>();

/** For the site that the tab is on. */
export function memoryOf({agent, tab, run}: Viewer): Memory {
  // A flow's replies do not go to the agent.
  if (run) return emptyMemory();
  const known = memories.get(tab);
  const isFresh = known?.agent === agent.name && Date.now() - known.usedAt < FORGET_MS;
  const byOrigin = isFresh ? known.byOrigin : new Map<string, Memory>();
  memories.set(tab, {agent: agent.name, usedAt: Date.now(), byOrigin});
  const origin = tab.frames.originOf(tab.main);
  const kept = byOrigin.get(origin);
  const memory = kept && kept.changes.length < MOST_CHANGES ? kept : emptyMemory();
  byOrigin.delete(origin);
  byOrigin.set(origin, memory);
  if (byOrigin.size > KEPT_SITES) byOrigin.delete(byOrigin.keys().next().value ?? '');
  return memory;
}

export const rememberChanges = (viewer: Viewer, lines: ViewLine[]) =>
  memoryOf(viewer).changes.push(...lines.slice(0, MOST_CHANGES));

/** What snapshots have shown of each document since its last action. */
const snapshots = new WeakMap<Frame, {contents: Set<string>; isComplete: boolean}>();

export function rememberSnapshot(lines: (ViewLine & {in: Frame})[], isComplete: boolean) {
  for (const [frame, own] of Map.groupBy(lines, (line) => line.in)) {
    const contents = new Set(own.flatMap((line) => [line, ...partsOf(line).slice(1)].map(contentOf)));
    const earlier = isComplete ? undefined : snapshots.get(frame);
    snapshots.set(frame, {
      contents: contents.union(earlier?.contents ?? new Set()),
      isComplete: isComplete || !!earlier?.isComplete,
    });
  }
}

/** The late changes that no snapshot has shown. What came and went is in none. */
export function notYetShown<Each extends ViewLine>(frame: Frame, late: Each[]): Each[] {
  const shown = snapshots.get(frame);
  snapshots.delete(frame);
  if (!shown) return late;
  const everything = late.some(({mark}) => mark === '-') ? [...shown.contents].join('\n') : '';
  const wasShown = (line: Each) => {
    if (line.mark === '-') return shown.isComplete && !line.name.split(' ').every((word) => everything.includes(word));
    return !!line.mark && shown.contents.has(contentOf(line));
  };
  return late.filter((line) => !wasShown(line));
}
