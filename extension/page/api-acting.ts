// What the worker asks of this document in order to aim at it and write in it.
import {aim, contentBox, reachFrame, type AimOptions, type Point} from './act/aim';
import {announce, asTaken, copySelection, focus, paste, Writing} from './act/fields';
import {dropStaged, expectFiles, filesReceived, giveStaged, stageFile, stagePiece} from './act/files';
import {holdsOnly, nativeOptions, scrollList, suggestion, surveyList} from './act/options';
import {canScroll, isAtEnd, paneFor, scrollPane, type Direction} from './act/scroll';
import {optional} from './api-reading';
import {matches} from './dom';
import {elementOf, evenIfDetached, findElement, handleOf} from './handles';
import {observer} from './observer';
import {valueOf} from './view/facts';

let writing: Writing | undefined;

export const currentWriting = () => writing;

export function stopWriting() {
  writing?.stop();
  writing = undefined;
}

const selectOf = (handle: number) => elementOf(handle) as HTMLSelectElement;
const inputOf = (handle: number) => elementOf(handle) as HTMLInputElement;
const fileInputOf = (handle: number) => evenIfDetached(handle) as HTMLInputElement;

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

export const acting = {...pointing, ...editing};
