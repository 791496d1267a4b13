// The view that comes with a new page. It is brief, and folds what the agent has been shown before.
import type {Snapshot} from '../../../shared/action/report';
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import {fold} from '../../../shared/view/fold';
import {knownContents} from '../../../shared/view/memory';
import {FOLDED, sizeOf, type ViewLine} from '../../../shared/view/outline';
import {menuFinder} from '../../../shared/view/sections';
import {shorten} from '../../../shared/view/shorten';
import type {Call} from '../request/call';
import {BRIEF_CHARS, givenBudget} from './changes';
import type {FrameLine, Reader} from './reader';
import {memoryOf} from './shown';
import {readWhile, takeSnapshot, type Part} from './snapshot';

/** A page that takes no more than this is shown whole, and in full. */
const SMALL_PAGE_CHARS = 1200;
/** A screen that says less than this is followed by what is below it. */
const BARE_SCREEN_CHARS = 400;
/** Room for what a page has gained since it was last shown. */
const GROWTH_CHARS = 150;
const SIGNPOST_CHARS = 150;

/** How much of a page is read, not counting its menus. */
interface Reach {
  /** Up to here it is read whether or not it is on screen. */
  least: number;
  most: number;
  /** The agent has asked for no particular amount, so a large page gets a first look. */
  mayShorten: boolean;
}

const sizeOfAll = (lines: ViewLine[]) => lines.reduce((sum, line) => sum + sizeOf(line), 0);

/** Menus have a budget of their own, so that they cannot crowd out the page. Those that will fold cost nothing. */
async function takeFolded(call: Call, reader: Reader, reach: Reach, maxChars: number): Promise<Part> {
  const memory = memoryOf(call);
  const mostChars = maxChars + Math.min(sizeOfAll([...memory.menus.values()].flat()), maxChars);
  const isInMenu = menuFinder();
  const used = {all: 0, content: 0};
  const fits = (line: FrameLine) => {
    const size = sizeOf(line);
    used.all += size;
    if (!isInMenu(line)) used.content += size;
    return used.all <= mostChars && used.content <= (line.isOffScreen ? reach.least : reach.most);
  };
  const {lines, hasMore} = await readWhile(call, reader, maxChars, fits);
  // An agent that opens a page wants to see it, whether or not it has seen it before.
  const foldsContent = call.command !== 'open';
  const folded = fold(lines, memory, {url: call.tab.main.url, foldsContent, isComplete: !hasMore});
  const isLarge = reach.mayShorten && (hasMore || used.all > SMALL_PAGE_CHARS);
  const {lines: kept, cut} = isLarge ? shorten(folded, knownContents(memory)) : {lines: folded, cut: []};
  reader.putBack(cut);
  const isFolded = kept.some(({covers}) => covers.length > 1);
  return {
    lines: kept,
    hasMore: hasMore || cut.length > 0,
    excluded: isFolded ? [FOLDED] : [],
    signpostChars: isLarge ? SIGNPOST_CHARS : undefined,
  };
}

/** A page that comes again is read as far as it was before, so that whatever differs in that part is told. */
function reachFor(call: Call): Reach {
  const earlier = memoryOf(call).views.findLast(({url}) => url === call.tab.main.url);
  const before = earlier ? sizeOfAll(earlier.lines) + (call.command === 'reload' ? GROWTH_CHARS : 0) : 0;
  const least = Math.max(BARE_SCREEN_CHARS, before);
  return {least, most: Math.max(BRIEF_CHARS, before), mayShorten: true};
}

export function viewAfterNavigation(
  call: Call,
  alsoExcluded: string[] = [],
  {given} = {given: givenBudget(call)},
): Promise<Snapshot> {
  const maxChars = given ?? DEFAULT_MAX_CHARS;
  const reach =
    given || call.command === 'open' ? {least: maxChars, most: maxChars, mayShorten: false} : reachFor(call);
  const chars = reach.mayShorten ? Math.max(SMALL_PAGE_CHARS, reach.least) : maxChars;
  const take = (reader: Reader) => takeFolded(call, reader, reach, maxChars);
  return takeSnapshot(call, {frame: call.tab.main}, maxChars, alsoExcluded, {chars, take});
}
