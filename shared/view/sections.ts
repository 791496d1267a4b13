// The parts of an outline that fold in different ways: menus, messages and the rest.
import {depthOf, type ViewLine} from './outline';

export const MENUS = new Set(['navigation', 'banner', 'contentinfo', 'complementary', 'menubar', 'toolbar']);
const MESSAGES = new Set(['alert', 'status', 'dialog', 'alertdialog']);
/** This many links in a row are a menu, even with no role that says so. */
export const MENU_LINKS = 5;
const FIRST_WORDS = 3;

/** A run of lines, or a whole menu. `head` is the menu's own line. */
export interface Section<Each> {
  head?: Each;
  key?: string;
  lines: Each[];
}

export function sectionsOf<Each extends ViewLine>(lines: Each[]): Section<Each>[] {
  const sections: Section<Each>[] = [];
  const namesakes = new Map<string, number>();
  for (const line of lines) {
    const last = sections.at(-1);
    if (last?.head && depthOf(line) > depthOf(last.head)) last.lines.push(line);
    else if (MENUS.has(line.role)) {
      const name = `${line.role} ${line.name}`;
      namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
      sections.push({head: line, key: `${name} ${namesakes.get(name) ?? 0}`, lines: []});
    } else if (last && !last.head) last.lines.push(line);
    else sections.push({lines: [line]});
  }
  return sections;
}

export const outsideMenus = <Each>(sections: Section<Each>[]) =>
  sections.flatMap(({head, lines}) => (head ? [] : lines));

/** Says of each line in turn whether it has one of the roles, or lies under a line that has. */
export function regionFinder(roles: Set<string>): (line: ViewLine) => boolean {
  let depth = Infinity;
  return (line) => {
    if (depthOf(line) <= depth) depth = roles.has(line.role) ? depthOf(line) : Infinity;
    return depth < Infinity;
  };
}

/** Says of each line in turn whether it is in a menu, a header, a footer or a long run of links. */
export function menuFinder(): (line: ViewLine) => boolean {
  const isInMenu = regionFinder(MENUS);
  let links = 0;
  return (line) => {
    links = line.role === 'link' ? links + 1 : 0;
    return isInMenu(line) || links > MENU_LINKS;
  };
}

/** Where a page answers an action: in its alerts and dialogs, and in its first words. The same answer is news again. */
export function messagesAmong(lines: ViewLine[], content: ViewLine[]): Set<ViewLine> {
  const isInMessage = regionFinder(MESSAGES);
  const words = content.filter(({role, name}) => name && (!role || role === 'heading'));
  return new Set([...lines.filter(isInMessage), ...words.slice(0, FIRST_WORDS)]);
}
