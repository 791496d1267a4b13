// Records go to a named file from the agent's own process, which has the agent's folder and its permissions.
import {existsSync, readFileSync} from 'node:fs';
import type {Request} from '../../shared/commands';
import type {Envelope} from '../../shared/request/envelope';
import {Failure} from '../../shared/request/failure';
import {bodyOf, refusal} from '../../shared/request/reply';
import {quote} from '../../shared/text';
import {CSV_MARK, csvText} from '../csv';
import {removeFile} from '../files';
import {extensionOf, outputPath, writeNew} from '../ledger/output';

/** The file that each step names, if any. A name that cannot be written is refused before any page is turned. */
function pathsIn(steps: {command: string; args?: Record<string, unknown>}[]): (string | undefined)[] {
  const paths: (string | undefined)[] = [];
  for (const {command, args} of steps) {
    const name = command === 'extract' && typeof args?.file === 'string' ? args.file.trim() : undefined;
    const path = name && outputPath(name, ['csv', 'json']);
    if (path && (existsSync(path) || paths.includes(path)))
      throw new Failure('PROTOCOL', `${quote(path)} cannot be written: it exists already`, {
        hint: 'Give another name.',
      });
    paths.push(path);
  }
  return paths;
}

function asCsv(json: string, columns: string[]): string {
  const records = JSON.parse(json) as Record<string, string>[];
  const cellsOf = (record: object) => {
    const fields = new Map<string, string>(Object.entries(record));
    return columns.map((column) => fields.get(column) ?? '');
  };
  return CSV_MARK + csvText([columns, ...records.map(cellsOf)]);
}

/** The browser has put the records in a JSON file in tabwitness's own folder. */
async function moveRecords(result: {path?: string; columns?: string[]}, to: string) {
  const {path: from = '', columns = []} = result;
  const json = readFileSync(from, 'utf8');
  try {
    await writeNew(to, [extensionOf(to) === 'csv' ? asCsv(json, columns) : json]);
  } catch (error) {
    const {code, message} = Failure.from(error);
    throw new Failure(code, message, {hint: `The records are in ${quote(from)}.`});
  }
  result.path = to;
  removeFile(from);
}

export async function withNamedFiles(
  request: Extract<Request, {command: 'extract' | 'batch'}>,
  send: () => Promise<Envelope>,
): Promise<Envelope> {
  const paths = pathsIn(request.command === 'batch' ? request.args.steps : [request]);
  const reply = await send();
  const replies = request.command === 'batch' ? ((bodyOf(reply).steps ?? []) as Envelope[]) : [reply];
  try {
    for (const [index, each] of replies.entries()) {
      const path = paths[index];
      if (path && each.ok && each.data.path) await moveRecords(each.data, path);
    }
    return reply;
  } catch (error) {
    return refusal(request.command, Failure.from(error).withEvidence(bodyOf(reply)));
  }
}
