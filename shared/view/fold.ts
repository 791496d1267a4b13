// Tells an agent once: what it has been shown on this site, and is unchanged, folds to a note.
import {clip, count, quote} from '../text';
import {contentOf, partsOf, type ViewLine} from './outline';

/** What a folded view's `subject` says. */
export const FOLDED = 'lines that are as before, which snapshot prints';

const MENUS = new Set(['navigation', 'banner', 'contentinfo', 'complementary', 'menubar', 'toolbar']);
const MESSAGES = new Set(['alert', 'status', 'dialog', 'alertdialog']);
const KEPT_VIEWS = 8;
/** A shorter run costs about as much as its note. */
const SHORTEST = {lines: 3, links: 5, chars: 70};
/** A page that says less than this is printed whole. */
const SMALL_PAGE_CHARS = 400;
/** Of the places where one line stood, this many are tried as the start of a run. */
const MOST_TWINS = 20;
const FIRST_WORDS = 3;
const MOST_GONE = 4;

interface View {
  url: string;
  /** The lines outside its menus. */
  lines: ViewLine[];
}

/** What one agent has been shown on one site. */
export interface Memory {
  /** The latest last. */
  views: View[];
  /** The lines in each menu, header and footer, as it was last shown. */
  menus: Map<string, ViewLine[]>;
  /** The changes told since the last view. Of those lines, the agent last heard something else than the view said. */
  changes: ViewLine[];
}

export const emptyMemory = (): Memory => ({views: [], menus: new Map(), changes: []});

/** A run of lines, or a whole menu. `head` is the menu's own line. */
interface Section<Each> {
  head?: Each;
  key?: string;
  lines: Each[];
}

const isRemark = (line: ViewLine) => !line.role && !line.name;
const depthOf = ({depth = 0}: ViewLine) => depth;
const namesOn = (line: ViewLine) => partsOf(line).flatMap(({name, hint}) => name || (hint ?? []));
/** The item of a menu that says where the agent is. */
const marksThePlace = ({states = []}: ViewLine) => states.includes('current') || states.includes('selected');
const remark = (note: string, depth: number): ViewLine<never> => ({role: '', name: '', note, depth});

function sectionsOf<Each extends ViewLine>(lines: Each[]): Section<Each>[] {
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

/** Says of each line in turn whether it has one of the roles, or lies under a line that has. */
function regionFinder(roles: Set<string>): (line: ViewLine) => boolean {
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
    return isInMenu(line) || links > SHORTEST.links;
  };
}

/** The earlier lines that are in none of these, not even altered. */
function goneFrom(earlier: ViewLine[], now: ViewLine[]): ViewLine[] {
  const [contents, names] = [
    new Set(now.map(contentOf)),
    new Set(now.map(({role, name}) => name && `${role} ${name}`)),
  ];
  const isThere = (line: ViewLine) =>
    contents.has(contentOf(line)) || (!!line.name && names.has(`${line.role} ${line.name}`));
  return earlier.filter((line) => namesOn(line).length && !isThere(line));
}

/** Where a page answers an action: in its alerts and dialogs, and in its first words. The same answer is news again. */
function messagesAmong(lines: ViewLine[], content: ViewLine[]): Set<ViewLine> {
  const isInMessage = regionFinder(MESSAGES);
  const words = content.filter(({role, name}) => name && (!role || role === 'heading'));
  return new Set([...lines.filter(isInMessage), ...words.slice(0, FIRST_WORDS)]);
}

/** Says whether a change may have been about a line. If the line is back as it was, that is news. */
function changeFinder(changes: ViewLine[]): (line: ViewLine) => boolean {
  // A cut hides what the changes were.
  if (changes.some(isRemark)) return ({role}) => role !== 'link' && role !== 'button';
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
    partsOf(line).some(
      (part) => !!(part.name || part.hint) && (altered.has(keyOf(part)) || (!!part.name && lost.includes(part.name))),
    );
}

function isSubsequence(part: string[], whole: string[]): boolean {
  let from = 0;
  return part.every((each) => {
    from = whole.indexOf(each, from) + 1;
    return from > 0;
  });
}

/** A few lines are named. Of more, one example is. */
function goneNote(gone: ViewLine[]): string {
  const named = gone.length > MOST_GONE ? gone.slice(0, 1) : gone;
  const names = named.map((line) => quote(clip(namesOn(line).join(' '), 40))).join(', ');
  return `gone: ${names}${named === gone ? '' : ` and ${gone.length - 1} more`}`;
}

export interface Folded<Each> {
  /** What is printed: one of the lines, or a note. */
  line: Each | ViewLine<never>;
  /** The lines that it stands for. */
  covers: Each[];
}

export interface FoldOptions {
  url: string;
  /** Whether to fold more than the menus, if this page was shown before. */
  foldsContent: boolean;
  /** Whether the lines are all of the page. */
  isComplete: boolean;
}

const asItIs = <Each>(line: Each): Folded<Each> => ({line, covers: [line]});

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
    const content = sections.flatMap((section) => (section.head ? [] : section.lines));
    const earlier = this.earlierViewOf(content);
    this.messages = messagesAmong(lines, content);
    const isSameAddress = earlier?.url === this.options.url;
    // Other rows that happen to be equal are the answer to another question, such as a search.
    const mayFold = (line: Each) => (earlier ? isSameAddress || line.role !== 'row' : line.role === 'link');
    const base = (earlier ?? this.memory.views.at(-1))?.lines ?? [];
    const shortest = earlier ? SHORTEST.lines : SHORTEST.links;
    const folded = sections.flatMap((section, at) => {
      if (section.head) return this.foldMenu(section, section.head, at === sections.length - 1);
      return this.foldRuns(section.lines, base, mayFold, shortest);
    });
    const gone = earlier && isSameAddress ? this.goneSince(earlier, lines) : [];
    const isFolded = folded.some(({line, covers}) => isRemark(line) && covers.length > 1);
    return gone.length && isFolded ? [{line: remark(goneNote(gone), 0), covers: []}, ...folded] : folded;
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
    const contents = new Set(lines.map(contentOf));
    const {views, changes} = this.memory;
    const added = changes.filter(({mark, note}) => mark === '+' && !note);
    // Where the view is cut, what it does not reach may still be there.
    const lastFound = earlier.lines.findLastIndex((line) => contents.has(contentOf(line)));
    const reached = this.options.isComplete ? earlier.lines : earlier.lines.slice(0, lastFound + 1);
    return goneFrom([...(earlier === views.at(-1) && this.options.isComplete ? added : []), ...reached], lines);
  }

  private foldMenu({key = '', lines}: Section<Each>, head: Each, isLast: boolean): Folded<Each>[] {
    const earlier = this.memory.menus.get(key) ?? [];
    const known = new Set(earlier.map(contentOf));
    const same = new Set(
      lines.filter(
        (line) => known.has(contentOf(line)) && this.isSettled(line) && namesOn(line).length && !marksThePlace(line),
      ),
    );
    const isWorthIt = [...same].map(contentOf).join().length >= SHORTEST.chars / 2 && 3 * same.size >= lines.length;
    if (!isWorthIt) return [head, ...lines].map(asItIs);
    // A bare number or word means nothing away from its place, and a new order is news.
    const isInOrder = isSubsequence([...same].map(contentOf), earlier.map(contentOf));
    if (!isInOrder || lines.some((line) => !same.has(line) && !line.role && line.name))
      return [asItIs(head), ...this.foldRuns(lines, earlier, () => true, SHORTEST.lines)];
    const isCut = (isLast && !this.options.isComplete) || lines.some(isRemark);
    const gone = isCut ? [] : goneFrom(earlier, lines);
    const others = lines.filter((line) => !same.has(line) && (namesOn(line).length || line.shown));
    const notes = [`${count(same.size, 'line')} as before`, ...(gone.length ? [goneNote(gone)] : [])];
    return [
      {line: {...head, note: notes.join('; ')}, covers: [head, ...lines.filter((line) => !others.includes(line))]},
      ...others.map((line) => ({line: {...line, depth: depthOf(head) + 1}, covers: [line]})),
    ];
  }

  /** Folds each run of lines that stood in `base` in the same order. */
  private foldRuns(
    lines: Each[],
    base: ViewLine[],
    mayFold: (line: Each) => boolean,
    shortest: number,
  ): Folded<Each>[] {
    const baseContents = base.map(contentOf);
    const places = new Map<string | undefined, number[]>();
    baseContents.forEach((content, at) =>
      places.set(content, [...(places.get(content) ?? []).slice(0, MOST_TWINS), at]),
    );
    const contents = lines.map((line) =>
      mayFold(line) && this.isSettled(line) && !isRemark(line) ? contentOf(line) : undefined,
    );
    const lengthFrom = (from: number, place: number) => {
      let length = 0;
      while (contents[from + length] && contents[from + length] === baseContents[place + length]) length++;
      return length;
    };
    const folded: Folded<Each>[] = [];
    for (let from = 0; from < lines.length;) {
      const starts = places.get(contents[from]) ?? [];
      const run = lines.slice(from, from + Math.max(1, ...starts.map((place) => lengthFrom(from, place))));
      from += run.length;
      const parents = takeParents(run, depthOf(lines[from] ?? remark('', 0)));
      folded.push(...foldRun(run, shortest), ...parents.map(asItIs));
    }
    return folded;
  }
}

/** Takes from the end of a run the lines that the next line belongs under, since those must stay. */
function takeParents<Each extends ViewLine>(run: Each[], nextDepth: number): Each[] {
  let [from, depth] = [run.length, nextDepth];
  for (const line of run.toReversed()) {
    if (depthOf(line) >= depth) break;
    from--;
    depth = depthOf(line);
  }
  return run.splice(from);
}

/** The note names both ends of the run, so that the lines around it keep their place. */
function foldRun<Each extends ViewLine>(run: Each[], shortest: number): Folded<Each>[] {
  const names = run.flatMap((line) => namesOn(line).slice(0, 1));
  const [first] = run;
  if (!first || run.length < shortest || run.map(contentOf).join().length < SHORTEST.chars) return run.map(asItIs);
  const ends = [names[0], names.at(-1)].map((name) => quote(clip(name ?? '', 30))).join(' to ');
  return [{line: remark(`${count(run.length, 'line')} as before: ${ends}`, depthOf(first)), covers: run}];
}

export const fold = <Each extends ViewLine>(lines: Each[], memory: Memory, options: FoldOptions) =>
  new Folder<Each>(memory, options).fold(lines);

/** The agent now knows these lines, because they were printed or folded. */
export function rememberView(memory: Memory, lines: ViewLine[], url: string) {
  const sections = sectionsOf(lines);
  for (const {key, lines: inside} of sections) if (key) memory.menus.set(key, inside);
  const content = sections.flatMap((section) => (section.head ? [] : section.lines));
  memory.views = [...memory.views, {url, lines: content}].slice(-KEPT_VIEWS);
  memory.changes = [];
}
