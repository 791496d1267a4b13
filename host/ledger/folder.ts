// Where the ledger lives: one file of JSON lines for each UTC day, so that old records go without a rewrite.
import {existsSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {Failure} from '../../shared/request/failure';
import {isoTime} from '../../shared/ledger/claims';
import {homeFolder} from '../paths';

export const ledgerFolder = () => join(homeFolder(), 'ledger');
export const inLedger = (...names: string[]) => join(ledgerFolder(), ...names);
export const dayOf = (at: number) => isoTime(at).slice(0, 10);
export const fileFor = (at: number) => `${dayOf(at)}.jsonl`;
export const catalogPath = (file: string) => inLedger('catalog', `${file}.json`);

/** Oldest first. */
export function ledgerFiles(): string[] {
  const names = existsSync(ledgerFolder()) ? readdirSync(ledgerFolder()) : [];
  return names.filter((name) => name.endsWith('.jsonl')).sort();
}

export const newerFormat = (path: string, version: number) =>
  new Failure('INTERNAL', `${path} has records of format ${version}, from a newer tabwitness`, {
    hint: 'Update the package. The ledger has not been touched.',
  });
