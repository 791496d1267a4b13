import {spawn} from 'node:child_process';
import {once} from 'node:events';

/** A screen for a headed browser. Other systems have a real one. */
export async function startDisplay() {
  if (process.platform !== 'linux') return {name: 'native', stop() {}};
  const child = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '2600x1700x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(child.stdout, 'data');
  return {name: `:${Number(number)}`, stop: () => child.kill()};
}
