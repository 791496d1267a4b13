// From what a person did to the calls that an agent would have made for it.
import type {Report} from '../action/report';
import {ANYTHING, changesAnswer} from './answer';
import type {Recorded} from './stretch';
import type {ShownStep, TaughtEvent} from './teaching';

/** A write that starts later than this after a step is the page's own, such as an autosave. */
const WRITE_WITHIN_MS = 1000;
/** How long after a write has ended the page may take to show its answer. */
const ANSWER_MS = {least: 300, most: 1500};

type Event<Kind extends TaughtEvent['kind']> = Extract<TaughtEvent, {kind: Kind}>;

/** A step or a dialog's answer, with what followed it in its tab. */
interface Moment extends Omit<ShownStep, 'kind' | 'command'> {
  command: string;
  at: number;
  tab: number;
  url: string;
  after: TaughtEvent[];
  /** When the person went on. */
  until?: number;
}

const eventsOf = <Kind extends TaughtEvent['kind']>({after}: Moment, kind: Kind) =>
  after.filter((event): event is Event<Kind> => event.kind === kind);

const writesOf = (moment: Moment) => eventsOf(moment, 'write').filter(({at}) => at - moment.at <= WRITE_WITHIN_MS);

function mergeDoubleClick(moments: Moment[]) {
  const [first, second] = moments.slice(-2);
  if (first?.command !== 'click' || second?.command !== 'click' || first.elementId !== second.elementId) return;
  const merged = {...first, after: [...first.after, ...second.after], until: undefined};
  if (!/^(button|link)$/.test(first.element?.role ?? '')) merged.args = {...first.args, count: 2};
  // Two quick clicks on a button are two clicks, unless the app took them for one.
  else if (writesOf(merged).length !== 1 && !eventsOf(merged, 'arrived').length) return;
  moments.splice(-2, 2, merged);
}

function momentsIn(events: TaughtEvent[]): Moment[] {
  const moments: Moment[] = [];
  for (const event of events.toSorted((a, b) => a.at - b.at)) {
    const latest = moments.findLast(({tab}) => tab === event.tab);
    if (event.kind === 'double_click') mergeDoubleClick(moments);
    else if (event.kind === 'file_chooser' && moments.at(-1)?.command === 'click') moments.pop();
    else if (event.kind !== 'step') latest?.after.push(event);

    if (event.kind !== 'step' && event.kind !== 'dialog') continue;
    if (latest) latest.until = event.at;
    const own = event.kind === 'step' ? event : {command: 'dialog', args: {accept: event.accept, text: event.text}};
    moments.push({...own, at: event.at, tab: event.tab, url: event.url, after: []});
  }
  return moments;
}

function wasIdle(moment: Moment, next?: Moment): boolean {
  if (!moment.mayBeIdle) return false;
  if (next?.command === 'fill' && next.elementId === moment.elementId) return true;
  const hasChanged = !!eventsOf(moment, 'changes').at(-1)?.lines.length;
  const hasLed = moment.after.some(({kind}) => /^(arrived|dialog|tab_opened)$/.test(kind));
  return !hasChanged && !hasLed && !writesOf(moment).length;
}

function answerOf(moment: Moment): string[] {
  if (eventsOf(moment, 'arrived').some(({isNewDocument}) => isNewDocument))
    return eventsOf(moment, 'page_answer').at(-1)?.answer ?? [ANYTHING];
  const endedAt = Math.max(moment.at, ...writesOf(moment).map((write) => write.endedAt));
  // The person went on before the app had answered, so what it said is not known.
  if ((moment.until ?? Infinity) < endedAt + ANSWER_MS.least) {
    const soFar = changesAnswer(eventsOf(moment, 'changes').at(-1)?.lines ?? []) ?? [];
    return (moment.until ?? 0) < endedAt || !soFar.length ? [ANYTHING] : soFar;
  }
  const changes = eventsOf(moment, 'changes').findLast(({at}) => at <= endedAt + ANSWER_MS.most);
  return changesAnswer(changes?.lines ?? []) ?? [ANYTHING];
}

function reportOf(moment: Moment): Partial<Report> & {answer: string[]} {
  const requests = writesOf(moment).map(({status}) => ({method: 'POST', url: '', status}));
  const [dialog] = eventsOf(moment, 'dialog');
  const [opened] = eventsOf(moment, 'tab_opened');
  const hasFailed = requests.length > 0 && requests.every(({status}) => status >= 400);
  return {
    requests,
    reason: hasFailed && moment.command !== 'fill' ? 'write_failed' : undefined,
    answer: answerOf(moment),
    url: eventsOf(moment, 'arrived').at(-1)?.url,
    dialog: dialog && {type: dialog.type, message: dialog.message},
    tab: opened && {id: opened.opened, url: ''},
  };
}

function callOf(moment: Moment, index: number): Recorded {
  const {command, args, element, elementId, destination, hover, tab, url} = moment;
  // A hidden file input has no name to be found by.
  const isByPosition = command === 'upload' && !element?.name;
  const target = isByPosition ? `css:${element?.position?.css ?? ''}` : `id:${elementId ?? ''}`;
  return {
    id: `in step ${index + 1}`,
    ...{command, element, destination, hover, tab, url},
    args: {...args, ...(element && {target}), ...(destination && {to: target})},
    // Only the name of an uploaded file is known, and that is no default for its path.
    clipped: command === 'upload',
    reply: {version: '1', ok: true, data: {...reportOf(moment)}, duration_ms: 0},
  };
}

const isNameless = (element?: {role: string; name: string}) => element?.role === 'text' && !element.name;

export function callsFrom(events: TaughtEvent[]): {calls: Recorded[]; leftOut: string[]} {
  const leftOut = events.flatMap((event) => (event.kind === 'not_recorded' ? event.what : []));
  const meant = momentsIn(events).filter((moment, at, all) => !wasIdle(moment, all[at + 1]));
  const named = meant.filter(({element, destination}) => !isNameless(element) && !isNameless(destination));
  if (named.length < meant.length) leftOut.push('a click or a drag on something with no name or text');
  // The next row needs the first tab, and a flow knows no other until it has done something there.
  const used = new Set(named.flatMap(({command, tab}) => (command === 'close' ? [] : tab)));
  used.delete(named[0]?.tab ?? 0);
  const calls = named.filter(({command, tab}) => command !== 'close' || used.has(tab)).map(callOf);
  return {calls, leftOut: [...new Set(leftOut)]};
}
