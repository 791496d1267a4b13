// The pickers of the File System Access API are windows of the system, which no agent can reach. While an agent acts,
// opening goes through a file input, which `upload` can fill, and saving becomes a download.
import {origin} from './causes';
import {channel} from './channel';
import {PICKER_OPENING} from './controls';
import {CustomEvent, Math, Object, URL} from './natives';
import {wrapMethod} from './wrap';

const {AbortSignal, Array, Blob, File, Promise, Uint8Array, WritableStream} = window;
const DOWNLOAD_START_MS = 60_000;

function download(file: File) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  AbortSignal.timeout(DOWNLOAD_START_MS).onabort = () => URL.revokeObjectURL(link.href);
}

const isCommand = (chunk: FileSystemWriteChunkType): chunk is WriteParams =>
  typeof chunk === 'object' && 'type' in chunk && !(chunk instanceof Blob);

/** Behaves as a FileSystemWritableFileStream, and hands over the content when it is closed. */
function writableFile(initial: Blob, onClose: (content: Blob) => void) {
  let content = initial;
  let position = 0;
  const resized = (size: number) =>
    new Blob([content.slice(0, size), new Uint8Array(Math.max(0, size - content.size))]);
  const apply = (chunk: FileSystemWriteChunkType) => {
    const command: WriteParams = isCommand(chunk) ? chunk : {type: 'write', data: chunk};
    position = command.position ?? position;
    if (command.type === 'truncate') {
      content = resized(command.size ?? 0);
      position = Math.min(position, content.size);
    } else if (command.type === 'write') {
      const data = new Blob([command.data ?? '']);
      content = new Blob([resized(position), data, content.slice(position + data.size)]);
      position += data.size;
    }
  };
  const stream = new WritableStream({write: apply, close: () => onClose(content)});
  const write = (chunk: FileSystemWriteChunkType) => {
    const writer = stream.getWriter();
    const written = writer.write(chunk);
    writer.releaseLock();
    return written;
  };
  return Object.assign(stream, {
    write,
    seek: (to: number) => write({type: 'seek', position: to}),
    truncate: (size: number) => write({type: 'truncate', size}),
  });
}

/** Stands in for a FileSystemFileHandle. The file on disk is never written. */
class FileHandle {
  readonly kind = 'file';
  readonly name: string;

  constructor(private file: File) {
    this.name = file.name;
  }

  getFile() {
    return Promise.resolve(this.file);
  }

  createWritable({keepExistingData}: FileSystemCreateWritableOptions = {}) {
    const save = (content: Blob) => {
      this.file = new File([content], this.name, {type: this.file.type});
      download(this.file);
    };
    return Promise.resolve(writableFile(keepExistingData ? this.file : new Blob(), save));
  }

  isSameEntry(other: unknown) {
    return Promise.resolve(other === this);
  }

  queryPermission() {
    return Promise.resolve('granted');
  }

  requestPermission() {
    return this.queryPermission();
  }
}

function pickThroughInput(multiple: boolean): Promise<FileHandle[]> {
  const input = Object.assign(document.createElement('input'), {type: 'file', multiple});
  return new Promise((resolve) => {
    input.onchange = () => resolve(Array.from(input.files ?? [], (file) => new FileHandle(file)));
    input.click();
  });
}

export function standInForFilePickers() {
  wrapMethod(window, 'showOpenFilePicker', (proceed, [options]) => {
    const hasFiles = !channel.dispatchEvent(new CustomEvent(PICKER_OPENING, {cancelable: true}));
    return hasFiles ? pickThroughInput(!!(options as {multiple?: boolean} | undefined)?.multiple) : proceed();
  });
  wrapMethod(window, 'showSaveFilePicker', (proceed, [options]) => {
    if (origin() !== 'own') return proceed();
    const name = (options as {suggestedName?: string} | undefined)?.suggestedName;
    return Promise.resolve(new FileHandle(new File([], name || 'download')));
  });
}
