// The native host. Chrome starts one for each profile and owns its stdin and stdout.
import {socketPath, homeFolder} from '../paths';
import {Browser} from './browser';
import * as files from './files';
import {listen} from './server';

process.umask(0o077);

const browser = new Browser(process.stdin, process.stdout, {...files, recordIntent: () => null});

browser.once('hello', ({profileId}) => {
  // An isolated browser listens in its own folder, where no other agent takes it for a profile.
  const isolated = process.env.TABWITNESS_ISOLATED;
  const path = isolated ? socketPath(isolated, 'isolated') : socketPath(homeFolder(), profileId);
  listen(path, (call, signal) => browser.call(call, signal));
});

for (const stream of [process.stdin, process.stdout]) stream.on('error', () => process.exit(1));
process.stdin.on('end', () => process.exit(0));
