import {readFileSync, statSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {Failure, messageOf} from '../../shared/request/failure';
import {homeFolder} from '../paths';

export const flowsFolder = () => join(homeFolder(), 'flows');

/** A bare name is a file in the flows folder. */
export const flowPath = (given: string) =>
  /[/\\]|\.json$/i.test(given) ? resolve(given) : join(flowsFolder(), `${given}.json`);

function textOf(path: string, mostBytes: number): string {
  const refuse = (why: string, hint: string) => new Failure('PROTOCOL', why, {hint});
  const stats = statSync(path, {throwIfNoEntry: false});
  if (!stats?.isFile())
    throw new Failure('NOT_FOUND', 'there is no such file', {hint: 'Check the name and the folder.'});
  if (stats.size > mostBytes) throw refuse(`it is over the limit of ${mostBytes / 2 ** 20} MiB`, 'Split it.');
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', {fatal: true}).decode(bytes);
  } catch {
    throw refuse('it is not UTF-8 text', 'Save it as UTF-8. In a spreadsheet, choose "CSV UTF-8".');
  }
}

/** Whatever is wrong with the file is told with its name. */
export function readFileAs<Content>(path: string, mostBytes: number, parse: (text: string) => Content): Content {
  try {
    return parse(textOf(path, mostBytes));
  } catch (error) {
    const {code = 'PROTOCOL', hint = 'Check that it can be read.'} = error instanceof Failure ? error : {};
    throw new Failure(code, `${path}: ${messageOf(error)}`, {hint});
  }
}
