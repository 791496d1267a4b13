// File inputs and drop zones: what one received, and files built from bytes for when Chrome will not take paths from an extension.
import {closest, elementAt} from '../dom';
import {channel} from '../hooks/channel';
import {PICKER_OPENING} from '../hooks/controls';
import {announce, BUBBLING} from './entry';
import type {Point} from './points';

let pieces: Uint8Array<ArrayBuffer>[] = [];
let staged: File[] = [];

export function stagePiece(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  pieces.push(bytes);
}

export function stageFile(name: string, type: string, lastModified: number) {
  staged.push(new File(pieces, name, {type, lastModified}));
  pieces = [];
}

export function dropStaged() {
  pieces = [];
  staged = [];
}

function stagedTransfer(): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of staged) transfer.items.add(file);
  return transfer;
}

export function giveStaged(input: HTMLInputElement) {
  input.files = stagedTransfer().files;
  dropStaged();
  announce(input);
}

let draggedOver: Element | undefined;

/** One step of a drag of the staged files, as the browser would tell the page of it. */
export function dragStaged(step: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel', {x, y}: Point) {
  const init = {...BUBBLING, clientX: x, clientY: y, dataTransfer: stagedTransfer()};
  const under = elementAt(x, y);
  if (under !== draggedOver) {
    under?.dispatchEvent(new DragEvent('dragenter', init));
    draggedOver?.dispatchEvent(new DragEvent('dragleave', {...init, relatedTarget: under}));
    draggedOver = under;
  }
  if (step === 'dragEnter') return;
  under?.dispatchEvent(new DragEvent({dragOver: 'dragover', drop: 'drop', dragCancel: 'dragleave'}[step], init));
  if (step === 'dragOver') return;
  draggedOver = undefined;
  dropStaged();
}

let expecting = new AbortController();
let lastDragOver: Event | undefined;

export function stopExpectingFiles() {
  expecting.abort();
  expecting = new AbortController();
  lastDragOver = undefined;
}

export function expectDrop() {
  const {signal} = expecting;
  addEventListener('dragover', (event) => (lastDragOver = event), {capture: true, signal});
  // The browser would open a file that the page leaves lying.
  addEventListener('drop', (event) => event.preventDefault(), {signal});
}

export const takesDrop = () => !!lastDragOver?.defaultPrevented;

/** Tells the hooks that a call of showOpenFilePicker is to be answered with files. */
export function expectPicker() {
  channel.addEventListener(PICKER_OPENING, (event) => event.preventDefault(), {signal: expecting.signal});
}

/** What the element is to a person: a button, something else that invites a click, or neither. */
export function lookOf(element: Element): 'button' | 'clickable' | 'plain' {
  if (closest(element, 'button, a[href], input, [role=menuitem]')) return 'button';
  const invites =
    !!closest(element, 'label, [role=button], [onclick]') || getComputedStyle(element).cursor === 'pointer';
  return invites ? 'clickable' : 'plain';
}

let received: () => string[] = () => [];
let held = received;

export function expectFiles(input: HTMLInputElement) {
  const names = () => Array.from(input.files ?? [], ({name}) => name);
  received = held = names;
  const note = () => {
    const given = names();
    if (received === names) received = () => given;
  };
  // `input` comes before `change`, which is where pages take the files and clear the field.
  for (const target of [input.getRootNode(), input])
    target.addEventListener('input', note, {capture: true, once: true});
}

export const filesReceived = () => ({received: received(), isEmptied: !held().length});
