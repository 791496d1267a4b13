// Effects that land after an action's reply. The tab's next action tells them.
import {quote} from '../../../shared/text';
import type {Agent} from '../request/agents';
import {addressFor, canRead, recordRead} from '../consent/reading';
import type {Download} from '../tab/downloads';
import type {Frame} from '../tab/frames';
import {pageOf} from '../tab/page';
import {summarise, type LoggedRequest} from '../tab/requests';
import {noHappenings, type Tab} from '../tab/tab';
import {printChanges} from '../view/changes';
import {alreadyTold} from './late-failures';

interface Unfinished {
  /** The document that the last reply spoke of. */
  document?: Frame;
  requests: LoggedRequest[];
  downloads: Download[];
  lines: string[];
}

const unfinished = new WeakMap<Tab, Unfinished>();
const nothing = (): Unfinished => ({requests: [], downloads: [], lines: []});

export function leaveUnfinished(tab: Tab, requests: LoggedRequest[], downloads: Download[]) {
  const earlier = unfinished.get(tab) ?? nothing();
  const stillOpen = [...earlier.requests, ...requests].slice(-20);
  unfinished.set(tab, {
    ...earlier,
    document: tab.main,
    requests: stillOpen,
    downloads: [...earlier.downloads, ...downloads],
  });
}

/** Saves what the observers hold, before they are stopped or their documents are left. */
export async function keepLate(agent: Agent, tab: Tab) {
  const state = unfinished.get(tab);
  const signal = AbortSignal.timeout(500);
  for (const frame of tab.frames.byId.values()) {
    if (!tab.frames.ownWorlds.has(frame.id) || !canRead(agent, tab.frames.originOf(frame))) continue;
    const changes = await pageOf(tab, frame, signal).takeLate();
    recordRead(agent, tab.frames.originOf(frame));
    if (changes) state?.lines.push(...printChanges({agent, tab}, frame, changes));
  }
}

/** All but the changes in the page, which its observer reports. */
export async function takeLate(agent: Agent, tab: Tab): Promise<string[]> {
  const {document, requests, downloads, lines} = unfinished.get(tab) ?? nothing();
  const {happenings} = tab;
  tab.happenings = noHappenings();
  if (document && document !== tab.main) lines.push(`the tab went to ${quote(addressFor(agent, tab, tab.main))}`);
  for (const id of happenings.tabs) lines.push(`tab ${id} opened`);
  for (const request of requests.filter((each) => each.done && !alreadyTold.has(each))) {
    const {method, url, status, error} = summarise(request, tab.frames.originOf(tab.main));
    lines.push(`${method} ${quote(url)} ended: ${status ?? error ?? 'no answer'}`);
  }
  const waiting: Download[] = [];
  for (const download of [...downloads, ...happenings.downloads]) {
    const {state, path, error} = await download.refresh();
    if (state === 'in_progress') waiting.push(download);
    else if (!alreadyTold.has(download)) lines.push(`download ${state}: ${quote(path ?? error ?? download.name)}`);
  }
  unfinished.set(tab, {
    document: tab.main,
    requests: requests.filter(({done}) => !done),
    downloads: waiting,
    lines: [],
  });
  return lines;
}

/** For a call that took them and then ended with no report to carry them. */
export function putBackLate(tab: Tab, lines: string[]) {
  unfinished.get(tab)?.lines.push(...lines);
}
