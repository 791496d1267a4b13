// What the worker asks of this document in order to aim at it and write in it.
import {aim, isFrame, reachFrame, type AimOptions, type Point} from './act/aim';
import {
  announce,
  asTaken,
  focus,
  insertLines,
  paste,
  placeCaret,
  readyToSelectAll,
  setPicker,
  type Caret,
} from './act/entry';
import {boxOutOfFrame, pointIntoFrame} from './act/frame-box';
import {isInViewport} from './act/points';
import {closePopup, noteFocused} from './act/popups';
import {findWords, selectWords, type CaretSide} from './act/selection';
import {Writing} from './act/writing';
import {Describer} from './describe';
import type {Box} from '../../shared/commands/results';
import {
  dragStaged,
  dropStaged,
  expectDrop,
  expectFiles,
  expectPicker,
  filesReceived,
  giveStaged,
  lookOf,
  stageFile,
  stagePiece,
  stopExpectingFiles,
  takesDrop,
} from './act/files';
import {holdsOnly, nativeOptions, scrollList, suggestion, surveyList, widgetFor} from './act/options';
import {canScroll, isAtEnd, paneFor, scrollPane, turnWheel, type Direction} from './act/scroll';
import {optional} from './api-reading';
import {elementAt, matches} from './dom';
import {elementOf, evenIfDetached, findElement, handleOf} from './handles';
import {observer} from './observer';
import {valueOf} from './view/facts';

const BUSY = '[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow])';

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
  boxOutOfFrame: (handle: number, box: Box) => boxOutOfFrame(elementOf(handle), box),
  pointIntoFrame: (handle: number, point: Point) => pointIntoFrame(elementOf(handle), point),
  /** Whether what happens at the point happens in this document. */
  isOwnPoint: (point: Point) => isInViewport(point) && !isFrame(elementAt(point.x, point.y)),
  closePopup: (popup: number, target?: number) => closePopup(elementOf(popup), optional(target) ?? document.body),
  showsBusy: () =>
    [...document.querySelectorAll(BUSY)].some((each) =>
      each.checkVisibility({visibilityProperty: true, opacityProperty: true}),
    ),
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
  turnWheel: (handle: number | undefined, deltaX: number, deltaY: number) =>
    turnWheel(optional(handle), deltaX, deltaY),
  isAtEnd: (pane: number, direction: Direction) => !findElement(pane) || isAtEnd(elementOf(pane), direction),
};

const editing = {
  /** Nothing, if the focus was not taken. */
  async focus(handle: number, caret?: Caret) {
    const element = elementOf(handle);
    const focused = await focus(element, caret);
    if (!focused) return undefined;
    noteFocused(focused);
    if (focused === element) return {};
    observer().sync({sweep: false});
    return {handedTo: new Describer().summarise(focused)};
  },

  readyToSelectAll: (handle: number) => readyToSelectAll(elementOf(handle)),
  holds: (handle: number, value: string) => valueOf(elementOf(handle)) === value,
  asTaken: (handle: number, value: string) => asTaken(inputOf(handle), value),
  paste: (handle: number, text: string) => paste(elementOf(handle), text),
  insertLines: (handle: number, text: string) => insertLines(elementOf(handle), text),
  setValue: (handle: number, value: string) => setPicker(inputOf(handle), value),

  /** Readies the read-back. Returns the boxes, if the text is a code that is spread over several. */
  expectText(handle: number, text: string, mode: 'replace' | 'insert') {
    // A mask moves the caret a moment after its field gets the focus.
    if (mode === 'replace') placeCaret(elementOf(handle), 'all');
    writing = new Writing(elementOf(handle), text, mode);
    return writing.spread?.map(({box, part}) => ({handle: handleOf(box), part}));
  },

  sliderState(handle: number) {
    const {ariaValueNow, ariaValueMin, ariaValueMax} = elementOf(handle);
    const [now, min, max] = [ariaValueNow, ariaValueMin, ariaValueMax].map((text) => (text ? Number(text) : undefined));
    return {now, min, max};
  },

  findWords: (within: number | undefined, words: string, nth: number) =>
    findWords(optional(within) ?? document.body, words, nth),
  selectWords: (within: number | undefined, words: string, nth: number, caret?: CaretSide) =>
    selectWords(optional(within) ?? document.body, words, nth, caret),

  /** Whether a native list holds just the wanted options, and what it does hold. */
  chosen(handle: number, wanted: string[]) {
    const select = selectOf(handle);
    return {holds: holdsOnly(select, nativeOptions(select, wanted)), actual: valueOf(select)};
  },

  /** Returns whether the list is open. */
  choose(handle: number, wanted: string[]) {
    const select = selectOf(handle);
    const options = nativeOptions(select, wanted);
    for (const option of select.multiple ? select.options : options) option.selected = options.includes(option);
    announce(select);
    return CSS.supports('selector(:open)') && matches(select, ':open');
  },

  /** A list of many choices stays open, and is closed if it gets in the way. */
  noteUsed: (handle: number) => noteFocused(elementOf(handle)),
  widgetFor: (handle: number) => widgetFor(selectOf(handle)),
  suggestion: (handle: number, wanted: string[]) => suggestion(inputOf(handle), wanted),
  surveyList: (handle: number, wanted: string[], isOpened: boolean) => surveyList(elementOf(handle), wanted, isOpened),
  scrollList: (handle: number, fromTop: boolean) => scrollList(elementOf(handle), fromTop),
};

const uploading = {
  lookOf: (handle: number) => lookOf(elementOf(handle)),
  expectPicker,
  expectDrop,
  takesDrop,
  dragStaged,
  stopExpectingFiles,
  takesSeveralFiles: (handle: number) => fileInputOf(handle).multiple,
  expectFiles: (handle: number) => expectFiles(fileInputOf(handle)),
  filesReceived,
  stagePiece,
  stageFile,
  dropStaged,
  giveStaged: (handle: number) => giveStaged(fileInputOf(handle)),
};

export const acting = {...pointing, ...editing, ...uploading};
