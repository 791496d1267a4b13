// Deletes files of the ledger at once, in a way that can be undone for a short while: a deleted file stays readable
// for as long as this process holds it open, and is gone for good when the process lets go or dies.
import {closeSync, createReadStream, createWriteStream, existsSync, openSync} from 'node:fs';
import {pipeline} from 'node:stream/promises';
import {UNDO_MS} from '../../shared/popup/undo';
import {removeFile, rename} from '../files';
import {withAllDays} from './all-days';
import {catalogPath, fileFor, inLedger} from './folder';

export class Removal {
  private readonly held = new Map<string, number>();
  /** A little longer than the popup offers the undo. */
  private readonly expiry = setTimeout(() => this.letGo(), UNDO_MS + 10_000).unref();
  isUndoable = true;

  async remove(names: string[]) {
    // Reading the ledger first refuses one of a newer format.
    if (names.length) await withAllDays(() => undefined);
    for (const name of names) {
      if (!existsSync(inLedger(name))) continue;
      // Windows may keep the name of a deleted file taken while it is open, and today's name is needed again.
      const aside = inLedger(`${name}.${crypto.randomUUID()}.removed`);
      rename(inLedger(name), aside);
      this.held.set(name, openSync(aside, 'r'));
      for (const path of [aside, catalogPath(name)]) removeFile(path);
    }
  }

  async undo() {
    clearTimeout(this.expiry);
    this.isUndoable = false;
    for (const [name, fd] of this.held) {
      const copy = inLedger(`${name}.restoring`);
      await pipeline(createReadStream('', {fd, start: 0, autoClose: false}), createWriteStream(copy, {mode: 0o600}));
      // Hosts may be appending to a new file of that day. This name sorts just before it.
      const isTaken = name === fileFor(Date.now()) || existsSync(inLedger(name));
      rename(copy, inLedger(isTaken ? name.replace(/jsonl$/, `${Date.now()}.jsonl`) : name));
    }
    this.letGo();
  }

  letGo() {
    clearTimeout(this.expiry);
    this.isUndoable = false;
    for (const fd of this.held.values()) closeSync(fd);
    this.held.clear();
  }
}
