// Folds runs of lines that an earlier view had in the same order.
import {clip, count, quote} from '../text';
import {contentOf, depthOf, isRemark, namesOn, remark, type ViewLine} from './outline';

/** A shorter run costs about as much as its note. */
export const SHORTEST = {lines: 3, chars: 70};
/** Of the places where one line stood, this many are tried as the start of a run. */
const MOST_TWINS = 20;

export interface Folded<Each> {
  /** What is printed: one of the lines, or a note. */
  line: Each | ViewLine<never>;
  /** The lines that it stands for. */
  covers: Each[];
}

export const asItIs = <Each>(line: Each): Folded<Each> => ({line, covers: [line]});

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

export function foldRuns<Each extends ViewLine>(
  lines: Each[],
  base: ViewLine[],
  mayFold: (line: Each) => boolean,
  shortest = SHORTEST.lines,
): Folded<Each>[] {
  const baseContents = base.map(contentOf);
  const places = new Map<string | undefined, number[]>();
  baseContents.forEach((content, at) => places.set(content, [...(places.get(content) ?? []).slice(0, MOST_TWINS), at]));
  const contents = lines.map((line) => (mayFold(line) && !isRemark(line) ? contentOf(line) : undefined));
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
    const parents = takeParents(run, depthOf(lines[from] ?? remark('')));
    folded.push(...foldRun(run, shortest), ...parents.map(asItIs));
  }
  return folded;
}
