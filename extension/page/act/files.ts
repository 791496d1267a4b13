// File inputs: what one received, and files built from bytes for when Chrome will not take paths from an extension.
import {announce} from './fields';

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

export function giveStaged(input: HTMLInputElement) {
  const transfer = new DataTransfer();
  for (const file of staged) transfer.items.add(file);
  dropStaged();
  input.files = transfer.files;
  announce(input);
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
