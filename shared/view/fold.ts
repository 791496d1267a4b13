// Tells an agent once: what it has been shown on this site, and is unchanged, folds to a note.
import {count} from '../text';
import {goneFrom, goneNote, withinReach} from './gone';
import {changeFinder, type Memory, type View} from './memory';
import {AS_BEFORE, contentOf, depthOf, isRemark, namesOn, remark, type ViewLine} from './outline';
import {asItIs, foldRuns, SHORTEST, type Folded} from './runs';
import {MENU_LINKS, messagesAmong, outsideMenus, sectionsOf, type Section} from './sections';

/** A page that says less than this is printed whole. */
const SMALL_PAGE_CHARS = 400;

/** The folder or tab that the page is showing. */
const marksThePlace = ({states = []}: ViewLine) => states.includes('selected');

/** That an item is no longer the current one goes without saying. */
const plainOf = (line: ViewLine) =>
  contentOf({...line, states: line.states?.filter((state) => state !== 'current' && state !== 'haspopup')});

/** The named lines of a menu that it had before, each at most as often as it had. */
function knownIn<Each extends ViewLine>(earlier: ViewLine[], lines: Each[]): Each[] {
  const unused = earlier.map(plainOf);
  const exactly = new Set(earlier.map(contentOf));
  return lines.filter((line) => {
    const at = unused.indexOf(plainOf(line));
    const hasBecomeCurrent = line.states?.includes('current') && !exactly.has(contentOf(line));
    if (at < 0 || hasBecomeCurrent || !namesOn(line).length) return false;
    unused.splice(at, 1);
    return true;
  });
}

function isSubsequence(part: string[], whole: string[]): boolean {
  let from = 0;
  return part.every((each) => {
    from = whole.indexOf(each, from) + 1;
    return from > 0;
  });
}

export interface FoldOptions {
  url: string;
  /** Whether to fold more than the menus, if this page was shown before. */
  foldsContent: boolean;
  /** Whether the lines are all of the page. */
  isComplete: boolean;
}

class Folder<Each extends ViewLine> {
  private messages = new Set<ViewLine>();
  private readonly wasChanged: (line: ViewLine) => boolean;

  constructor(
    private readonly memory: Memory,
    private readonly options: FoldOptions,
  ) {
    this.wasChanged = changeFinder(memory.changes);
  }

  fold(lines: Each[]): Folded<Each>[] {
    const sections = sectionsOf(lines);
    const content = outsideMenus(sections);
    const earlier = this.earlierViewOf(content);
    this.messages = messagesAmong(lines, content);
    const isSameAddress = earlier?.url === this.options.url;
    // Other rows that happen to be equal are the answer to another question, such as a search.
    const mayFold = (line: Each) =>
      this.isSettled(line) && (earlier ? isSameAddress || line.role !== 'row' : line.role === 'link');
    const base = (earlier ?? this.memory.views.at(-1))?.lines ?? [];
    const shortest = earlier ? SHORTEST.lines : MENU_LINKS;
    const folded = sections.flatMap((section, at) => {
      if (section.head) return this.foldMenu(section, section.head, at === sections.length - 1);
      return foldRuns(section.lines, base, mayFold, shortest);
    });
    const gone = earlier && isSameAddress ? this.goneSince(earlier, lines) : [];
    const isFolded = folded.some(({line, covers}) => isRemark(line) && covers.length > 1);
    return gone.length && isFolded ? [{line: remark(goneNote(gone)), covers: []}, ...folded] : folded;
  }

  private isSettled = (line: ViewLine) => !this.messages.has(line) && !line.error && !this.wasChanged(line);

  /** The latest view of the page at this path that has much in common with these lines. */
  private earlierViewOf(content: Each[]): View | undefined {
    const {url, foldsContent} = this.options;
    const contents = content.map(contentOf);
    if (!foldsContent || contents.join().length < SMALL_PAGE_CHARS) return undefined;
    const pathOf = (address: string) => address.split(/[?#]/)[0];
    return this.memory.views.findLast((view) => {
      const known = new Set(view.lines.map(contentOf));
      const shared = contents.filter((each) => known.has(each)).length;
      return (
        pathOf(view.url) === pathOf(url) && (view.url === url || 3 * shared >= Math.min(known.size, contents.length))
      );
    });
  }

  private goneSince(earlier: View, lines: Each[]): ViewLine[] {
    const {views, changes} = this.memory;
    if (!this.options.isComplete) return goneFrom(withinReach(earlier.lines, lines), lines);
    const added = earlier === views.at(-1) ? changes.filter(({mark, note}) => mark === '+' && !note) : [];
    return goneFrom([...added, ...earlier.lines], lines);
  }

  private foldMenu({key = '', lines}: Section<Each>, head: Each, isLast: boolean): Folded<Each>[] {
    const earlier = this.memory.menus.get(key) ?? [];
    const same = new Set(knownIn(earlier, lines).filter((line) => this.isSettled(line) && !marksThePlace(line)));
    const isWorthIt = [...same].map(contentOf).join().length >= SHORTEST.chars / 2 && 3 * same.size >= lines.length;
    if (!isWorthIt) return [head, ...lines].map(asItIs);
    // A bare number or word means nothing away from its place, and a new order is news.
    const isInOrder = isSubsequence([...same].map(plainOf), earlier.map(plainOf));
    if (!isInOrder || lines.some((line) => !same.has(line) && !line.role && line.name))
      return [asItIs(head), ...foldRuns(lines, earlier, this.isSettled)];
    const isCut = (isLast && !this.options.isComplete) || lines.some(isRemark);
    const gone = isCut ? [] : goneFrom(earlier, lines);
    const others = lines.filter((line) => !same.has(line) && (namesOn(line).length || line.shown));
    const notes = [
      others.length || gone.length ? `${count(same.size, 'line')} as before` : AS_BEFORE,
      ...(gone.length ? [goneNote(gone)] : []),
    ];
    return [
      {line: {...head, note: notes.join('; ')}, covers: [head, ...lines.filter((line) => !others.includes(line))]},
      ...others.map((line) => ({line: {...line, depth: depthOf(head) + 1}, covers: [line]})),
    ];
  }
}

export const fold = <Each extends ViewLine>(lines: Each[], memory: Memory, options: FoldOptions) =>
  new Folder<Each>(memory, options).fold(lines);
