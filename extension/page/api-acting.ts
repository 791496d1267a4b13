// What the worker may ask of this document in the course of an action.
import {Diff} from '../../shared/view/diff';
import {Failure} from '../../shared/request/failure';
import {aim, contentBox, landsOn, obstacle, reachFrame, type AimOptions, type Point} from './act/aim';
import {announce, asTaken, copySelection, focus, paste, Writing} from './act/fields';
import {dropStaged, expectFiles, filesReceived, giveStaged, stageFile, stagePiece} from './act/files';
import {untilTakingInput} from './act/first-paint';
import {holdsOnly, nativeOptions, scrollList, suggestion, surveyList} from './act/options';
import {canScroll, isAtEnd, paneFor, scrollPane, type Direction} from './act/scroll';
import {optional} from './api-reading';
import {elementAt, matches, nextFrame, nextTask} from './dom';
import {elementOf, evenIfDetached, findElement, handleOf} from './handles';
import {askHooks} from './hooks/channel';
import {observer, runningObserver} from './observer';
import {valueOf} from './view/facts';
import {Guard, type Device} from './watch/guard';
import {listChanges, takeLate, withoutPassed} from './watch/changes';
import {Watch} from './watch/frame-watch';

let watch: Watch | undefined;
let writing: Writing | undefined;

function running(): Watch {
  if (!watch) throw new Failure('INTERNAL', 'the page is not being watched');
  return watch;
}

export function stopWatching() {
  watch?.stop();
  writing?.stop();
  watch = writing = undefined;
}

const selectOf = (handle: number) => elementOf(handle) as HTMLSelectElement;
const inputOf = (handle: number) => elementOf(handle) as HTMLInputElement;
const fileInputOf = (handle: number) => evenIfDetached(handle) as HTMLInputElement;

const watching = {
  /** Takes the baseline. Returns what changed since the page was last looked at, which may be the pointer's doing. */
  async begin({target, usesKeys}: {target?: number; usesKeys: boolean}) {
    stopWatching();
    await untilTakingInput();
    const meanwhile = new Diff<Element>();
    observer().sync({sweep: 'near', idle: meanwhile});
    watch = new Watch(target ? findElement(target) : undefined, usesKeys);
    return listChanges(meanwhile);
  },

  /** Goes on with the watch that a dialog interrupted. Returns whether there was one. */
  resume() {
    if (watch) return true;
    watch = new Watch(undefined, false);
    observer().sync({idle: watch.diffs.effect});
    return false;
  },

  /** Returns what is in the way, if the point no longer reaches the target. */
  arm({device, target, point, mayBeRebuilt}: {device: Device; target?: number; point?: Point; mayBeRebuilt: boolean}) {
    const element = mayBeRebuilt && target ? evenIfDetached(target) : optional(target);
    const hit = point && elementAt(point.x, point.y);
    running().guard?.disarm();
    if (element?.isConnected && hit && !landsOn(element, hit)) return obstacle(element, hit);
    running().guard = Guard.on(device, element, mayBeRebuilt);
    return undefined;
  },

  /** For a frame that was not aimed at. */
  ward(device: Device) {
    running().guard?.disarm();
    running().guard = new Guard(device);
  },

  /** With `look`, also finds the changes that made no mutation. */
  async pulse(look: boolean) {
    await nextTask();
    running().guard?.disarm();
    if (look) observer().sync();
    return running().pulse();
  },

  finish(copied?: string) {
    observer().sync({sweep: false});
    const {diffs} = running();
    const readback = writing?.readBack(diffs.effect.changes(), copied);
    const findings = {...running().findings(), readback};
    // A page that repeats a secret as it is typed has shown every start of it, and those are not masked.
    if (writing?.isSecret) findings.changes = withoutPassed(findings.changes);
    stopWatching();
    return findings;
  },

  stopWatching,
  takeLate: () => runningObserver() && takeLate(),
  nextFrames: () =>
    nextFrame()
      .then(nextFrame)
      .then(() => undefined),

  /** How far a new document has come, and the work that its loading has started. */
  async loading() {
    await nextTask();
    const {readyState} = document;
    const body = document.body as HTMLElement | null;
    const hasContent =
      readyState !== 'loading' &&
      !!body &&
      (body.getElementsByTagName('*').length > 200 || body.innerText.trim().length > 40);
    return {readyState, hasContent, work: askHooks('tally')?.work ?? []};
  },

  loaded() {
    askHooks('end');
  },
};

const pointing = {
  aim: (handle: number, options: AimOptions) => aim(elementOf(handle), options),
  reachFrame: (handle: number, point: Point, mayScroll: boolean) => reachFrame(elementOf(handle), point, mayScroll),
  contentBox: (handle: number) => contentBox(elementOf(handle)),
  // In a page with no doctype, a bare :hover matches only links.
  hasPointer: (handle: number) => !findElement(handle) || matches(elementOf(handle), ':is(:hover)'),

  bringIntoView(handle: number, block: 'center' | 'nearest' = 'center') {
    const element = elementOf(handle);
    const before = element.getBoundingClientRect();
    element.scrollIntoView({block, inline: 'nearest', behavior: 'instant'});
    const after = element.getBoundingClientRect();
    return {moved: after.top !== before.top || after.left !== before.left};
  },

  /** The pane that would scroll, if there is one. */
  pane(handle: number | undefined, direction: Direction) {
    observer().sync();
    const element = optional(handle);
    const pane = paneFor(element, direction);
    const isOwn = !element || (!!pane && (pane === element ? canScroll(element, direction) : element.contains(pane)));
    return pane && {handle: handleOf(pane), atEnd: isAtEnd(pane, direction), isOwn};
  },
  scroll: (pane: number, direction: Direction, pixels?: number) => scrollPane(elementOf(pane), direction, pixels),
  isAtEnd: (pane: number, direction: Direction) => !findElement(pane) || isAtEnd(elementOf(pane), direction),
};

const editing = {
  focus: (handle: number, caret?: 'all' | 'end') => focus(elementOf(handle), caret),
  holds: (handle: number, value: string) => valueOf(elementOf(handle)) === value,
  asTaken: (handle: number, value: string) => asTaken(inputOf(handle), value),
  paste: (handle: number, text: string) => paste(elementOf(handle), text),
  copySelection,

  expectText(handle: number, text: string, mode: 'replace' | 'insert') {
    writing = new Writing(elementOf(handle), text, mode);
  },

  setValue(handle: number, value: string) {
    inputOf(handle).value = value;
    announce(inputOf(handle));
  },

  /** Whether a native list holds just the wanted options, and what it does hold. */
  chosen(handle: number, wanted: string[]) {
    const select = selectOf(handle);
    return {holds: holdsOnly(select, nativeOptions(select, wanted)), actual: valueOf(select)};
  },

  choose(handle: number, wanted: string[]) {
    const select = selectOf(handle);
    const options = nativeOptions(select, wanted);
    for (const option of select.multiple ? select.options : options) option.selected = options.includes(option);
    announce(select);
  },

  suggestion: (handle: number, wanted: string[]) => suggestion(inputOf(handle), wanted),
  surveyList: (handle: number, wanted: string[], isOpened: boolean) => surveyList(elementOf(handle), wanted, isOpened),
  scrollList: (handle: number, fromTop: boolean) => scrollList(elementOf(handle), fromTop),

  takesSeveralFiles: (handle: number) => fileInputOf(handle).multiple,
  expectFiles: (handle: number) => expectFiles(fileInputOf(handle)),
  filesReceived,
  stagePiece,
  stageFile,
  dropStaged,
  giveStaged: (handle: number) => giveStaged(fileInputOf(handle)),
};

export const acting = {...watching, ...pointing, ...editing};
