import {recordsOf} from '../../../shared/data/records';
import {Failure} from '../../../shared/request/failure';
import {Pager} from '../data/pages';
import {findCollection, readSheet} from '../data/sheet';
import type {Call, Handler} from '../request/call';
import {FILE_CHARS, pageThrough, resume, saveText, subjectOf} from '../view/cursors';

/** The rows of this page and, with `next`, of those that follow. */
async function collect(call: Call<'extract'>) {
  const {next, limit} = call.args;
  const found = await findCollection(call);
  if (!found)
    throw new Failure('NOT_FOUND', 'there is no table or run of repeated items here', {hint: 'Use read or snapshot.'});
  const first = await readSheet(call, found, limit);
  if (!next) return first;

  const pager = new Pager(call, next);
  await pager.follow(first);
  const {sheets, rows, sent, stoppedBy} = pager;
  const excluded = [...new Set(sheets.flatMap((sheet) => sheet.excluded))];
  if (stoppedBy) excluded.push(`any pages after page ${sheets.length}: ${stoppedBy}`);
  const footers = [...new Set(sheets.flatMap((sheet) => sheet.footers))].slice(-3);
  return {rows, excluded, footers, turns: {pages: sheets.length, sent}};
}

export const extract: Handler<'extract'> = async (call) => {
  const {cursor, max_chars, limit, file} = call.args;
  if (cursor) return resume(call, cursor, max_chars);
  const {rows, excluded, footers, ...more} = await collect(call);
  if (rows.length > limit) excluded.push(`the records after the first ${limit}`);
  const {columns, records: unmasked, dropped} = recordsOf(rows.slice(0, limit));
  const mask = (field: [string, string]) => field.map(call.tab.mask);
  const records = unmasked.map((record) => Object.fromEntries(Object.entries(record).map(mask)) as typeof record);

  const counts = {total: records.length, ...('turns' in more && more.turns)};
  const noRecords = [...footers, ...dropped];
  if (file || (max_chars > FILE_CHARS && JSON.stringify(records).length > FILE_CHARS)) {
    const {path} = await saveText('records.json', JSON.stringify(records, null, 1));
    return {records: [], columns, ...counts, path, subject: subjectOf(excluded, noRecords)};
  }
  const shape = (part: typeof records) => ({records: part, ...counts});
  return pageThrough(call, {items: records, noun: 'records', excluded, unwanted: noRecords, shape}, max_chars);
};
