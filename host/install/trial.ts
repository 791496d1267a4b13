import {spawn} from 'node:child_process';
import {mkdtempSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {messageOf} from '../../shared/request/failure';
import {VERSION} from '../../shared/product';
import {clip} from '../../shared/text';
import type {ToBrowser} from '../../shared/request/wire';
import {removeFile, removeFolder} from '../files';
import {encodeFrame, readFrames} from '../native/framing';
import {socketPath} from '../paths';

const START_MS = 10_000;

/** Starts the host as a browser would, and resolves to the version with which it answers. */
export async function tryHost(launcher: string): Promise<string> {
  // As the host of an isolated browser it is not taken for a profile.
  const folder = mkdtempSync(join(tmpdir(), 'tabwitness-'));
  const isWindows = process.platform === 'win32';
  const host = spawn(isWindows ? `"${launcher}"` : launcher, {
    env: {...process.env, TABWITNESS_ISOLATED: folder},
    shell: isWindows,
    signal: AbortSignal.timeout(START_MS),
  });
  let [version, problem, errors] = ['', '', ''];
  host.stderr.on('data', (data: Buffer) => (errors += data.toString()));
  host.on('error', (error) => (problem = messageOf(error)));
  host.stdout.on('error', () => {
    problem = 'it prints something that is not native messaging';
    host.stdin.end();
  });
  readFrames(host.stdout, (message) => {
    const heard = message as ToBrowser;
    if (heard.type === 'hello') version = heard.version;
    host.stdin.end();
  });
  host.stdin.on('error', () => undefined).write(encodeFrame({type: 'hello', version: VERSION, profileId: 'trial'}));

  await new Promise((done) => host.once('close', done));
  removeFile(socketPath(folder, 'isolated'));
  await removeFolder(folder);
  if (version && !problem) return version;
  throw new Error(problem || clip(/^\w*Error\b.*/m.exec(errors)?.[0] ?? errors.trim(), 300) || 'it gave no answer');
}
