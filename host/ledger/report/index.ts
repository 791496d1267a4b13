// Writes the HTML report.
import {closeSync, openSync} from 'node:fs';
import type {EvidenceReport} from '../../../shared/ledger/claims';
import {bytesAt} from '../../bytes';
import {replaceFile} from '../../stored-file';
import {outputPath, writeNew} from '../output';
import {reportPage} from './page';
import {readWork} from './work';

const OPENING = '<!doctype html>\n<!-- tabwitness evidence report -->\n';

function isReport(path: string): boolean {
  try {
    const file = openSync(path, 'r');
    const start = bytesAt(file, 0, OPENING.length);
    closeSync(file);
    return start.toString() === OPENING;
  } catch {
    return false;
  }
}

/** It takes the place of an earlier report, and of no other file. */
export async function writeReport(given: string, report: EvidenceReport): Promise<string> {
  const path = outputPath(given, ['html', 'htm']);
  const page = OPENING + reportPage(report, await readWork(report.agent));
  if (isReport(path)) replaceFile(path, page);
  else await writeNew(path, [page]);
  return path;
}
