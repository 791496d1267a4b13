// Outlives the process that started an isolated browser, however that one ends, and clears up after it.
// Its stdin gives the browser's process id, and then closes.
import {once} from 'node:events';
import {text} from 'node:stream/consumers';
import {setTimeout as sleep} from 'node:timers/promises';
import {parseArgs} from 'node:util';
import {removeFolder} from '../files';
import {isListening, listen} from '../sockets';

/** `lock` is given for a profile that lasts: listening there keeps other browsers out of it. */
const {values, positionals: toRemove} = parseArgs({options: {lock: {type: 'string'}}, allowPositionals: true});
/** The time that a browser gets to write its cookies and exit. */
const CLOSING_MS = 5000;

/** Whether the process, or any of the group, was still there. */
function signal(id: number, name: 'SIGKILL' | 0): boolean {
  try {
    return process.kill(id, name);
  } catch {
    return false;
  }
}

async function waitWhile(isTrue: () => boolean | Promise<boolean>, ms: number) {
  const deadline = Date.now() + ms;
  while (Date.now() < deadline && (await isTrue())) await sleep(20);
}

/** The browser of the run before may still be closing. */
async function takeLock(lock: string): Promise<boolean> {
  await waitWhile(() => isListening(lock), CLOSING_MS);
  if (await isListening(lock)) return false;
  const server = listen(lock, (socket) => socket.destroy()).unref();
  return once(server, 'listening').then(
    () => true,
    () => false,
  );
}

async function clearUp() {
  process.stdout.on('error', () => undefined);
  if (values.lock) process.stdout.write((await takeLock(values.lock)) ? 'locked' : 'taken');
  const browser = Number(await text(process.stdin));
  if (browser && values.lock) await waitWhile(() => signal(browser, 0), CLOSING_MS);
  if (browser) await waitWhile(() => signal(process.platform === 'win32' ? browser : -browser, 'SIGKILL'), 200);
  for (const path of toRemove) await removeFolder(path);
}

void clearUp();
