// Appends records. Each is one write to a file opened for appending, so several hosts need no lock.
import {closeSync, existsSync, fstatSync, openSync, writeSync} from 'node:fs';
import {Failure, messageOf} from '../../shared/request/failure';
import {LEDGER_VERSION, type LedgerRecord} from '../../shared/ledger/records';
import {LEDGER_LIMITS} from '../../shared/ledger/terms';
import {maskDeep} from '../../shared/secrets';
import {clip} from '../../shared/text';
import {bytesAt} from '../bytes';
import {privateFolder} from '../paths';
import {fileFor, inLedger, ledgerFolder, newerFormat} from './folder';

const GLANCE_BYTES = 64 * 1024;

function encode(record: object): Buffer {
  let line = JSON.stringify(record);
  for (const most of [10_000, 100]) {
    if (Buffer.byteLength(line) < LEDGER_LIMITS.recordBytes) break;
    line = JSON.stringify({...maskDeep(record, (text) => clip(text, most)), clipped: true});
  }
  return Buffer.from(`${line}\n`);
}

/** Looks at both ends of a file that someone else has written to. Returns whether it ends in mid-line. */
function inspect(path: string, file: number, size: number): boolean {
  const tail = bytesAt(file, Math.max(0, size - GLANCE_BYTES), size).toString('latin1');
  const ends = `${bytesAt(file, 0, 32).toString('latin1')}\n ${tail}`;
  for (const [, version] of ends.matchAll(/^\{"version": ?(\d+)/gm)) {
    if (Number(version) > LEDGER_VERSION) throw newerFormat(path, Number(version));
  }
  return size > 0 && !tail.endsWith('\n');
}

/** Turns the start of a record that did not fit into a blank line: it was refused, so it is no lost record. */
function blankOut(path: string, from: number, bytes: number) {
  const file = openSync(path, 'r+');
  try {
    writeSync(file, `${' '.repeat(bytes - 1)}\n`, from);
  } finally {
    closeSync(file);
  }
}

export class LedgerWriter {
  /** How this writer left the file. If it is still so, there is nothing to inspect. */
  private left = '';

  constructor(readonly profile: string) {}

  /** Returns the bytes written. Once it has returned, the record survives the death of this process. */
  append(type: LedgerRecord['type'], fields: object): number {
    const line = encode({version: LEDGER_VERSION, type, profile: this.profile, ...fields});
    const path = inLedger(fileFor(Date.now()));
    try {
      if (!existsSync(path)) privateFolder(ledgerFolder());
      // Opened anew each time, because any host may delete the file.
      const file = openSync(path, 'a+', 0o600);
      try {
        while (!this.write(path, file, line));
      } finally {
        closeSync(file);
      }
      return line.length;
    } catch (error) {
      if (error instanceof Failure) throw error;
      const isFull = /^(ENOSPC|EDQUOT)/.test(messageOf(error));
      throw new Failure('INTERNAL', `the ledger cannot be written: ${isFull ? 'the disk is full' : messageOf(error)}`, {
        hint: `Nothing is done without a record. Tell the user to ${isFull ? 'make room for' : 'repair'} ${ledgerFolder()}.`,
      });
    }
  }

  /** Returns false if the line ran on from one that another host tore at that very moment. */
  private write(path: string, file: number, line: Buffer): boolean {
    const {ino, size} = fstatSync(file);
    const isTorn = this.left !== `${ino} ${size}` && inspect(path, file, size);
    const bytes = isTorn ? Buffer.concat([Buffer.from('\n'), line]) : line;
    const written = writeSync(file, bytes);
    const end = fstatSync(file).size;
    const wasAlone = end === size + written;
    if (written < bytes.length) {
      // Another host may have got a record in first. None can have followed: there is no room.
      const isLast = written > 0 && bytesAt(file, end - written, end).equals(bytes.subarray(0, written));
      if (isLast) blankOut(path, end - written, written);
      throw new Error('ENOSPC');
    }
    this.left = wasAlone ? `${ino} ${end}` : '';
    if (wasAlone) return true;
    const added = bytesAt(file, size, end);
    const at = added.indexOf(line);
    return at <= 0 || added.toString('latin1', at - 1, at) === '\n';
  }
}
