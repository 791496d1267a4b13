// Outlives the process that started an isolated browser, however that one ends, and clears up after it.
// Its arguments are paths to remove. Its stdin gives the browser's process id, and then closes.
import {rmSync} from 'node:fs';
import {text} from 'node:stream/consumers';
import {setTimeout as sleep} from 'node:timers/promises';

/** Whether any of the browser's processes was still there. */
function killBrowser(browser: number): boolean {
  try {
    return process.kill(process.platform === 'win32' ? browser : -browser, 'SIGKILL');
  } catch {
    return false;
  }
}

void text(process.stdin).then(async (id) => {
  for (let tries = 0; id && tries < 10 && killBrowser(Number(id)); tries++) await sleep(20);
  for (const path of process.argv.slice(2)) rmSync(path, {recursive: true, force: true, maxRetries: 10});
});
