// What a folded view no longer has. Without a word of it, a fold would hide that it went.
import {clip, quote} from '../text';
import {contentOf, isRemark, namesOn, type ViewLine} from './outline';

const MOST_NAMED = 3;

/** The earlier lines that are in none of these, not even altered. */
export function goneFrom(earlier: ViewLine[], now: ViewLine[]): ViewLine[] {
  const keyOf = (line: ViewLine) => `${line.role} ${namesOn(line)[0] ?? ''}`;
  const [keys, contents] = [new Set(now.map(keyOf)), new Set(now.map(contentOf))];
  const earlierKeys = earlier.map(keyOf);
  // Of several rows that start alike, only one that is there word for word is known to be.
  const isAltered = (key: string) => keys.has(key) && earlierKeys.indexOf(key) === earlierKeys.lastIndexOf(key);
  return earlier.filter((line) => namesOn(line).length && !contents.has(contentOf(line)) && !isAltered(keyOf(line)));
}

/** A view that is cut shows that a line has gone only if it has the lines on both sides, with no cut between. */
export function withinReach(earlier: ViewLine[], now: ViewLine[]): ViewLine[] {
  const contents = now.map((line) => (isRemark(line) ? undefined : contentOf(line)));
  const reached: ViewLine[] = [];
  let missing: ViewLine[] = [];
  let from = -1;
  for (const line of earlier) {
    const at = contents.indexOf(contentOf(line), from + 1);
    if (at < 0) {
      missing.push(line);
      continue;
    }
    const isUncut = from >= 0 && !contents.slice(from, at).includes(undefined);
    reached.push(...(isUncut ? missing : []), line);
    missing = [];
    from = at;
  }
  return reached;
}

/** A few lines are named. Of more, one example is. */
export function goneNote(gone: ViewLine[]): string {
  const named = gone.length > MOST_NAMED ? gone.slice(0, 1) : gone;
  const names = named.map((line) => quote(clip(namesOn(line).join(' '), 40))).join(', ');
  return `gone: ${names}${named === gone ? '' : ` and ${gone.length - 1} more`}`;
}
