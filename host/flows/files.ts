import {readFileSync, statSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {Failure, messageOf} from '../../shared/request/failure';
import {homeFolder} from '../paths';
import {decoderFor} from '../text';

export const flowsFolder = () => join(homeFolder(), 'flows');

/** A bare name is a file in the flows folder. */
export const flowPath = (given: string) =>
  /[/\\]|\.json$/i.test(given) ? resolve(given) : join(flowsFolder(), `${given}.json`);

const refuse = (why: string, hint: string) => new Failure('PROTOCOL', why, {hint});

function checkSize(bytes: number, most: number) {
  if (bytes > most) throw refuse(`it is over the limit of ${most / 2 ** 20} MiB`, 'Split it.');
}

function bytesOf(path: string, mostBytes: number): Buffer {
  const stats = statSync(path, {throwIfNoEntry: false});
  if (!stats?.isFile())
    throw new Failure('NOT_FOUND', 'there is no such file', {hint: 'Check the name and the folder.'});
  checkSize(stats.size, mostBytes);
  return readFileSync(path);
}

function textOf(bytes: Buffer): string {
  try {
    return decoderFor(bytes).decode(bytes);
  } catch {
    throw refuse('it is not UTF-8 text', 'Save it as UTF-8. In a spreadsheet, choose "CSV UTF-8".');
  }
}

/** Whatever is wrong with the file is told with its name. `content` stands in for the file on disk. */
export function readFileAs<Content>(
  path: string,
  mostBytes: number,
  parse: (text: string) => Content,
  content?: Buffer,
): Content {
  try {
    checkSize(content?.length ?? 0, mostBytes);
    return parse(textOf(content ?? bytesOf(path, mostBytes)));
  } catch (error) {
    const {code = 'PROTOCOL', hint = 'Check that it can be read.'} = error instanceof Failure ? error : {};
    throw new Failure(code, `${path}: ${messageOf(error)}`, {hint});
  }
}
