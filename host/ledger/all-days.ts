// All of the ledger's files at once, each with its catalog.
import {Failure} from '../../shared/request/failure';
import type {Stored} from '../../shared/ledger/records';
import {catalogOf, type Catalog} from './catalog';
import {DayFile, Exclusions, type Span} from './day-file';
import {ledgerFiles} from './folder';

export interface Day {
  file: DayFile;
  catalog: Catalog;
}

export interface Place {
  file: DayFile;
  span: Span;
}

export interface AllDays {
  days: Day[];
  excluded: Exclusions;
}

/** A record is not where its catalog says: the file has been edited. */
class Misplaced extends Failure {}

/** Keeps every file open while `use` runs. */
export async function withAllDays<Result>(use: (allDays: AllDays) => Result, afresh = false): Promise<Result> {
  const allDays: AllDays = {days: [], excluded: new Exclusions()};
  const opened: DayFile[] = [];
  try {
    for (const name of ledgerFiles()) {
      const file = await DayFile.open(name, allDays.excluded);
      if (!file) continue;
      opened.push(file);
      const catalog = await catalogOf(file, afresh);
      allDays.days.push({file, catalog});
      allDays.excluded.addAll(catalog.excluded);
    }
    return use(allDays);
  } catch (error) {
    if (afresh || !(error instanceof Misplaced)) throw error;
    return await withAllDays(use, true);
  } finally {
    for (const file of opened) file.close();
  }
}

export function recordAt<Type extends 'claim' | 'execution'>(type: Type, {file, span}: Place) {
  const {record} = file.line(span);
  if (record?.type !== type) throw new Misplaced('INTERNAL', `${file.name} changed while it was being read`);
  return record as Stored<Type>;
}
