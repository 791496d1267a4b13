// Answers the Activity view: the stretches that pass its filters, the rows of the open ones, and the filters' counts.
import {fold} from '../../text';
import {DAY_MS} from '../terms';
import {localDay, type FiledRow} from './row';
import {groupRows, summarise} from './stretches';
import type {ActivityPage, ActivityQuery, Filter, Listed, ShownStretch} from './types';

const FIRST_ROWS = 5;
const HOUR_MS = 3_600_000;

/** Each value of the time filter that holds the row. */
function timesOf({row: {at}, day}: FiledRow, now: number, today: string): string[] {
  const times = [day === today ? 'today' : day];
  if (now - at <= HOUR_MS) times.push('hour');
  if (now - at <= 7 * DAY_MS) times.push('week');
  return times;
}

class Tally extends Map<string, number> {
  add(value?: string) {
    if (value) this.set(value, (this.get(value) ?? 0) + 1);
  }
}

/** The count beside a choice takes the other filters into account, and not its own. */
function applyFilter(rows: FiledRow[], filter: Filter) {
  const words = fold(filter.search ?? '')
    .replaceAll('"', ' ')
    .split(' ')
    .filter(Boolean);
  const now = Date.now();
  const today = localDay(now);
  const rejected = new Set<FiledRow>();
  const tallies = {agents: new Tally(), sites: new Tally(), times: new Tally()};
  let problems = 0;
  for (const filed of rows) {
    if (!words.every((word) => filed.text.includes(word))) {
      rejected.add(filed);
      continue;
    }
    const times = timesOf(filed, now, today);
    const fitsProblems = !filter.onlyProblems || filed.row.isProblem;
    const fitsAgent = !filter.agent || filed.agent === filter.agent;
    const fitsSite = !filter.site || filed.site === filter.site;
    const fitsTime = !filter.time || times.includes(filter.time);
    if (fitsAgent && fitsSite && fitsTime && filed.row.isProblem) problems++;
    if (!fitsProblems || !fitsAgent || !fitsSite || !fitsTime) rejected.add(filed);
    if (!fitsProblems) continue;
    if (fitsSite && fitsTime) tallies.agents.add(filed.agent);
    if (fitsAgent && fitsTime) tallies.sites.add(filed.site);
    if (fitsAgent && fitsSite) for (const time of times) tallies.times.add(time);
  }
  const choices = {problems, agents: [...tallies.agents], sites: [...tallies.sites], times: [...tallies.times]};
  return {passes: (filed: FiledRow) => !rejected.has(filed), choices};
}

function listed<Item>(all: Item[], limit: number, isKept: (item: Item) => boolean): Listed<Item> {
  const rest = all.slice(limit);
  const kept = rest.filter(isKept);
  return {first: all.slice(0, limit), hidden: rest.length - kept.length, kept};
}

/** Takes rows oldest first. The details of open rows are left for the caller to add. */
export function activityPage(rows: FiledRow[], query: ActivityQuery): ActivityPage {
  const {filter, oldestFirst, limit, views, openRows} = query;
  const {passes, choices} = applyFilter(rows, filter);
  const inOrder = <Item>(items: Item[]) => (oldestFirst ? items : items.toReversed());
  const groups = inOrder(groupRows(rows).filter((group) => group.some(passes)));

  const firstWork = groups.find(([{agent}]) => agent) ?? groups[0];

  const show = (group: (typeof groups)[number]): ShownStretch => {
    const stretch = summarise(group);
    const isOpenAtFirst = group === firstWork || !!filter.search || !!filter.onlyProblems;
    const {isOpen = isOpenAtFirst, rows: most = FIRST_ROWS, showsReadings} = views[stretch.id] ?? {};
    const own = group.filter(passes).map(({row}) => row);
    // What a search has found is never folded away.
    const unfolded = filter.search ? own : own.filter(({kind}) => kind !== 'reading');
    const shown = inOrder(showsReadings ? own : unfolded);
    return {
      ...stretch,
      readings: own.length - unfolded.length,
      rows: isOpen ? listed(shown, most, ({id}) => openRows.includes(id)) : undefined,
    };
  };
  const {first, hidden, kept} = listed(groups, limit, ([{row}]) => !!views[row.id]?.isOpen);
  return {stretches: {first: first.map(show), hidden, kept: kept.map(show)}, choices, details: {}};
}
