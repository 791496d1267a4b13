import {spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {readdirSync, rmSync} from 'node:fs';
import {freshFolder, startAgent} from '../support/agent';
import {useIsolatedBrowser} from '../support/isolated';
import {eventually} from '../support/personal';

const world = useIsolatedBrowser();

test.each([
  ['a line that is not JSON', '{"command": ', undefined, 'not valid JSON'],
  ['a line that is not an object', '[1]', undefined, 'expected object'],
  ['an unknown command', '{"id":"a","command":"clik"}', 'a', 'Did you mean \\"click\\"'],
  ['an argument like no known one', '{"id":"a","command":"fill","args":{"text":"x"}}', 'a', '"hint":"Known: target'],
  ['an unknown argument', '{"id":"a","command":"click","args":{"tagret":"@e1"}}', 'a', 'Did you mean \\"target\\"'],
  ['a missing argument', '{"id":"a","command":"fill","args":{"target":"@e1"}}', 'a', 'give either value or secret'],
  ['a key that cannot be mapped', '{"id":"a","command":"press","args":{"keys":"Hyper+x"}}', 'a', 'not a modifier'],
  ['a bad step', '{"id":"a","command":"batch","args":{"steps":[{"command":"back"},{"command":"x"}]}}', 'a', 'step 2'],
  ['a bad command line', '{"id":"a","command":"batch","args":{"steps":["back","click"]}}', 'a', 'step 2'],
  ['deep JSON', `{"id":"a","command":"eval","args":${'['.repeat(70)}${']'.repeat(70)}}`, 'a', '64 deep'],
  ['an oversized line', `{"id":"a","command":"eval","args":{"js":"${'1'.repeat(17 << 20)}"}}`, 'a', '16 MiB'],
])('%s gets one PROTOCOL envelope, and the next request works', async (_, line, id, cause) => {
  const reply = await world.agent.sendLine(line, id);

  expect(reply).toMatchObject({version: '1', ok: false, error: {code: 'PROTOCOL'}});
  expect(JSON.stringify(reply.error)).toContain(cause);
  expect(await world.agent.status()).toMatchObject({ok: true});
  expect(world.agent.heard).toHaveLength(2);
});

test('messages past the limits of native messaging cross in both directions', async () => {
  await world.open('');
  const text = 'é"😀\n'.repeat(600_000);

  const reply = await world.agent.eval({js: `${JSON.stringify(text)}.repeat(2)`, max_chars: 10_000_000});

  expect(reply.data.value === text + text).toBe(true);
});

test('requests that are piped in run in order, and all are answered before it exits', async () => {
  const url = world.site.publish('<button onclick="log.push(1)">Go</button>');
  const click = {command: 'click', args: {target: '"Go"', verdict: false}};
  const requests = [{command: 'open', args: {url}}, click, click, {command: 'eval', args: {js: 'log.length'}}];
  const input = `\ufeff${requests.map((each) => JSON.stringify(each)).join('\r\n\r\n')}`;

  const agent = startAgent({home: world.home, flags: ['--isolated']});

  agent.child.stdin.end(input);
  await once(agent.child, 'close');

  const replies = agent.heard.map((line) => JSON.parse(line));
  expect(replies.map(({command}) => command)).toEqual(['open', 'click', 'click', 'eval']);
  expect(replies[3].data.value).toBe(2);
});

test.each(['SIGKILL', 'SIGTERM', 'end of input'])(
  'an isolated browser leaves nothing behind after %s',
  async (ending) => {
    const scratch = freshFolder();
    const agent = startAgent({home: world.home, flags: ['--isolated'], env: {TMPDIR: scratch}});
    const processes = () => spawnSync('pgrep', ['-f', scratch]).stdout.toString();
    await agent.open({url: world.site.publish('Hello')});
    expect(processes()).not.toBe('');

    if (ending.startsWith('SIG')) agent.child.kill(ending);
    else await agent.stop();

    await eventually(() => !processes() && !readdirSync(scratch).length);
    rmSync(scratch, {recursive: true});
  },
);

test('a browser that cannot be started is named', async () => {
  const agent = startAgent({home: world.home, flags: ['--isolated'], env: {TABWITNESS_BROWSER: '/no/such/browser'}});

  const reply = await agent.open({url: world.site.origin});
  await agent.stop();

  expect(reply.error).toMatchObject({code: 'INTERNAL', evidence: {sent: false}});
  expect(reply.error.message).toContain('/no/such/browser');
});

test('a line that is not UTF-8 is refused by name, and writes nothing', async () => {
  await world.open('<input aria-label=Name id=who>');

  world.agent.child.stdin.write('{"id":"a","command":"fill","args":{"target":"Name","value":"Zoë"}}', 'latin1');
  const {error} = await world.agent.sendLine('', 'a');

  expect(error).toMatchObject({code: 'PROTOCOL', message: 'the line is not UTF-8'});
  expect(await world.inPage('who.value')).toBe('');
});
