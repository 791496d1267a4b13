// What one agent has been shown on one site.
import {contentOf, isRemark, partsOf, remark, type ViewLine} from './outline';
import {outsideMenus, sectionsOf} from './sections';

const KEPT_VIEWS = 8;

export interface View {
  url: string;
  /** The lines outside its menus. */
  lines: ViewLine[];
}

export interface Memory {
  /** The latest last. */
  views: View[];
  /** The lines in each menu, header and footer, as it was last shown. */
  menus: Map<string, ViewLine[]>;
  /** The changes told since the last view. Of those lines, the agent last heard something else than the view said. */
  changes: ViewLine[];
}

export const emptyMemory = (): Memory => ({views: [], menus: new Map(), changes: []});

/** Says whether a change may have been about a line. If the line is back as it was, that is news. */
export function changeFinder(changes: ViewLine[]): (line: ViewLine) => boolean {
  // A cut hides what the changes were, and rows are what long lists of them are about.
  const isCut = changes.some(isRemark);
  const keyOf = ({role, name, hint = ''}: ViewLine) => `${role} ${name || hint}`;
  const altered = new Set(
    changes
      .filter(({mark}) => mark === '~')
      .flatMap(partsOf)
      .map(keyOf),
  );
  const lost = changes
    .map(({mark, name, note = ''}) => (mark === '-' ? name : /^was "/.test(note) ? note : ''))
    .join('\n');
  return (line) =>
    (isCut && (line.role === 'row' || line.role === 'listitem' || !!line.value)) ||
    partsOf(line).some(
      (part) => !!(part.name || part.hint) && (altered.has(keyOf(part)) || (!!part.name && lost.includes(part.name))),
    );
}

/** The content of the lines outside menus that the agent has been shown, and that no change has touched since. */
export function knownContents({views, changes}: Memory): Set<string> {
  const wasChanged = changeFinder(changes);
  // A control counts only as it was last shown.
  const latest = new Map(
    views.flatMap(({lines}) => lines).map((line) => [line.name ? `${line.role} ${line.name}` : contentOf(line), line]),
  );
  return new Set([...latest.values()].filter((line) => !wasChanged(line)).map(contentOf));
}

/** The agent now knows these lines, because they were printed or folded. */
export function rememberView(memory: Memory, lines: ViewLine[], url: string) {
  if (memory.changes.length) {
    const wasChanged = changeFinder(memory.changes);
    const withoutChanged = (earlier: ViewLine[]) =>
      earlier.map((line) => (wasChanged(line) ? remark('changed') : line));
    for (const view of memory.views) view.lines = withoutChanged(view.lines);
    for (const [key, menu] of memory.menus) memory.menus.set(key, withoutChanged(menu));
    memory.changes = [];
  }
  const sections = sectionsOf(lines);
  for (const {key, lines: inside} of sections) if (key) memory.menus.set(key, inside);
  memory.views = [...memory.views, {url, lines: outsideMenus(sections)}].slice(-KEPT_VIEWS);
}
