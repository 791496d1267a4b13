// Each stated limit is refused by a process that could not hold the input.
import {once} from 'node:events';
import {truncateSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {startAgent} from '../support/agent';
import {useAllowingBrowser} from '../support/world';

const world = useAllowingBrowser();
const MIB = 2 ** 20;
let agent;

beforeAll(async () => {
  agent = startAgent({home: world.home, env: {NODE_OPTIONS: '--max-old-space-size=96'}});
  world.atEnd(agent.stop);
  await agent.open({url: world.site.publish('<input type=file aria-label=File onchange="log.push(1)">')});
});

afterEach(async () => expect((await agent.eval({js: 'log'})).data.value).toEqual([]));

test('a line of 512 MiB', async () => {
  const piece = Buffer.alloc(MIB, '1');
  agent.child.stdin.write('{"id":"long","command":"eval","args":{"js":"');
  for (let left = 512; left; left--) if (!agent.child.stdin.write(piece)) await once(agent.child.stdin, 'drain');
  agent.child.stdin.write('"}}\n');
  await agent.status();

  expect(agent.heard.filter((line) => line.includes('"long"'))).toEqual([expect.stringContaining('16 MiB')]);
});

test.each([
  ['JSON a million deep', `{"js":${'['.repeat(1e6)}${']'.repeat(1e6)}}`, 'eval', '64 deep'],
  ['a batch of 100,000 steps', JSON.stringify({steps: Array(1e5).fill({command: 'back'})}), 'batch', '200'],
  ['a target of a million characters', JSON.stringify({target: '"'.repeat(1e6)}), 'click', '2000'],
  ['a million key presses', JSON.stringify({keys: 'a '.repeat(1e6)}), 'press', '1000'],
  ['a million characters to type', JSON.stringify({text: 'a'.repeat(1e6)}), 'type', '100000'],
  ['100,000 wrong files', JSON.stringify({target: '"File"', files: Array(1e5).fill(1)}), 'upload', 'files'],
])('%s', async (_, args, command, limit) => {
  const {error} = await agent.sendLine(`{"id":"big","command":"${command}","args":${args}}`, 'big');

  expect(error).toMatchObject({code: 'PROTOCOL', message: expect.stringContaining(limit)});
  expect(error.message.length).toBeLessThan(500);
});

test('an upload of 8 GiB', async () => {
  const file = join(world.folder(), 'sparse.bin');
  writeFileSync(file, '');
  truncateSync(file, 8192 * MIB);

  const {error} = await agent.upload({target: '"File"', files: [file]});

  expect(error).toMatchObject({code: 'PROTOCOL', message: expect.stringContaining('256 MiB'), evidence: {sent: false}});
});

test('5,000 requests at once are each answered', async () => {
  const replies = await Promise.all(Array.from({length: 5000}, () => agent.status()));
  expect(replies.filter(({ok}) => !ok)).toEqual([]);
});
