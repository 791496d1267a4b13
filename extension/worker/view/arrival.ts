// The view that comes with a new page. It is brief, and folds what the agent has been shown before.
import type {Snapshot} from '../../../shared/action/report';
import {DEFAULT_MAX_CHARS} from '../../../shared/limits';
import {fold, FOLDED, menuFinder} from '../../../shared/view/fold';
import {sizeOf} from '../../../shared/view/outline';
import type {Call} from '../request/call';
import {BRIEF_CHARS, givenBudget} from './changes';
import type {FrameLine, Reader} from './reader';
import {memoryOf} from './shown';
import {readWhile, takeSnapshot, type Part} from './snapshot';

/** Menus have a budget of their own, so that they cannot crowd out the page. Those that will fold cost nothing. */
async function takeFolded(call: Call, reader: Reader, contentChars: number, maxChars: number): Promise<Part> {
  const memory = memoryOf(call);
  const knownChars = [...memory.menus.values()].flat().reduce((sum, line) => sum + sizeOf(line), 0);
  const mostChars = maxChars + Math.min(knownChars, maxChars);
  const isInMenu = menuFinder();
  const used = {all: 0, content: 0};
  const fits = (line: FrameLine) => {
    const size = sizeOf(line);
    used.all += size;
    if (!isInMenu(line)) used.content += size;
    return used.all <= mostChars && used.content <= contentChars;
  };
  const {lines, hasMore} = await readWhile(call, reader, maxChars, fits);
  // An agent that opens a page wants to see it, whether or not it has seen it before.
  const folded = fold(lines, memory, {
    url: call.tab.main.url,
    foldsContent: call.command !== 'open',
    isComplete: !hasMore,
  });
  return {lines: folded, hasMore, excluded: folded.some(({covers}) => covers.length > 1) ? [FOLDED] : []};
}

export function viewAfterNavigation(
  call: Call,
  alsoExcluded: string[] = [],
  {given} = {given: givenBudget(call)},
): Promise<Snapshot> {
  const maxChars = given ?? DEFAULT_MAX_CHARS;
  const chars = given ?? (call.command === 'open' ? DEFAULT_MAX_CHARS : BRIEF_CHARS);
  const take = (reader: Reader) => takeFolded(call, reader, chars, maxChars);
  return takeSnapshot(call, {frame: call.tab.main}, maxChars, alsoExcluded, {chars, take});
}
