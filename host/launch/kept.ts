import {spawn} from 'node:child_process';
import {join} from 'node:path';
import {text} from 'node:stream/consumers';
import type {ErrorBody} from '../../shared/request/envelope';
import {Failure} from '../../shared/request/failure';
import {distFolder} from '../paths';
import type {IsolatedOptions} from './isolated';

/** Starts the process that keeps an isolated browser for `agent`, and resolves once it listens. */
export async function startKeeper(agent: string, {headed, profile}: IsolatedOptions) {
  const script = join(distFolder(), 'host', 'keeper.js');
  const keeper = spawn(process.execPath, [script, agent, JSON.stringify({headed, profile})], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  keeper.unref();
  const problem = await text(keeper.stdout);
  if (!problem) return;
  const {code, message, hint} = JSON.parse(problem) as ErrorBody;
  throw new Failure(code, message, {hint});
}
